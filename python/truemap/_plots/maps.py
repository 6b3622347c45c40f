"""The map, coloured by what is wrong with it."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap, Normalize, PowerNorm
from matplotlib.patches import Patch

from truemap import _core
from truemap._plots import style
from truemap._plots.panel import Panel
from truemap._scores import Finding, Neighborhood, Positions, Pressure, Scores

_FAULTS = {
    "Faithful": style.FAITHFUL,
    "False neighbours": style.FALSE,
    "Torn": style.TORN,
    "Both": style.BOTH,
}
_PRESSURE_TITLES = {
    "pressure": "Pressure",
    "tear_pressure": "Tear pressure",
    "false_neighbor_pressure": "False-neighbour pressure",
}


def distortion(found: Scores, findings: list[Finding], panel: Panel) -> Axes:
    about = "≈ " if found.estimated else ""
    panel.draw(
        _core.fault_colors(found.points["trustworthiness"], found.points["continuity"]),
        f"Trustworthiness {about}{_core.score_text(found.trustworthiness)}, "
        f"continuity {about}{_core.score_text(found.continuity)}\n"
        f"Keeps {about}{_core.percent_text(found.neighbors_kept)} of the {found.k} nearest "
        "neighbours",
    )
    handles: list[Artist] = [
        Patch(facecolor=color, edgecolor=style.FAINT_INK, linewidth=0.5, label=name)
        for name, color in _FAULTS.items()
    ]
    orange: dict[str, Any] = {"color": style.ORANGE, "zorder": 5}
    if joins := [panel.points[pair] for finding in findings for pair in finding.joins]:
        x, y = np.concatenate([[*ends, (np.nan, np.nan)] for ends in joins]).T
        handles += panel.ax.plot(x, y, "o-", ms=3, label="Belong together", **orange)
    if marked := [row for finding in findings for row in finding.marked]:
        x, y = panel.points[marked].T
        handles += panel.ax.plot(x, y, "o", mfc="none", ms=5, label="Hidden cluster", **orange)
    panel.add_legend(handles, columns=4 if len(handles) == 4 else 3)
    return panel.ax


def pressure(found: Scores, kind: Pressure, panel: Panel) -> Axes:
    # By the square root, since a pressure sums squared errors.
    norm = PowerNorm(0.5, 0, _core.pressure_scale(found.to_record()))
    shades = ScalarMappable(norm, ListedColormap(_core.gray_colors(np.linspace(0, 1, 256))))
    panel.draw(
        shades.to_rgba(found.points[kind]),
        f"{_PRESSURE_TITLES[kind]}{', estimated' if found.estimated else ''}\n"
        f"σ = {found.sigma:.3g}, map distances × {found.scale:.3g}",
    )
    style.add_colorbar(
        panel.ax, shades, "Squared errors of distance, summed within σ", extend="max"
    )
    return panel.ax


def neighborhood(around: Neighborhood, name: str, panel: Panel) -> Axes:
    others = np.delete(around.distances, around.point)
    # The farther half is all one colour, which leaves the range to the points that matter.
    nearest, middle = np.nanpercentile(others, [0, 50])
    blues = colormaps["Blues_r"](np.linspace(0, 1, 9))
    colors = LinearSegmentedColormap.from_list("proximity", [*blues[:-1], "white"])
    norm = Normalize(nearest, middle if middle > nearest else nearest + 1)
    shades = ScalarMappable(norm, colors.with_extremes(bad="lightgray"))
    kept = np.setdiff1d(around.true_neighbors, around.torn)
    panel.draw(
        shades.to_rgba(around.distances),
        f"The true neighbourhood of point {name}\n"
        f"{len(kept)} of its {len(around.true_neighbors)} nearest are kept beside it",
    )
    style.add_colorbar(panel.ax, shades, "Distance to this point in the data", extend="max")

    lines = [panel.points[[around.point, torn]] for torn in around.torn]
    panel.ax.add_collection(LineCollection(lines, colors=[style.TORN], linewidths=0.9, zorder=4))

    def mark(points: Positions, label: str, marker: str, color: Any, size: float) -> Any:
        x, y = panel.points[points].T
        edge = style.INK if color == style.FAITHFUL else "white"
        outline: dict[str, Any] = {"edgecolors": edge, "linewidths": 0.5, "zorder": 5}
        return panel.ax.scatter(x, y, size, color=color, marker=marker, label=label, **outline)

    handles = [
        mark(kept, "Kept", "o", style.FAITHFUL, 22),
        mark(around.torn, "Torn away", "D", style.TORN, 24),
        mark(around.false_neighbors, "False", "X", style.FALSE, 44),
        mark(np.array([around.point]), "This point", "*", style.ORANGE, 160),
    ]
    panel.add_legend(handles[-1:] + handles[:-1], columns=4)
    return panel.ax
