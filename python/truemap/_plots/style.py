"""What all plots share."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.patheffects import withStroke

from truemap import _core

EMPTY_SPACE, INK, FAINT_INK, BLUE, ORANGE = map(tuple, _core.palette())
FAITHFUL, FALSE, TORN, BOTH = map(
    tuple, _core.fault_colors(np.array([1.0, 0, 1, 0]), np.array([1.0, 1, 0, 0]))
)
HALO = [withStroke(linewidth=2.5, foreground="white")]


def axes(ax: Axes | None, size: tuple[float, float]) -> Axes:
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=size, layout="constrained")[1]


def set_title(ax: Axes, text: str) -> None:
    ax.set_title(text, loc="left", fontsize="medium", parse_math=False)


def add_colorbar(ax: Axes, colors: ScalarMappable, label: str, **options: Any) -> Colorbar:
    """Beside the axes and as high as they are, whatever their aspect."""
    bar = ax.figure.colorbar(colors, cax=ax.inset_axes((1.03, 0, 0.035, 1)), **options)
    bar.set_label(label, fontsize="small")
    bar.ax.tick_params(labelsize="small")
    return bar


def chart(ax: Axes | None, title: str, x_label: str, y_label: str) -> Axes:
    ax = axes(ax, (5.6, 4.4))
    set_title(ax, title)
    ax.set(xlabel=x_label, ylabel=y_label)
    ax.spines[["top", "right"]].set_visible(False)
    return ax
