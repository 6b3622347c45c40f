"""Tools for AnnData, in scanpy's conventions: results go into the object, or into a copy."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from truemap import _check, _core, _mend, _report
from truemap._arrays import Table
from truemap._dataset import NamedRows
from truemap._provenance.cells import Cells, default_part, is_in_obsm, require_count, require_part
from truemap._provenance.in_memory import CellsInMemory
from truemap._provenance.records import record_for, record_of
from truemap._provenance.rule import Choice, Wish, choose_space
from truemap._provenance.space import Space, leading
from truemap._run import Record, running, warn

if TYPE_CHECKING:
    from anndata import AnnData

    from truemap._diagnosis import Diagnosis
    from truemap._map_estimator import MapEstimator
    from truemap._report import Report

__all__ = ["check", "diagnose", "embed", "mend", "report"]

_ADVICE = "use_rep, n_pcs and metric"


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
        "X", a key of `obsm`, "layers/NAME" or "raw/X".
    n_pcs : int, optional
        Take only this many of its columns.
    neighbors_key : str, optional
        The neighbour graph that the map was made from. None is the one that it follows best.
    **options
        For `truemap.check`. These, `use_rep` and `n_pcs` default to what the map was made from, as
        `uns` records it and the neighbour graph bears out. `uns["{key_added}_check"]["space"]` says
        what was used.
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
        **space,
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
    cells = CellsInMemory(adata)
    use_rep = require_part(cells, use_rep or default_part(cells, n_pcs))
    require_count(cells, use_rep, n_pcs)
    embedding = model.fit_transform(
        Space.of(cells, use_rep, leading(use_rep, n_pcs), {}).rows(cells)
    )
    adata = adata.copy() if copy else adata
    key = key_added.removeprefix("X_")
    adata.obsm[f"X_{key}"] = np.asarray(embedding)
    parameters = {"method": model.method, "use_rep": use_rep, "n_pcs": n_pcs, **model.get_params()}
    adata.uns[key] = {"params": _storable(parameters)}
    check(adata, f"X_{key}", random_state=model.random_state, n_jobs=model.n_jobs)
    return adata if copy else None


def mend(
    adata: AnnData,
    basis: str = "umap",
    *,
    key_added: str | None = None,
    copy: bool = False,
    **options: Any,
) -> AnnData | None:
    """Mend a map in `obsm` towards the space that it was made from, and check the new one.

    Parameters
    ----------
    key_added : str, optional
        The new map goes to `obsm["X_{key_added}"]`, and how it was made to `uns[key_added]`.
        None is "{basis}_mended".
    **options
        For `truemap.mend`, with `use_rep`, `n_pcs` and `neighbors_key` as for `truemap.tl.check`.
    """
    cells = CellsInMemory(adata)
    name = require_part(cells, basis)
    key = (key_added or f"{name}_mended").removeprefix("X_")
    choice, options = _choose(cells, [name], options)
    space = choice.space
    rows = NamedRows(space.rows(cells), adata.obs_names)
    mended = _mend.mend(rows, cells.array(name), **space.options, **options)
    adata = adata.copy() if copy else adata
    adata.obsm[f"X_{key}"] = mended
    made = {"method": "mend", "mended_from": name, "tradeoff": _core.DEFAULT_RANK_TRADEOFF}
    adata.uns[key] = record_for(space, _storable(made | options))
    shared = {option: options[option] for option in ("random_state", "n_jobs") if option in options}
    check(adata, f"X_{key}", **shared)
    return adata if copy else None


def report(
    adata: AnnData,
    basis: str | Sequence[str] = "umap",
    *,
    groupby: str | None = None,
    labels: str | Sequence[str] | None = None,
    text: str | None = None,
    **options: Any,
) -> Report:
    """Return the page for maps in `obsm`, and write nothing. Genes colour it and explain it.

    Parameters
    ----------
    basis : str or list of str, default="umap"
        Several maps stand side by side, and must have been made from one space. One from
        `truemap.tl.mend` shows its moves if its source is among them.
    groupby : str, optional
        The column of `obs` whose groups the page opens on. None is the first that names any.
    labels : str or list of str, optional
        The other columns of `obs` that go into the page. None is all of them.
    text : str, optional
        A column of `obs` that holds free text.
    **options
        For `truemap.report`, with `use_rep`, `n_pcs` and `neighbors_key` as for
        `truemap.tl.check`. `features` defaults to `adata`.
    """
    cells = CellsInMemory(adata)
    names = [require_part(cells, each) for each in _listed(basis)]
    if not names:
        raise ValueError("basis must name at least one map")
    choice, options = _choose(cells, names, options)
    columns = _groups(adata, groupby)
    for column in [*_listed(adata.obs if labels is None else labels), *_listed(text or [])]:
        columns.setdefault(column, _column(adata, column))
    sources = {name: record_of(cells, name).get("mended_from") for name in names}
    options = {
        "features": None if adata.X is None else adata,
        "mended_from": {name: source for name, source in sources.items() if source in names},
    } | options
    return _report.report(
        NamedRows(choice.space.rows(cells), adata.obs_names),
        {name: cells.array(name) for name in names},
        labels=columns,
        text=text,
        notes=[choice.statement, *choice.warnings, *_listed(options.pop("notes", ()))],
        **choice.space.options,
        **options,
    )


def _choose(cells: Cells, maps: list[str], options: Record) -> tuple[Choice, Record]:
    """The space of these maps, and the options that have no say in it."""
    options = {name: value for name, value in options.items() if value is not None}
    wish = Wish(
        _ADVICE,
        require_part(cells, use_rep) if (use_rep := options.pop("use_rep", None)) else None,
        n_pcs=options.pop("n_pcs", None),
        options={name: options.pop(name) for name in _core.data_options() if name in options},
        neighbors_key=options.pop("neighbors_key", None),
    )
    with running(0, options.get("n_jobs", -1)) as run:
        choice = choose_space(cells, maps, wish, run)
    warn(choice.warnings)
    return choice, options


def _diagnose(adata: AnnData, basis: str, options: Record) -> tuple[Diagnosis, Record]:
    """With what `uns` is to say of the space."""
    cells = CellsInMemory(adata)
    name = require_part(cells, basis)
    choice, options = _choose(cells, [name], options)
    if groups := _groups(adata, options.pop("groupby", None)):
        options["labels"] = groups
    options.setdefault("features", None if adata.X is None else adata)
    space = choice.space
    rows = NamedRows(space.rows(cells), adata.obs_names)
    found = _check.check(rows, cells.array(name), **space.options, **options)
    found._name_space(choice.statement)
    count = {"n_pcs" if is_in_obsm(space.part) else "n_vars": space.width(cells)}
    switches = {"standardize": False, "geodesic": False} | space.options
    params = {"basis": basis, "k": found.k, "use_rep": space.part, **count, **switches}
    return found, {"params": params, "space": " ".join([choice.statement, *choice.warnings])}


def _groups(adata: AnnData, groupby: str | None) -> Record:
    return {} if groupby is None else {groupby: _column(adata, groupby).astype("category")}


def _column(adata: AnnData, name: str) -> Table:
    if name not in adata.obs:
        raise ValueError(f"obs has no column {name!r}; it has {list(adata.obs)}")
    return adata.obs[name].array


def _listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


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


def _storable(parameters: Record) -> Record:
    return {k: v for k, v in parameters.items() if isinstance(v, str | int | float | np.generic)}
