"""The map, coloured by what is wrong with it."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap, Normalize, PowerNorm
from matplotlib.patches import Patch

from truemap import _core
from truemap._plots import style
from truemap._plots.findings import draw_findings
from truemap._plots.legend import Entry
from truemap._plots.panel import Panel
from truemap._plots.text import shortened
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


def distortion(
    found: Scores, fault_range: float | None, findings: list[Finding], panel: Panel
) -> Axes:
    usual = _core.DEFAULT_FAULT_RANGE
    full = fault_range or _core.fitted_fault_range(found.to_record())
    panel.draw(
        _core.fault_colors(found.points["trustworthiness"], found.points["continuity"], full),
        score_title(found),
    )
    entries = [
        Entry(Patch(facecolor=color, edgecolor=style.FAINT_INK, linewidth=0.5), name)
        for name, color in _FAULTS.items()
    ]
    notes = ["The colours are estimates"] if found.estimated else []
    if full != usual:
        scale = "Colour is" if fault_range else "Scale fitted to this map:"
        notes.append(f"{scale} full at a score of {1 - full:.3g}, not {1 - usual:g}")
    if full > usual:
        entries[0] = entries[0]._replace(name="Least misleading")
    return panel.finish(entries + draw_findings(panel, findings, style.ORANGE), "\n".join(notes))


def score_title(found: Scores) -> str:
    about = "≈ " if found.estimated else ""
    return (
        f"Trustworthiness {about}{_core.score_text(found.trustworthiness)}, "
        f"continuity {about}{_core.score_text(found.continuity)}\n"
        f"Keeps {about}{_core.percent_text(found.neighbors_kept)} of the {found.k} nearest "
        "neighbours"
    )


def pressure(found: Scores, kind: Pressure, panel: Panel) -> Axes:
    # By the square root, since a pressure sums squared errors.
    norm = PowerNorm(0.5, 0, _core.pressure_scale(found.to_record()))
    shades = ScalarMappable(norm, ListedColormap(_core.gray_colors(np.linspace(0, 1, 256))))
    panel.draw(
        shades.to_rgba(found.points[kind]),
        f"{_PRESSURE_TITLES[kind]}{', estimated' if found.estimated else ''}\n"
        f"σ = {found.sigma:.3g}, map distances × {found.scale:.3g}",
    )
    meaning = "Squared errors of distance, summed within σ"
    style.add_colorbar(panel.ax, shades, meaning + ", estimated" * found.estimated, extend="max")
    return panel.finish()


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
        f"The true neighbourhood of point {shortened([name], 24)[0]}\n"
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
    return panel.finish([Entry(each, each.get_label()) for each in handles[-1:] + handles[:-1]])
