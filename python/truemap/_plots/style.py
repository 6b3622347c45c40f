"""What all plots share."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.patheffects import withStroke

from truemap import _core
from truemap._plots.room import font_for, keep_in_room, room_of
from truemap._plots.text import PLAIN, wrapped
from truemap._plots.title import set_title

EMPTY_SPACE, INK, FAINT_INK, BLUE, ORANGE = map(tuple, _core.palette())
FAITHFUL, FALSE, TORN, BOTH = map(
    tuple, _core.fault_colors(np.array([1.0, 0, 1, 0]), np.array([1.0, 1, 0, 0]), 1.0)
)
HALO = [withStroke(linewidth=2.5, foreground="white")]
THIN_HALO = [withStroke(linewidth=1.5, foreground="white")]


def axes(ax: Axes | None, size: tuple[float, float]) -> Axes:
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=size, layout="constrained")[1]


def add_colorbar(ax: Axes, colors: ScalarMappable, label: str, **options: Any) -> Colorbar:
    """Beside the axes and as high as they are, whatever their aspect."""
    font = font_for(ax)
    bar = ax.figure.colorbar(colors, cax=ax.inset_axes((1.03, 0, 0.035, 1)), **options)
    bar.set_label(wrapped(label, font, 0.65 * min(room_of(ax))), fontproperties=font, **PLAIN)
    bar.ax.tick_params(labelsize=font.get_size())
    bar.ax.yaxis.get_offset_text().set_fontproperties(font)
    return bar


def chart(ax: Axes | None, title: str, x_label: str, y_label: str) -> Axes:
    ax = axes(ax, (5.6, 4.4))
    set_title(ax, title)
    font, (width, height) = font_for(ax, large=True), room_of(ax)
    ax.set_xlabel(wrapped(x_label, font, 0.75 * width), fontproperties=font)
    ax.set_ylabel(wrapped(y_label, font, 0.7 * height), fontproperties=font)
    ax.tick_params(labelsize=font.get_size())
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def add_chart_legend(ax: Axes, **place: Any) -> Axes:
    """The last step of a chart."""
    ax.legend(frameon=False, prop=font_for(ax), **place)
    return keep_in_room(ax)
