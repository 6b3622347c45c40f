"""Draws a map's points in any colours."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from truemap import _core
from truemap._arrays import Floats
from truemap._plots import style
from truemap._plots.names import name_groups

# Finding cells takes quadratic time, and beyond this they are too small to see.
_MOST_CELLS = 5000
_PAGE_PIXELS = 1000
_LEAST_CELL_PIXELS = 8
_MARGIN = 0.06
_MOST_GROUPS = 30


class Panel:
    """A map on its axes. One of more than two dimensions is shown by its first two."""

    def __init__(
        self, embedding: Floats, ax: Axes | None, labels: list[str] | None, cells: bool
    ) -> None:
        if labels is not None and len(set(labels)) > _MOST_GROUPS:
            raise ValueError(f"labels has {len(set(labels))} groups, and {_MOST_GROUPS} fit a plot")
        count, dimensions = embedding.shape
        self.ax = style.axes(ax, (5.6, 6))
        self.points = embedding[:, :2] if dimensions > 1 else _spread(embedding[:, 0])
        self._labels = labels
        self._as_cells = cells and dimensions == 2 and count <= _MOST_CELLS
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        self._side = (float(np.max(high - low)) or 1) * (1 + 2 * _MARGIN)
        self._corner = (low + high - self._side) / 2
        if dimensions != 2:
            self.ax.annotate(
                "spread vertically at random"
                if dimensions == 1
                else f"axes 1 and 2 of {dimensions}",
                (0.99, 0.01),
                xycoords="axes fraction",
                ha="right",
                va="bottom",
                fontsize="x-small",
                color=style.FAINT_INK,
            )

    def draw(self, colors: Floats, title: str) -> None:
        """`colors` has a row for each point. Darker points are drawn on top."""
        order = np.argsort(-colors[:, :3].sum(axis=1), kind="stable")
        faces = colors[order, :3]
        count = len(order)
        if cells := self._cells():
            shapes = [cells[point] for point in order]
            width = np.clip(8 / np.sqrt(count), 0.1, 0.5)
            self.ax.add_collection(
                PolyCollection(shapes, facecolors=faces, edgecolors=0.8 * faces, linewidths=width)
            )
        else:
            few = count <= _MOST_CELLS
            self.ax.scatter(
                self.points[order, 0],
                self.points[order, 1],
                s=np.clip(20_000 / count, 1, 30),
                c=faces,
                edgecolors=(0.8 * faces).tolist() if few else "none",
                linewidths=0.3,
                rasterized=not few,
            )
        left, bottom = self._corner
        self.ax.set(xlim=(left, left + self._side), ylim=(bottom, bottom + self._side))
        self.ax.set(xticks=[], yticks=[], aspect="equal", facecolor=style.EMPTY_SPACE)
        self.ax.spines[:].set_visible(False)
        style.set_title(self.ax, title)
        if self._labels:
            name_groups(self.ax, self.points, self._labels)

    def add_legend(self, handles: Sequence[Artist], columns: int) -> None:
        self.ax.legend(
            handles=handles,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            ncols=columns,
            frameon=False,
            fontsize="small",
            handlelength=1.1,
            handleheight=1.1,
            handletextpad=0.5,
            columnspacing=1.2,
        )

    def _cells(self) -> list[Floats]:
        """Empty where points are to be drawn, as in tight clusters, whose cells hide faults."""
        if not self._as_cells:
            return []
        pixel = self._side / _PAGE_PIXELS
        on_page = (self.points - self._corner) / pixel
        sites, site_of_point = np.unique(on_page, axis=0, return_inverse=True)
        cells = _core.clipped_cells(sites, _PAGE_PIXELS)
        if np.median([np.ptp(cell, axis=0).max() for cell in cells]) < _LEAST_CELL_PIXELS:
            return []
        return [cells[site] * pixel + self._corner for site in site_of_point.ravel()]


def _spread(line: Floats) -> Floats:
    heights = np.random.default_rng(0).uniform(-1, 1, len(line)) * np.ptp(line) / 6
    return np.column_stack([line, heights])
