"""What `check` finds."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Self, get_args

import numpy as np

from truemap import _core
from truemap._arrays import Floats, Table
from truemap._coloring import Amounts, Groups, coloring_of, groups_of
from truemap._dataset import Dataset
from truemap._findings import Judged
from truemap._run import Record, running
from truemap._scores import Finding, Interval, Neighborhood, Positions, Pressure, QualityCurve

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from truemap._plots.panel import Panel


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis(Judged):
    """A map's scores, as a whole and point by point, and its findings. Print it for a verdict."""

    _source: Record | None = field(default=None, kw_only=True)
    """The other members of the library's checked map."""

    @classmethod
    def from_record(
        cls,
        record: Record,
        dataset: Dataset,
        embedding: Floats,
        n_jobs: int | None,
        source: Record | None = None,
        annotations: Record | None = None,
        features: Table = None,
    ) -> Self:
        axes = _core.coordinate_names(embedding.shape[1])
        scores = {name: v for name, v in record.items() if not isinstance(v, np.ndarray)}
        values: Record = scores | {
            "intervals": {name: Interval(**ends) for name, ends in record["intervals"].items()},
            "points": dict(zip(axes, embedding.T, strict=True)) | record["points"],
            "embedding": embedding,
            "_dataset": dataset,
            "_n_jobs": n_jobs,
            "_source": source and source | {"diagnosis": None},
            "_annotations": annotations,
            "_features": features,
        }
        found = cls(**{each.name: values[each.name] for each in fields(cls)})
        vars(found).update(values)
        return found

    def _map(self) -> Record:
        own = {"coordinates": self.embedding, "diagnosis": self.to_record()}
        return {"name": "map"} | (self._source or {}) | own

    @property
    def space(self) -> str | None:
        """For a result of `truemap.tl`, a sentence on what the map was checked against, and why."""
        return (self._source or {}).get("space")

    def _name_space(self, statement: str) -> None:
        vars(self)["_source"] = (self._source or {}) | {"space": statement}

    def __repr__(self) -> str:
        return (
            f"Diagnosis(n={len(self.embedding)}, k={self.k}, "
            f"trustworthiness={self.trustworthiness:.4f}, continuity={self.continuity:.4f}, "
            f"neighbors_kept={self.neighbors_kept:.4f}, estimated={self.estimated})"
        )

    def __str__(self) -> str:
        verdict = _core.verdict(self._map() | {"findings": self._found})
        space = f"{textwrap.fill(self.space, 80)}\n" if self.space else ""
        return f"{space}{verdict}\n{_core.finding_lines(self._found)}".rstrip()

    def to_dict(self) -> dict[str, Any]:
        """This map's object in the command's `--json`. As there, unnamed rows count from 1."""
        ids = [] if self._dataset.index is None else self._dataset.ids()
        checked = self._map() | {"findings": self._found}
        described: dict[str, Any] = json.loads(_core.json_text(checked, {"ids": ids}))
        return described | ({"space": self.space} if self.space else {})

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
            found[key][found[key][:, 0] != position].astype(np.intp)
            for key in ("true_neighbors", "map_neighbors")
        )
        rows, data_ranks, map_ranks = np.vstack([in_data, in_map]).T.tolist()
        return Neighborhood(
            point=position,
            distances=found["distances"],
            true_neighbors=in_data[:, 0],
            map_neighbors=in_map[:, 0],
            torn=in_data[in_data[:, 2] > self.k, 0],
            false_neighbors=in_map[in_map[:, 1] > self.k, 0],
            data_rank=dict(zip(rows, data_ranks, strict=True)),
            map_rank=dict(zip(rows, map_ranks, strict=True)),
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

    def plot(
        self,
        ax: Axes | None = None,
        *,
        labels: Table = None,
        cells: bool = True,
        findings: bool | Finding | Sequence[Finding] = False,
        color: Table = None,
        palette: Any = None,
        width: float | None = None,
        fault_range: float | None = None,
    ) -> Axes:
        """Draw the map: white is faithful, purple has false neighbours, green is torn.

        Parameters
        ----------
        labels : array-like, str or False, optional
            The groups to name on the map, given as `color` is. None is those of `color`, and False
            is none. Where names would bury the points, the legend explains numbers instead.
        cells : bool, default=True
            Draw the faults as Voronoi cells, unless these would be too small to see.
        findings : bool, or some of `findings`, default=False
            Lines join what belongs together, and rings mark a hidden cluster.
        color : str or array-like, optional
            Colour by this in place of the faults: "island", "cluster", the name of a label or a
            feature, or a value for each row. Text, categories and up to 30 integers are groups.
        palette : dict, list or colormap, optional
            The colours of the groups, by name or in the legend's order, or of the amounts.
        width : float, optional
            Of a new figure, in inches. Its height is then what the map and the legend need.
        fault_range : float, optional
            How far below 1 a point's score is where its colour is full. None is 0.1, or more for a
            map that this would paint black. Give one value to maps that are to be compared.
        """
        from truemap._plots import colored, maps

        if width is not None and (ax is not None or not width > 0):
            raise ValueError("width is that of a new figure, so it is above 0 and comes without ax")
        if fault_range is not None and not 0 < fault_range <= 1:
            raise ValueError(f"fault_range must be above 0 and at most 1, not {fault_range}")
        if isinstance(findings, Finding | Sequence):
            drawn = [findings] if isinstance(findings, Finding) else list(findings)
        else:
            drawn = self.findings if findings else []
        if color is None:
            return maps.distortion(self, fault_range, drawn, self._panel(ax, labels, cells, width))
        coloring = coloring_of(self, color)
        if isinstance(coloring, Amounts):
            panel = self._panel(ax, labels, cells, width)
            return colored.by_amount(self, coloring, palette, drawn, panel)
        panel = self._panel(ax, coloring if labels is None else labels, cells, width)
        return colored.by_group(self, coloring, palette, drawn, panel)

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

    def _panel(
        self, ax: Axes | None, labels: Table, cells: bool, width: float | None = None
    ) -> Panel:
        from truemap._plots.panel import Panel

        if labels is None or labels is False:
            named = None
        else:
            named = labels if isinstance(labels, Groups) else groups_of(self, labels)
        return Panel(self.embedding, ax, named, cells, width)
