"""What scanpy, from 1.4 to 1.13, `tl.embed` and `tl.mend` write to `uns`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from truemap import _core
from truemap._provenance.cells import Cells, default_part, part_named
from truemap._provenance.space import Space, leading
from truemap._run import Record

Kind = Literal["umap", "diffmap", "layout", "pca", "tsne", "stated", "trimap", "phate"]

# By what a record holds, as `key_added` may give a map any name.
_KINDS_BY_KEY: dict[str, Kind] = {
    "perplexity": "tsne",
    "use_rep": "stated",
    "a": "umap",
    "evals": "diffmap",
    "layout": "layout",
    "variance": "pca",
    "zero_center": "pca",
}
# For a map without a record, such as a copy that was kept under another name.
_KINDS_BY_NAME: dict[str, Kind] = {
    "umap": "umap",
    "diffmap": "diffmap",
    "draw_graph": "layout",
    "tsne": "tsne",
    "trimap": "trimap",
    "phate": "phate",
}


@dataclass(frozen=True)
class Noted:
    """An entry of `uns`."""

    key: str
    entry: Mapping[str, Any]

    @classmethod
    def at(cls, cells: Cells, key: str) -> "Noted":
        entry = cells.uns.get(key)
        return cls(key, entry if isinstance(entry, Mapping) else {})

    def __str__(self) -> str:
        return f"uns[{self.key!r}]"

    @property
    def params(self) -> Mapping[str, Any]:
        params = self.entry.get("params")
        return params if isinstance(params, Mapping) else {}

    def get(self, name: str) -> Any:
        value = self.params.get(name, self.entry.get(name))
        # Older files hold each value in an array of one.
        is_boxed = isinstance(value, np.ndarray | np.generic) and value.size == 1
        return value.item() if is_boxed else value

    def space(self, cells: Cells) -> Space:
        """As scanpy's `_choose_representation` reads it. The file may no longer hold it."""
        n_pcs = int(count) if isinstance(count := self.get("n_pcs"), int | float) else None
        if layer := self.get("layer"):
            part = f"layers/{layer}"
        else:
            part = part_named(cells, str(self.get("use_rep") or default_part(cells, n_pcs)))
        options: Record = {name: self.get(name) for name in _core.data_options()}
        metric = options["metric"] or _core.DEFAULT_METRIC
        options["metric"] = f"{metric.__name__}()" if hasattr(metric, "__name__") else str(metric)
        if self.get("metric_kwds"):
            options["metric"] += " (with metric_kwds)"
        listed = self.entry.get("columns")
        columns = tuple(listed.tolist()) if isinstance(listed, np.ndarray) else None
        return Space.of(cells, part, columns or leading(part, n_pcs), options)


def record_for(space: Space, params: Record) -> Record:
    """What `Noted.space` reads back as this space."""
    params = params | {"use_rep": space.part, **space.options}
    if space.columns is None:
        return {"params": params}
    if space.columns == leading(space.part, len(space.columns)):
        return {"params": params | {"n_pcs": len(space.columns)}}
    return {"params": params, "columns": np.array(space.columns)}


def record_of(cells: Cells, name: str) -> Noted:
    """`key_added` names a map and its record alike. Without it, the record lacks the "X_"."""
    own = Noted.at(cells, name)
    return own if own.entry else Noted.at(cells, name.removeprefix("X_"))


def kind_of(cells: Cells, name: str) -> Kind | None:
    noted = record_of(cells, name)
    for key, kind in _KINDS_BY_KEY.items():
        if key in noted.params or key in noted.entry:
            return kind
    if name in ("X_pca", "pca"):
        return "pca"
    return next((kind for word, kind in _KINDS_BY_NAME.items() if word in name.lower()), None)


def graph_records(cells: Cells) -> list[Noted]:
    """The default graph comes first, even without a record. Squidpy's graphs are of the tissue."""
    named = (Noted.at(cells, key) for key in sorted(cells.uns) if key != "neighbors")
    graphs = [n for n in named if "distances_key" in n.entry and "coord_type" not in n.params]
    default = Noted.at(cells, "neighbors")
    has_default = default.entry or cells.array(distances_of(default)) is not None
    return [default, *graphs] if has_default else graphs


def distances_of(graph: Noted) -> str:
    return f"obsp/{graph.get('distances_key') or 'distances'}"
