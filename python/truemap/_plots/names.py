"""Writes each group's name on a map, where it covers no other."""

from __future__ import annotations

import itertools

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Bbox

from truemap._arrays import Floats
from truemap._plots import style

_SAMPLE = 200
# A cluster whose radius is below this share of the map would be hidden by its name.
_TIGHT = 0.06
_CHARACTER_WIDTH = 0.68
_LINE_HEIGHT = 1.3


def name_groups(ax: Axes, points: Floats, labels: list[str]) -> None:
    """`ax` is square, and has its limits set."""
    left, right = ax.get_xlim()
    names, label_of_point = np.unique(labels, return_inverse=True)
    font = FontProperties(size="medium" if max(map(len, names)) <= 3 else "x-small", weight="bold")
    em = font.get_size_in_points() * ax.figure.dpi / 72 * (right - left) / min(ax.bbox.size)
    height = _LINE_HEIGHT * em
    taken: list[Bbox] = []
    for group in np.argsort(-np.bincount(label_of_point), kind="stable"):
        if not names[group]:
            continue
        members = points[label_of_point == group]
        center = _densest(members)
        radius = 1.7 * np.median(np.linalg.norm(members - center, axis=1))
        width = _CHARACTER_WIDTH * em * len(names[group])
        x = np.clip(center[0] - width / 2, left, right - width)
        y = center[1] + (radius if radius < _TIGHT * (right - left) else -height / 2)
        lines, box = _nearest_free(Bbox.from_bounds(x, y, width, height), taken)
        taken.append(box)
        leader = {"arrowstyle": "-", "linewidth": 0.5, "shrinkA": 0, "path_effects": style.HALO}
        ax.annotate(
            names[group],
            tuple(center),
            tuple(box.get_points().mean(axis=0)),
            arrowprops=leader if abs(lines) > 1 else None,
            ha="center",
            va="center",
            zorder=7 - abs(lines) / 100,
            fontproperties=font,
            color=style.INK,
            path_effects=style.HALO,
            parse_math=False,
        )


def _densest(points: Floats) -> Floats:
    """The root keeps a group that is torn in two from being named in the gap."""
    sample = points[:: 1 + len(points) // _SAMPLE]
    gaps = np.linalg.norm(sample[:, np.newaxis] - sample, axis=2)
    densest: Floats = sample[np.argmin(np.sqrt(gaps).sum(axis=1))]
    return densest


def _nearest_free(box: Bbox, taken: list[Bbox]) -> tuple[float, Bbox]:
    """`box`, moved up or down by as few lines as will do, and by how many."""
    shifts = (sign * step / 2 for step in itertools.count() for sign in (1, -1))
    moved = ((lines, box.translated(0, lines * box.height)) for lines in shifts)
    return next((lines, place) for lines, place in moved if not place.count_overlaps(taken))
