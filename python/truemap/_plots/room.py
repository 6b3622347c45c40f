"""The part of a figure that a plot has to itself. Lengths are in points."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Bbox

# Between a journal's single column and its double one.
_NARROW = 4.5 * 72
_EDGE = 3
# For a title that the user may add.
_HEADROOM = 18


def in_points(ax: Axes, pixels: Bbox) -> tuple[float, float]:
    return pixels.width * 72 / ax.figure.dpi, pixels.height * 72 / ax.figure.dpi


def room_of(ax: Axes) -> tuple[float, float]:
    """Its width and height, with the title, legend and labels. A layout has yet to fill it."""
    return in_points(ax, _share(ax))


def slot_of(ax: Axes) -> Bbox:
    """The pixels that the axes would fill if their aspect were free."""
    return ax.get_position(original=True).transformed(ax.figure.transSubfigure)


def font_for(ax: Axes, *, large: bool = False) -> FontProperties:
    """A step smaller in a narrow plot. All sizes follow matplotlib's `font.size`."""
    sizes = ("x-small", "small", "medium")
    return FontProperties(size=sizes[large + bool(room_of(ax)[0] >= _NARROW)])


def keep_in_room(ax: Axes) -> Axes:
    """Shrinks a subplot whose title or legend sticks out, where no layout engine will."""
    if ax.get_subplotspec() is None or ax.figure.figure.get_layout_engine() is not None:
        return ax
    point = ax.figure.dpi / 72
    room = _share(ax).padded(-_EDGE * point)
    # Twice, as a narrower title may take another line.
    for _ in range(2):
        if (whole := ax.get_tightbbox()) is None:
            break
        slot = slot_of(ax)
        low = (room.p0 - whole.p0).clip(0)
        high = (whole.p1 + np.array([0, _HEADROOM * point]) - room.p1).clip(0)
        if (low + high > 0.7 * np.array(slot.size)).any() or not (low + high).any():
            break
        shrunk = Bbox([slot.p0 + low, slot.p1 - high])
        ax.set_position(shrunk.transformed(ax.figure.transSubfigure.inverted()))
        ax.set_in_layout(True)
    return ax


def _share(ax: Axes) -> Bbox:
    """A subplot's cells of its grid, where that is stretched over the whole figure."""
    if (spec := ax.get_subplotspec()) is None or spec is not spec.get_topmost_subplotspec():
        return slot_of(ax)
    grid = spec.get_gridspec()
    widths, heights = np.array(grid.get_width_ratios()), np.array(grid.get_height_ratios())
    left, right = (sum(widths[:end]) / sum(widths) for end in _ends(spec.colspan))
    top, bottom = (1 - sum(heights[:end]) / sum(heights) for end in _ends(spec.rowspan))
    return Bbox.from_extents(left, bottom, right, top).transformed(ax.figure.transSubfigure)


def _ends(span: range) -> tuple[int, int]:
    return span.start, span.stop
