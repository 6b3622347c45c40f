"""Tools for AnnData, in scanpy's conventions: results go into the object, or into a copy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from truemap import _check, _core
from truemap._arrays import Table, is_pandas
from truemap._run import Record

if TYPE_CHECKING:
    from anndata import AnnData

    from truemap._diagnosis import Diagnosis
    from truemap._map_estimator import MapEstimator

__all__ = ["check", "diagnose", "embed"]

# Beyond this many variables, scanpy takes X_pca in place of X.
_MOST_VARIABLES_FOR_X = 50
# The maps that scanpy makes from its neighbour graph.
_GRAPH_MAPS = ("umap", "diffmap", "draw_graph")
_SPACE_KEYS = ("use_rep", "n_pcs", *_core.data_options())


def diagnose(adata: AnnData, basis: str = "umap", **options: Any) -> Diagnosis:
    """Return the `Diagnosis` of a map in `obsm`, for its plots, and write nothing.

    The parameters are those of `truemap.tl.check`.
    """
    return _diagnose(adata, basis, options)[0]


def check(
    adata: AnnData,
    basis: str = "umap",
    *,
    key_added: str | None = None,
    copy: bool = False,
    findings: bool = True,
    islands: bool | None = None,
    **options: Any,
) -> AnnData | None:
    """Check a map in `obsm` against the representation that it was made from.

    Parameters
    ----------
    basis : str, default="umap"
        The map's key, with or without "X_".
    key_added : str, optional
        Each cell's scores go to `obs["{key_added}_trustworthiness"]` and so on, and the map's to
        `uns["{key_added}_check"]`. None is the basis.
    copy : bool, default=False
        Return a copy with the results, and leave `adata` as it is.
    groupby : str, optional
        The column of `obs` whose groups the findings are about. None is the map's islands.
    findings : bool, default=True
        Add the findings and their tables as `uns["{key_added}_findings"]`.
        Groups are explained by `X`.
    islands : bool, optional
        Add `obs["{key_added}_island"]` and `obs["{key_added}_cluster"]`.
        None does so if `groupby` is given.
    use_rep : str, optional
        "X", or a key of `obsm`.
    n_pcs : int, optional
        Take only this many of its columns.
    **options
        For `truemap.check`. These, `use_rep` and `n_pcs` default to what `uns` records of how the
        map was made.
    """
    import pandas as pd

    found, space = _diagnose(adata, basis, options)
    adata = adata.copy() if copy else adata
    key = key_added or basis.removeprefix("X_")
    for name, values in list(found.points.items())[found.embedding.shape[1] :]:
        adata.obs[f"{key}_{name}"] = values
    if found.estimated or f"{key}_estimated" in adata.obs:
        adata.obs[f"{key}_estimated"] = found.estimated
    intervals = {name: list(ends) for name, ends in found.intervals.items()}
    adata.uns[f"{key}_check"] = {
        "params": {"basis": basis, "k": found.k, **space},
        "sampled_pairs": found.sampled_pairs,
        "sampled_points": found.sampled_points,
        "intervals": intervals,
        **found._numbers(),
    }
    if findings:
        adata.uns[f"{key}_findings"] = _stored_findings(found)
    if islands or (islands is None and findings and options.get("groupby") is not None):
        for name, codes in {"island": found.island_of, "cluster": found.cluster_of}.items():
            names = [str(code) for code in range(codes.max() + 1)]
            adata.obs[f"{key}_{name}"] = pd.Categorical.from_codes(codes, names)
    return adata if copy else None


def embed(
    adata: AnnData,
    estimator: MapEstimator | None = None,
    *,
    use_rep: str | None = None,
    n_pcs: int | None = None,
    key_added: str = "truemap",
    copy: bool = False,
) -> AnnData | None:
    """Make a map, put it in `obsm["X_{key_added}"]`, and check it as `truemap.tl.check` does.

    Parameters
    ----------
    estimator : MapEstimator, optional
        The method and its options. None is `LocalMDS()`. It is not changed.
    use_rep : str, optional
        "X", or a key of `obsm`. None is "X_pca" if there is one and `X` has over 50 columns.
    n_pcs : int, optional
        Take only this many of its columns.
    """
    from sklearn.base import clone

    from truemap._estimators import LocalMDS

    model = LocalMDS() if estimator is None else clone(estimator)
    use_rep = use_rep or _default_representation(adata, n_pcs)
    embedding = model.fit_transform(_representation(adata, use_rep, n_pcs))
    adata = adata.copy() if copy else adata
    key = key_added.removeprefix("X_")
    adata.obsm[f"X_{key}"] = np.asarray(embedding)
    parameters = {"method": model.method, "use_rep": use_rep, "n_pcs": n_pcs, **model.get_params()}
    adata.uns[key] = {"params": _storable(parameters)}
    check(adata, f"X_{key}", random_state=model.random_state, n_jobs=model.n_jobs)
    return adata if copy else None


def _diagnose(adata: AnnData, basis: str, options: Record) -> tuple[Diagnosis, Record]:
    embedding = _from_obsm(adata, basis)
    space = {"metric": _core.DEFAULT_METRIC, **_recorded_space(adata, basis.removeprefix("X_"))}
    if options.get("use_rep"):
        space.pop("n_pcs", None)  # It was counted in another representation.
    options = space | {name: value for name, value in options.items() if value is not None}
    options.setdefault("use_rep", _default_representation(adata, options.get("n_pcs")))
    space = {name: options[name] for name in _SPACE_KEYS if name in options}
    rows = _representation(adata, options.pop("use_rep"), options.pop("n_pcs", None))
    if (groupby := options.pop("groupby", None)) is not None:
        if groupby not in adata.obs:
            raise ValueError(f"obs has no column {groupby!r}; it has {list(adata.obs)}")
        options["labels"] = {groupby: adata.obs[groupby].astype("category").array}
    options.setdefault("features", None if adata.X is None else adata)
    return _check.check(rows, embedding, **options), space


def _stored_findings(found: Diagnosis) -> Record:
    """As data frames, which an h5ad file can hold."""
    import pandas as pd

    listed = {
        key: np.array([getattr(each, key) for each in found.findings], str)
        for key in ("kind", "text")
    }
    tables = {"findings": listed, **found._tables}
    frames = {name: pd.DataFrame(columns) for name, columns in tables.items()}
    for frame in frames.values():
        for name in frame.columns.difference(frame.select_dtypes(["number", "bool"]).columns):
            frame[name] = frame[name].astype("category")
    return frames | {"clusters": int(found.cluster_of.max()) + 1}


def _recorded_space(adata: AnnData, name: str) -> Record:
    """What scanpy, or `embed`, noted of the space that a map was made from."""
    source = "neighbors" if name.startswith(_GRAPH_MAPS) else name
    noted = adata.uns.get(name, {}).get("params", {})
    if "use_rep" not in noted:
        noted = adata.uns.get(source, {}).get("params", {})
    # Older files hold each value in an array of one.
    space = {key: np.asarray(noted[key]).item() for key in _SPACE_KEYS if key in noted}
    return ({"use_rep": "X"} if name == "pca" else {}) | _storable(space)


def _default_representation(adata: AnnData, n_pcs: int | None) -> str:
    reduced = n_pcs != 0 and adata.n_vars > _MOST_VARIABLES_FOR_X and "X_pca" in adata.obsm
    return "X_pca" if reduced else "X"


def _representation(adata: AnnData, use_rep: str, n_pcs: int | None) -> Table:
    if use_rep == "X":
        if adata.X is None:
            raise ValueError("there is no X: name a key of obsm with use_rep")
        return adata.X[:] if adata.isbacked else adata.X
    rows = _from_obsm(adata, use_rep)
    if not n_pcs:
        return rows
    if not 0 < n_pcs <= rows.shape[1]:
        raise ValueError(f"n_pcs is {n_pcs}, but {use_rep} has {rows.shape[1]} columns")
    return (rows.iloc if is_pandas(rows) else rows)[:, :n_pcs]


def _from_obsm(adata: AnnData, name: str) -> Table:
    for key in (name, f"X_{name}"):
        if key in adata.obsm:
            return adata.obsm[key]
    raise ValueError(f"obsm has neither {name!r} nor 'X_{name}'; it has {list(adata.obsm)}")


def _storable(parameters: Record) -> Record:
    return {k: v for k, v in parameters.items() if isinstance(v, str | int | float | np.generic)}
