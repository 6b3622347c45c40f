"""Draws a map's points in any colours."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from truemap import _core
from truemap._arrays import Floats
from truemap._coloring import Groups
from truemap._plots import legend, style
from truemap._plots.legend import Entry
from truemap._plots.names import Names
from truemap._plots.room import keep_in_room, room_of, slot_of
from truemap._plots.title import set_title
from truemap._scores import Positions

# Finding cells takes quadratic time, and beyond this they are too small to see.
_MOST_CELLS = 5000
_PAGE_PIXELS = 1000
_LEAST_CELL_PIXELS = 8
_MARGIN = 0.06
_DEFAULT_WIDTH = 5.6
# From this width in inches, a new figure has its legend beside the map.
_WIDE = 6.5


class Panel:
    """A map on its axes. One of more than two dimensions is shown by its first two."""

    def __init__(
        self,
        embedding: Floats,
        ax: Axes | None,
        named: Groups | None,
        cells: bool,
        width: float | None = None,
    ) -> None:
        count, dimensions = embedding.shape
        self._is_own_figure = ax is None
        width = width or _DEFAULT_WIDTH
        self.ax = style.axes(ax, (width, width * (0.8 if width >= _WIDE else 1.35)))
        self.points = embedding[:, :2] if dimensions > 1 else _spread(embedding[:, 0])
        self._named = named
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
        if cells := self._cells():
            shapes = [cells[point] for point in order]
            width = np.clip(8 / np.sqrt(len(order)), 0.1, 0.5)
            self.ax.add_collection(
                PolyCollection(shapes, facecolors=faces, edgecolors=0.8 * faces, linewidths=width)
            )
        else:
            self._scatter(colors, order)
        self._frame(title)
        self.ax.set_facecolor(style.EMPTY_SPACE)
        self.ax.spines[:].set_visible(False)

    def draw_dots(self, colors: Floats, order: Positions, title: str) -> None:
        """On the figure's own ground, for colours of which none is white."""
        self._scatter(colors, order)
        self._frame(title)
        self.ax.spines[:].set(color="lightgray", linewidth=0.6)

    def finish(
        self, entries: Sequence[Entry] = (), note: str = "", colored: Groups | None = None
    ) -> Axes:
        """Adds the names and the legend. The first entries are for the groups of `colored`."""
        if self._named is not None:
            names = Names(self.ax, self.points, self._named.values)
            entries = self._write(names, list(entries), self._named is colored)
        if entries:
            legend.add_legend(self.ax, entries, note, self._is_own_figure)
        if self._is_own_figure:
            self._fit_height()
        return keep_in_room(self.ax)

    def _write(self, names: Names, entries: list[Entry], in_legend: bool) -> list[Entry]:
        """Names if there is room, else numbers, else nothing if the legend tells the groups."""
        side = legend.lay_out(self.ax, entries, self._is_own_figure).side
        numbers = names.number() if not names.are_brief() and names.would_bury(side) else []
        if in_legend and names.are_brief() and names.would_bury(side):
            return entries
        names.write()
        for place, (number, group) in enumerate(zip(numbers, names.groups, strict=False)):
            if in_legend:
                entries[place] = entries[place]._replace(prefix=f"{number}: ")
            else:
                entries.append(Entry(Patch(visible=False), group, f"{number}: "))
        return entries

    def _scatter(self, colors: Floats, order: Positions) -> None:
        faces, few = colors[order, :3], len(order) <= _MOST_CELLS
        # Dots keep their share of a small figure.
        shrink = min(1, (min(room_of(self.ax)) / (72 * _DEFAULT_WIDTH)) ** 1.5)
        self.ax.scatter(
            self.points[order, 0],
            self.points[order, 1],
            s=shrink * np.clip(20_000 / len(order), 1, 30),
            c=faces,
            edgecolors=(0.8 * faces).tolist() if few else "none",
            linewidths=0.3,
            rasterized=not few,
        )

    def _frame(self, title: str) -> None:
        left, bottom = self._corner
        self.ax.set(xlim=(left, left + self._side), ylim=(bottom, bottom + self._side))
        self.ax.set(xticks=[], yticks=[], aspect="equal")
        set_title(self.ax, title)

    def _fit_height(self) -> None:
        """Makes the figure as high as the map needs to fill its width."""
        figure = self.ax.figure.figure
        if (engine := figure.get_layout_engine()) is not None:
            engine.execute(figure)
        if (whole := self.ax.get_tightbbox()) is not None:
            wide, high = np.subtract(whole.size, slot_of(self.ax).size) / figure.dpi
            figure.set_figheight(figure.get_figwidth() + high - wide)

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
