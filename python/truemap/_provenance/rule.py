"""The one rule: what the caller says is obeyed, and the rest is as the file shows."""

from dataclasses import dataclass, field, replace

from truemap._provenance.cells import Cells, default_part, is_in_obsm, require_count
from truemap._provenance.components import origin_of_components
from truemap._provenance.graphs import gives_graph, origin_by_graph, origin_of_graph
from truemap._provenance.records import graph_records, kind_of, record_of
from truemap._provenance.space import Columns, Origin, Space, leading, unknown_origin
from truemap._run import Record

# scanpy.external gives TriMap no more than these.
_TRIMAP_COMPONENTS = 100


class NoSpace(ValueError):
    """The caller must choose."""


@dataclass(frozen=True)
class Wish:
    """What the caller says of the space."""

    advice: str
    """How this caller says more: "use_rep, n_pcs and metric"."""
    part: str | None = None
    columns: Columns | None = None
    n_pcs: int | None = None
    options: Record = field(default_factory=dict)
    neighbors_key: str | None = None

    @property
    def names_rows(self) -> bool:
        return self.part is not None or self.n_pcs is not None


@dataclass(frozen=True)
class Choice:
    space: Space
    statement: str
    """Which space it is, and why."""
    warnings: list[str]


def choose_space(cells: Cells, maps: list[str], wish: Wish, run: Record) -> Choice:
    """One space for all of `maps`, which are keys of obsm."""
    origins = {name: _origin(cells, name, wish.neighbors_key, run) for name in maps}
    surest = max(origins.values(), key=lambda it: (it.is_known, it.is_count_known, not it.rivals))
    if wish.part is None:
        _require_one_space(cells, origins, surest.space, wish)
    space = _as_wished(cells, surest.space, wish)
    _require_usable(cells, space, surest, maps[0], wish)

    warnings = []
    for name, origin in origins.items():
        warnings += origin.faults
        if not wish.names_rows:
            warnings += [f"{it} To choose the space, give {wish.advice}." for it in origin.guesses]
        is_its_own = origin.allows(space) or (
            origin.graph is not None and gives_graph(cells, space, origin.graph, run)
        )
        if not is_its_own:
            warnings.append(
                f"{name} was made from {origin.space.words(cells)}, {origin.reason}. Its scores "
                "against another space also count what the two spaces differ in."
            )
    is_found = space == surest.space and (surest.is_known or not wish.names_rows)
    subject = f"{' and '.join(origins)} {'is' if len(origins) == 1 else 'are'}"
    reason = surest.reason if is_found else "as asked"
    statement = f"{subject} checked against {space.words(cells)}, {reason}."
    return Choice(space, statement, list(dict.fromkeys(warnings)))


def _origin(cells: Cells, name: str, neighbors_key: str | None, run: Record) -> Origin:
    kind, noted = kind_of(cells, name), record_of(cells, name)
    origin = None
    if neighbors_key is not None or kind in ("umap", "diffmap", "layout"):
        origin = origin_by_graph(cells, name, neighbors_key, run)
    elif kind == "pca":
        origin = origin_of_components(cells, name)
    elif kind in ("tsne", "stated") and noted.params:
        origin = Origin(noted.space(cells), f"as {noted} records")
        if kind == "tsne" and noted.get("n_pcs") is None:
            origin = _with_unknown_count(cells, name, origin, run)
    elif name in ("X_trimap", "X_phate"):
        part = "X_pca" if kind == "trimap" and "X_pca" in cells.widths else "X"
        columns = leading(part, min(cells.widths.get(part, 0), _TRIMAP_COMPONENTS))
        return Origin(Space.of(cells, part, columns, {}), "as is scanpy's default", is_known=False)
    if origin is None or origin.space.part == name:
        return unknown_origin(cells, name, f"Nothing records what {name} was made from.")
    return origin


def _with_unknown_count(cells: Cells, name: str, origin: Origin, run: Record) -> Origin:
    """scanpy's t-SNE takes `n_pcs` but does not record it. Who cut the graph's may have cut its."""
    part = origin.space.part
    if not is_in_obsm(part):
        return origin
    graphs = [origin_of_graph(cells, noted, run).space for noted in graph_records(cells)]
    guesses = [
        f"scanpy does not record how many columns of {part} it gave {name}, and the neighbour "
        f"graph took {graph.width(cells)}."
        for graph in graphs
        if graph.part == part and graph.columns is not None
    ]
    reason = f"{origin.reason}, though not how many of its columns were taken"
    return replace(origin, reason=reason, is_count_known=False, guesses=guesses[:1])


def _as_wished(cells: Cells, found: Space, wish: Wish) -> Space:
    part = wish.part or found.part
    if wish.part is None and wish.n_pcs == 0 and part == default_part(cells):
        part = "X"
    require_count(cells, part, wish.n_pcs)
    keeps_columns = wish.part is None and (wish.n_pcs is None or not is_in_obsm(found.part))
    columns = found.columns if keeps_columns else wish.columns or leading(part, wish.n_pcs)
    return Space.of(cells, part, columns, found.options | wish.options)


def _require_one_space(cells: Cells, origins: dict[str, Origin], space: Space, wish: Wish) -> None:
    if all(origin.allows(space) for origin in origins.values()):
        return
    each = [f"{name} from {it.space.words(cells)}" for name, it in origins.items() if it.is_known]
    raise NoSpace(
        f"the maps were made from different spaces: {'; '.join(each)}. Check them one at a time, "
        f"or choose one space for all with {wish.advice}"
    )


def _require_usable(cells: Cells, space: Space, origin: Origin, name: str, wish: Wish) -> None:
    if not space.is_in(cells):
        fault = f"the file {'no longer holds' if origin.is_known else 'lacks'} that"
    elif not space.has_known_metric and "metric" not in wish.options:
        fault = "truemap lacks that metric"
    else:
        return
    raise NoSpace(
        f"{name} is to be checked against {origin.space.words(cells)}, {origin.reason}, but "
        f"{fault}; choose a space with {wish.advice}"
    )
