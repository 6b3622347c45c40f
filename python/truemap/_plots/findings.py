"""Draws findings on a map."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.patheffects import withStroke

from truemap._plots.legend import Entry
from truemap._plots.panel import Panel
from truemap._scores import Finding


def draw_findings(panel: Panel, findings: list[Finding], color: Any) -> list[Entry]:
    """Returns what the legend is to say of them."""
    halo = [withStroke(linewidth=2.6, foreground="white")]
    pen: dict[str, Any] = {"color": color, "zorder": 5, "path_effects": halo}
    entries = []
    if joins := [panel.points[pair] for finding in findings for pair in finding.joins]:
        x, y = np.concatenate([[*ends, (np.nan, np.nan)] for ends in joins]).T
        (line,) = panel.ax.plot(x, y, "o-", ms=3, label="Belong together", **pen)
        entries.append(Entry(line, "Belong together"))
    if marked := [row for finding in findings for row in finding.marked]:
        x, y = panel.points[marked].T
        (rings,) = panel.ax.plot(x, y, "o", mfc="none", ms=5, label="Hidden cluster", **pen)
        entries.append(Entry(rings, "Hidden cluster"))
    return entries
