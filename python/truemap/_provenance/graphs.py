"""The space behind a map that was made from a neighbour graph. scanpy never notes which graph."""

import math
from dataclasses import dataclass, replace

import numpy as np

from truemap import _core
from truemap._arrays import Rows, as_map, as_rows
from truemap._provenance.cells import Cells, default_part, is_in_obsm, numbers_of, obsm_keys
from truemap._provenance.records import Noted, distances_of, graph_records, kind_of
from truemap._provenance.space import Origin, Space, leading, unknown_origin
from truemap._run import Record

# A graph is ruled out if its links rank this many times farther in the map than another's. On blood
# cells and digits, no graph beat a UMAP's own by more than 1.25.
_CLEARLY_FARTHER = 1.5
# Links rank at N/e in a map that has nothing to do with them, and below N/20 in their own UMAP.
_UNRELATED_SHARE = 0.15
# Among fewer rows, a few nearest neighbours alone are such a share.
_FEWEST_ROWS_TO_TELL = 100


@dataclass(frozen=True)
class _Candidate:
    noted: Noted
    origin: Origin
    rank: float
    """Of its links in the map."""

    @property
    def space(self) -> Space:
        return self.origin.space

    def is_named_in(self, name: str) -> bool:
        """As "neighbors_scvi" is in "X_umap_scvi"."""
        return bool(set(self.noted.key.split("_")) & set(name.split("_")) - {"X"})


def origin_by_graph(cells: Cells, name: str, key: str | None, run: Record) -> Origin | None:
    """`key` names the graph, or None finds it. None comes back if the file has no graph."""
    noted = graph_records(cells)
    if key is not None:
        if key not in (keys := [each.key for each in noted]):
            raise ValueError(f"uns has no neighbour graph {key!r}; it has {keys}")
        noted = [noted[keys.index(key)]]
    if not noted:
        return None
    graphs = [
        _Candidate(each, origin_of_graph(cells, each, run), _rank(cells, each, name, run))
        for each in noted
    ]
    earlier = [each for each in graphs if not _comes_from(cells, each.space.part, name)]
    if not earlier:
        return _overwritten(cells, name, graphs[0])

    best, *rivals = _likeliest(cells, name, earlier)
    rivals = [each for each in rivals if each.space != best.space]
    reason, guesses = best.origin.reason, list(best.origin.guesses)
    if rivals:
        others = "; or ".join(f"{each.noted}, of {each.space.words(cells)}" for each in rivals)
        guesses.append(f"{name} may as well come from the graph of {others}.")
    elif any(each.space != best.space for each in earlier):
        reason += f" (of the graphs, {name} follows that best)"
    is_of_diffusion_map = (
        best.space.part in cells.widths and kind_of(cells, best.space.part) == "diffmap"
    )
    if is_of_diffusion_map and len(graphs) == 1 and key is None:
        guesses.append(
            f"{name} may be from the earlier graph that {best.space.part} was made from."
        )
    if stray := _straying(cells, name, best, run):
        guesses.append(f"{name} {stray}, so that graph may have replaced its own.")
    return replace(best.origin, reason=reason, rivals=[it.space for it in rivals], guesses=guesses)


def _rank(cells: Cells, noted: Noted, name: str, run: Record) -> float:
    graph = numbers_of(cells, distances_of(noted))
    points = numbers_of(cells, name)
    if graph is None or not isinstance(points, np.ndarray) or not np.isfinite(points).all():
        return math.inf
    return _core.link_rank(graph, as_map(points), run)


def _straying(cells: Cells, name: str, graph: _Candidate, run: Record) -> str | None:
    """People keep a map, and then make the graph and the map anew from corrected components."""
    if graph.rank == math.inf:
        return None
    rows = cells.array(name).shape[0]
    if rows >= _FEWEST_ROWS_TO_TELL and graph.rank > _UNRELATED_SHARE * rows:
        return f"does not follow the graph of {graph.noted}"
    form = kind_of(cells, name), cells.widths[name]
    for other in obsm_keys(cells):
        is_alike = (kind_of(cells, other), cells.widths[other]) == form
        if (
            is_alike
            and other not in (name, graph.space.part)
            and _CLEARLY_FARTHER * _rank(cells, graph.noted, other, run) < graph.rank
        ):
            return f"follows the graph of {graph.noted} much less than {other} does"
    return None


