"""Finds places for names that cover few points and no other name. Lengths are in points."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from truemap._arrays import Floats

_STEP = 2.0
_PADDING = 1.5
# What a name would rather travel, in its own heights, than cover this much of itself with points.
_DETOUR_FOR_FULL_COVER = 14
_CLASH = 1e4
# How bad it is to cover a line or an anchor, against covering a name.
_ON_LINE = 0.01
_CANDIDATES = 3000


class Placing(NamedTuple):
    centers: Floats
    hidden: float
    """The share of the points that lie under a name."""
    tangled: bool
    """Whether a name lies on another, or on the line from another to its anchor."""


def place(points: Floats, anchors: Floats, sizes: Floats, panel: tuple[float, float]) -> Placing:
    """A box of each size near its anchor, in a panel whose corner is at 0. The first go first."""
    shape = np.maximum(np.ceil(np.array(panel) / _STEP).astype(int), 1)
    extent = [(0, cells * _STEP) for cells in shape]
    counts = np.histogram2d(points[:, 0], points[:, 1], shape, extent)[0]
    # A point is drawn wider than its cell.
    inked = _box_sums(np.pad(counts, 1), 3, 3) > 0
    taken = np.zeros(shape)
    for anchor in anchors:
        taken[_cells(anchor, np.zeros(2), shape)] = _ON_LINE
    centers: list[Floats] = []
    hidden, tangled = 0.0, False
    for anchor, size in zip(anchors, sizes, strict=True):
        wide, high = np.minimum(np.ceil((size + 2 * _PADDING) / _STEP).astype(int), shape)
        cover = _box_sums(inked, wide, high) / (wide * high)
        x, y = (np.indices(cover.shape).T + np.array([wide, high]) / 2).T * _STEP
        away = np.abs([x - anchor[0], y - anchor[1]])
        gap = np.hypot(*np.maximum(away.T - size / 2, 0).T)
        cost = (gap + 0.15 * np.hypot(*away)) / size[1] + _CLASH * _box_sums(taken, wide, high)
        # A short name hides little, and is best on its group.
        cost += _DETOUR_FOR_FULL_COVER * np.sqrt(cover) * min(1, size[0] / size[1] / 3)
        near = np.argsort(cost, axis=None)[:_CANDIDATES]
        ends = np.column_stack([x.flat[near], y.flat[near]])
        costs = cost.flat[near]
        for other, other_size in zip(centers, sizes, strict=False):
            costs += _CLASH * _ON_LINE * _crosses(anchor - other, ends - other, other_size)
        best = np.unravel_index(near[np.argmin(costs)], cost.shape)
        tangled |= bool(costs.min() >= _CLASH * _ON_LINE)
        center = np.array([x[best], y[best]])
        centers.append(center)
        hidden += counts[_cells(center, size, shape)].sum()
        taken[best[0] : best[0] + wide, best[1] : best[1] + high] = 1
        for share in np.linspace(0, 1, int(np.hypot(*(center - anchor)) / _STEP) + 1):
            on_leader = _cells(anchor + share * (center - anchor), np.zeros(2), shape)
            taken[on_leader] = np.maximum(taken[on_leader], _ON_LINE)
    return Placing(np.array(centers), hidden / len(points), tangled)


def _crosses(start: Floats, ends: Floats, size: Floats) -> NDArray[np.bool_]:
    """Which of the lines from `start` pass through a box of this size around 0."""
    along = np.where(ends == start, 1e-9, ends - start)
    sides = np.array([(way * size / 2 - start) / along for way in (-1, 1)])
    enters, leaves = sides.min(axis=0).max(axis=1), sides.max(axis=0).min(axis=1)
    crossing: NDArray[np.bool_] = np.maximum(enters, 0) < np.minimum(leaves, 1)
    return crossing


def _cells(center: Floats, size: Floats, shape: Floats) -> tuple[slice, ...]:
    low, high = (np.clip((center + way * size / 2) // _STEP, 0, shape - 1) for way in (-1, 1))
    return tuple(slice(int(first), int(last) + 1) for first, last in zip(low, high, strict=True))


def _box_sums(grid: NDArray[Any], wide: int, high: int) -> Floats:
    """The sum within each box of so many cells, by its lowest corner."""
    sums = np.pad(grid.cumsum(0, dtype=float).cumsum(1), ((1, 0), (1, 0)))
    within: Floats = (
        sums[wide:, high:] - sums[:-wide, high:] - sums[wide:, :-high] + sums[:-wide, :-high]
    )
    return within
