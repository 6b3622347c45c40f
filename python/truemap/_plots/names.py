"""Writes each group's name on a map, or a number where names would bury the points."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties

from truemap._arrays import Floats
from truemap._coloring import MOST_GROUPS
from truemap._plots import style
from truemap._plots.placing import place
from truemap._plots.room import font_for, in_points
from truemap._plots.text import PLAIN, shortened, width_of

_SAMPLE = 200
_LONGEST_NAME = 30
# A name this short takes no more room than a number.
_BRIEF = 3
_MOST_HIDDEN_POINTS = 0.02
_MOST_COVERED_AREA = 0.08


def largest(values: list[str]) -> list[str]:
    """The groups that there is room for, in the order of their names, with 2 before 10."""
    sizes = Counter(value for value in values if value)

    def by_name(name: str) -> list[Any]:
        parts = re.split(r"([0-9]{1,18})", name.casefold())
        return [int(part) if place % 2 else part for place, part in enumerate(parts)]

    return sorted((name for name, _ in sizes.most_common(MOST_GROUPS)), key=by_name)


class Names(Artist):
    """Keeps the names in their places. It draws nothing itself: they are the axes' texts."""

    zorder = 0

    def __init__(self, ax: Axes, points: Floats, values: list[str]) -> None:
        super().__init__()
        self.groups = largest(values)
        self._ax, self._points = ax, points
        place_of = {name: place for place, name in enumerate(self.groups)}
        group_of = np.array([place_of.get(value, -1) for value in values])
        members = [points[group_of == group] for group in range(len(self.groups))]
        self._anchors = np.array([_densest(each) for each in members]).reshape(-1, 2)
        self._by_size = np.argsort([-len(each) for each in members], kind="stable")
        self._font = font_for(ax)
        self._font.set_weight("bold")
        self._texts = shortened(self.groups, _LONGEST_NAME)
        self._written: list[Any] = []
        self._view: list[float] = []

    def would_bury(self, side: float) -> bool:
        """Whether they are too much for the map, once that is `side` points wide."""
        sizes = _sizes(self._texts, self._font)
        if sizes.prod(axis=1).sum() > _MOST_COVERED_AREA * max(side, 0) ** 2:
            return True
        if self.are_brief():
            return False
        points, anchors = (self._on_panel(each) * side for each in (self._points, self._anchors))
        trial = place(points, anchors[self._by_size], sizes[self._by_size], (side, side))
        return trial.tangled or trial.hidden > _MOST_HIDDEN_POINTS

    def are_brief(self) -> bool:
        return all(len(text) <= _BRIEF for text in self._texts)

    def number(self) -> list[str]:
        """Puts numbers in the place of the names, and returns them."""
        self._texts = [str(number + 1) for number in range(len(self.groups))]
        return self._texts

    def write(self) -> None:
        leader = {"arrowstyle": "-", "linewidth": 0.5, "color": style.INK, "shrinkA": 0}
        for text, anchor in zip(self._texts, self._anchors, strict=True):
            name = self._ax.annotate(
                text,
                tuple(anchor),
                (0, 0),
                textcoords="offset points",
                arrowprops=leader | {"shrinkB": 0, "path_effects": style.THIN_HALO},
                bbox={"boxstyle": "square,pad=0.1", "visible": False},
                ha="center",
                va="center",
                zorder=7,
                fontproperties=self._font,
                color=style.INK,
                path_effects=style.HALO,
                in_layout=False,
                **PLAIN,
            )
            self._written.append(name)
        self.set_in_layout(False)
        self._ax.add_artist(self)

    def draw(self, renderer: Any) -> None:
        panel = in_points(self._ax, self._ax.bbox)
        view = [*np.round(panel), *self._ax.viewLim.bounds]
        if view == self._view or not self._written:
            return
        self._view = view
        names = [self._written[group] for group in self._by_size]
        anchors = self._on_panel(self._anchors[self._by_size]) * panel
        sizes = np.vstack([_sizes([name.get_text()], name.get_fontproperties()) for name in names])
        centers = place(self._on_panel(self._points) * panel, anchors, sizes, panel).centers
        for name, offset, size in zip(names, centers - anchors, sizes, strict=True):
            name.set_position(offset)
            name.arrow_patch.set_visible(bool((np.abs(offset) > size / 2 + 4).any()))

    def _on_panel(self, points: Floats) -> Floats:
        shares: Floats = self._ax.transLimits.transform(points)
        return shares


def _sizes(texts: list[str], font: FontProperties) -> Floats:
    return np.reshape(
        [(width_of(text, font), font.get_size_in_points()) for text in texts], (-1, 2)
    )


def _densest(points: Floats) -> Floats:
    """The root keeps a group that is torn in two from being named in the gap."""
    sample = points[:: 1 + len(points) // _SAMPLE]
    gaps = np.linalg.norm(sample[:, np.newaxis] - sample, axis=2)
    densest: Floats = sample[np.argmin(np.sqrt(gaps).sum(axis=1))]
    return densest