def _likeliest(cells: Cells, name: str, graphs: list[_Candidate]) -> list[_Candidate]:
    """Those that are not ruled out, best first."""
    # Any map follows the graph of a smoothed space such as a diffusion map, so that one must win
    # clearly.
    plain = [each for each in graphs if kind_of(cells, each.space.part) in (None, "pca")]
    least = min(each.rank for each in graphs)
    if any(each.rank < _CLEARLY_FARTHER * least for each in plain):
        graphs, least = plain, min(each.rank for each in plain)
    # Nothing rules out a graph whose distances were not kept.
    left = [it for it in graphs if it.rank < _CLEARLY_FARTHER * least or it.rank == math.inf]
    return sorted(left, key=lambda each: (not each.is_named_in(name), each.rank))


def origin_of_graph(cells: Cells, noted: Noted, run: Record) -> Origin:
    """The lengths of the links have the last word, as a record may be partial or out of date."""
    recorded, part = noted.space(cells), distances_of(noted)
    as_recorded = Origin(
        recorded, f"as {noted} records" if noted.params else "as is scanpy's default"
    )
    if (graph := numbers_of(cells, part)) is None:
        return as_recorded
    if (found := _search(cells, graph, recorded, run)) is None:
        fault = (
            f"Nothing in obsm or X gives the distances in {part}. What the graph was made from "
            "has been changed or removed, so the scores may be too low."
        )
        return replace(as_recorded, faults=[fault])
    belied = [
        found.part != recorded.part and noted.get("use_rep"),
        found.columns != recorded.columns and noted.get("n_pcs"),
        found.metric != recorded.metric and noted.get("metric") and recorded.has_known_metric,
    ]
    fault = f"{noted} records {recorded.words(cells)}, which does not give the distances in {part}."
    reason = f"as the distances in {part} show"
    return Origin(found, reason, graph=part, guesses=[fault] if any(belied) else [])


def gives_graph(cells: Cells, space: Space, part: str, run: Record) -> bool:
    graph = numbers_of(cells, part)
    if graph is None or space.options.keys() != {"metric"} or not space.has_known_metric:
        return False
    expected = {"columns": space.width(cells), "metric": space.metric}
    rows = as_rows(space.rows(cells))
    return _core.measure_behind(graph, rows, expected, False, False, run) is not None


def _search(cells: Cells, graph: Rows, recorded: Space, run: Record) -> Space | None:
    metric = recorded.metric if recorded.has_known_metric else _core.DEFAULT_METRIC
    # X comes last, as it is costly to read.
    for part in dict.fromkeys([recorded.part, default_part(cells), *obsm_keys(cells), "X"]):
        if (rows := numbers_of(cells, part)) is None:
            continue
        count = recorded.width(cells) if part == recorded.part else cells.widths[part]
        expected = {"columns": count, "metric": metric}
        if found := _core.measure_behind(graph, rows, expected, is_in_obsm(part), True, run):
            columns = leading(part, found["columns"])
            return Space.of(cells, part, columns, {"metric": found["metric"]})
    return None


def _comes_from(cells: Cells, part: str, name: str) -> bool:
    """A diffusion map is often kept a second time, without its first column."""
    return part == name or kind_of(cells, part) == kind_of(cells, name) == "diffmap"


def _overwritten(cells: Cells, name: str, later: _Candidate) -> Origin:
    guess = (
        f"The graph of {later.noted} was made from {later.space.part}, and has replaced the one "
        f"that {name} was made from."
    )
    return unknown_origin(cells, name, guess)
