"""What `check` finds."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from truemap import _core
from truemap._arrays import Floats, Table
from truemap._dataset import Dataset
from truemap._run import Record, running

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from truemap._plots.panel import Panel

Positions = NDArray[np.intp]
Pressure = Literal["pressure", "tear_pressure", "false_neighbor_pressure"]


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Neighborhood:
    """One point's surroundings. Points are given by their position, nearest first."""

    point: int
    distances: Floats
    """From this point to every point, in the data."""
    true_neighbors: Positions
    """The k nearest in the data."""
    map_neighbors: Positions
    """The k nearest in the map."""
    torn: Positions
    """The true neighbours that are not among the map's."""
    false_neighbors: Positions
    """The map's neighbours that are not true ones."""
    data_rank: dict[int, int]
    """Each of these points' rank by distance in the data, from 1."""
    map_rank: dict[int, int]


@dataclass(frozen=True, eq=False)
class QualityCurve:
    """Scores against k."""

    k: NDArray[np.int32]
    trustworthiness: Floats
    continuity: Floats
    neighbors_kept: Floats
    r_nx: Floats
    r_nx_area: float
    sampled_points: int
    """How many random points all this is estimated from, or 0 where it is exact."""


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """A map's scores, as a whole and point by point. Print it for a verdict in plain words."""

    k: int
    sigma: float
    scale: float
    trustworthiness: float
    """1 where there are no false neighbours."""
    continuity: float
    """1 where there are no tears."""
    neighbors_kept: float
    """The share of the k true neighbours that the map keeps."""
    r_nx: float
    false_neighbor_stress: float
    tear_stress: float
    sammon_stress: float
    distance_spearman: float
    median_stretch: float
    sampled_pairs: int
    """How many random pairs the last two are estimated from, or 0 where they are exact."""
    estimated: bool
    """Whether the other scores are estimates."""
    sampled_points: int
    """If so, how many random points were scored exactly."""
    intervals: dict[str, Interval]
    points: dict[str, Floats]
    """The coordinates and the scores of each point, named as by the command's `--points`."""
    notes: list[str]
    embedding: Floats
    _dataset: Dataset
    _n_jobs: int | None

    @classmethod
    def from_record(
        cls, record: Record, dataset: Dataset, embedding: Floats, n_jobs: int | None
    ) -> Self:
        axes = _core.coordinate_names(embedding.shape[1])
        changed: Record = {
            "intervals": {name: Interval(**ends) for name, ends in record["intervals"].items()},
            "points": dict(zip(axes, embedding.T, strict=True)) | record["points"],
        }
        return cls(**record | changed, embedding=embedding, _dataset=dataset, _n_jobs=n_jobs)

    def to_record(self) -> Record:
        record = {field.name: getattr(self, field.name) for field in fields(self)}
        return record | {"intervals": {n: ends._asdict() for n, ends in self.intervals.items()}}

    def __repr__(self) -> str:
        return (
            f"Diagnosis(n={len(self.embedding)}, k={self.k}, "
            f"trustworthiness={self.trustworthiness:.4f}, continuity={self.continuity:.4f}, "
            f"neighbors_kept={self.neighbors_kept:.4f}, estimated={self.estimated})"
        )

    def __str__(self) -> str:
        return _core.verdict(self.to_record())

    def to_frame(self) -> DataFrame:
        """`points` as a pandas DataFrame, with the data's index and a mark on estimates."""
        import pandas as pd

        frame = pd.DataFrame(self.points, index=self._dataset.index)
        return frame.assign(estimated=True) if self.estimated else frame

    def worst(self, count: int = 10) -> Positions:
        """The positions of up to `count` points, worst first. A faultless one is never listed."""
        return _core.worst_points(self.points, count).astype(np.intp)

    def neighborhood(self, point: Any) -> Neighborhood:
        """What is really next to `point`: a position, or a name in the data's index."""
        position = self._dataset.position_of(point)
        with running(self._dataset.seed, self._n_jobs) as run:
            data = self._dataset.prepared(run)
        found = _core.neighborhood(data, self.embedding, position, self.k)
        # A point with missing pairs fills its lists with itself.
        in_data, in_map = (
            [other for other in found[key] if other["row"] != position]
            for key in ("true_neighbors", "map_neighbors")
        )
        return Neighborhood(
            point=position,
            distances=found["distances"],
            true_neighbors=_positions(in_data),
            map_neighbors=_positions(in_map),
            torn=_positions([other for other in in_data if other["map_rank"] > self.k]),
            false_neighbors=_positions([other for other in in_map if other["data_rank"] > self.k]),
            data_rank={other["row"]: other["data_rank"] for other in in_data + in_map},
            map_rank={other["row"]: other["map_rank"] for other in in_data + in_map},
        )

    def quality_curve(self) -> QualityCurve:
        """The rank scores at every k up to 20, and then at growing steps."""
        with running(self._dataset.seed, self._n_jobs) as run:
            curve = _core.quality_curve(self._dataset.prepared(run), self.embedding, run)
        return QualityCurve(**curve)

    def area_distortion(self) -> Floats:
        """For each point of a 2-D map, how the map changes the area around it.

        It is the mean over the point's Delaunay triangles of ln(area in the map / area in the
        data), at `scale`. It is NaN where all of them are slivers.
        """
        with running(self._dataset.seed, self._n_jobs) as run:
            data = self._dataset.prepared(run)
            return _core.area_distortion(data, self.embedding, self.scale, run)

    def plot(self, ax: Axes | None = None, *, labels: Table = None, cells: bool = True) -> Axes:
        """Draw the map: white is faithful, purple has false neighbours, green is torn.

        `labels` has a value for each row, and each group is named where it lies. The points are
        drawn as Voronoi cells unless these would be too small to see, or `cells` is False.
        """
        from truemap._plots import maps

        return maps.distortion(self, self._panel(ax, labels, cells))

    def plot_pressure(
        self,
        kind: Pressure = "pressure",
        ax: Axes | None = None,
        *,
        labels: Table = None,
        cells: bool = True,
    ) -> Axes:
        """Draw the map, shaded by one of the three pressures, all on one scale."""
        from truemap._plots import maps

        if kind not in get_args(Pressure):
            raise ValueError(f"kind must be one of {get_args(Pressure)}, not {kind!r}")
        return maps.pressure(self, kind, self._panel(ax, labels, cells))

    def plot_neighborhood(
        self, point: Any, ax: Axes | None = None, *, labels: Table = None, cells: bool = True
    ) -> Axes:
        """Draw the map, shaded by distance to `point` in the data, and mark its neighbours."""
        from truemap._plots import maps

        around = self.neighborhood(point)
        name = self._dataset.id_of(around.point)
        return maps.neighborhood(around, name, self._panel(ax, labels, cells))

    def plot_shepard(self, ax: Axes | None = None) -> Axes:
        """Draw the density of pairs by their distance in the data and in the map."""
        from truemap._plots import curves

        with running(self._dataset.seed, self._n_jobs) as run:
            pairs = _core.distance_pairs(self._dataset.prepared(run), self.embedding, run)
        return curves.shepard(self, pairs, ax)

    def plot_quality(self, ax: Axes | None = None) -> Axes:
        """Draw trustworthiness, continuity and the share of neighbours kept against k."""
        from truemap._plots import curves

        return curves.quality(self.quality_curve(), ax)

    def _panel(self, ax: Axes | None, labels: Table, cells: bool) -> Panel:
        from truemap._plots.panel import Panel

        texts = None if labels is None else self._dataset.texts_of(labels, "labels")
        return Panel(self.embedding, ax, texts, cells)


def _positions(neighbors: list[Record]) -> Positions:
    return np.array([neighbor["row"] for neighbor in neighbors], np.intp)
