"""The map, coloured by what is known of its points."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, LinearSegmentedColormap, Normalize, to_rgb, to_rgba_array
from matplotlib.lines import Line2D

from truemap._arrays import Floats
from truemap._coloring import Amounts, Groups
from truemap._plots import style
from truemap._plots.findings import draw_findings
from truemap._plots.legend import Entry
from truemap._plots.maps import score_title
from truemap._plots.names import largest
from truemap._plots.panel import Panel
from truemap._plots.text import shortened
from truemap._scores import Finding, Scores

# Those of the report, so that a figure matches the page that it was found on.
_HUES = "#3f74b8 #ee8a2b #3f9e63 #d44a4e #8d68b8 #e5c23a #45b3c0 #9a6a4d #e583b8 #8fa332"
_STRONG = to_rgba_array(_HUES.split())[:, :3]
_GROUP_COLORS = np.vstack([_STRONG, 0.45 * _STRONG + 0.55, 0.55 * _STRONG])
_UNKNOWN = to_rgb("#9aa7b8")
_AMOUNT = LinearSegmentedColormap.from_list(
    "amount", ["#e6e4d2", "#b9e1d2", "#55b0c6", "#2869ae", "#14245c"]
)
_LONGEST_TITLE = 40


def by_group(
    found: Scores, groups: Groups, palette: Any, findings: list[Finding], panel: Panel
) -> Axes:
    names = largest(groups.values)
    colors = np.vstack([_colors_of(names, palette), _UNKNOWN])
    place_of = {name: place for place, name in enumerate(names)}
    places = np.array([place_of.get(value, -1) for value in groups.values])
    # Shuffled, so that no group covers another for coming later in the table.
    order = np.random.default_rng(0).permutation(len(places))
    order = order[np.argsort(places[order] >= 0, kind="stable")]
    panel.draw_dots(colors[places], order, score_title(found))

    texts = [f"{name}: {groups.notes[name]}" if name in groups.notes else name for name in names]
    if rest := set(groups.values) - set(names):
        others = len(rest - {""})
        told = [f"{others:,} smaller group{'s' * (others > 1)}"] if others else []
        texts.append(", ".join(told + [groups.blank] * ("" in rest)))
    entries = [Entry(_dot(color), text) for color, text in zip(colors, texts, strict=False)]
    # Orange is a group's colour here.
    entries += draw_findings(panel, findings, style.INK)
    return panel.finish(entries, shortened([groups.title], _LONGEST_TITLE)[0], groups)


def by_amount(
    found: Scores, amounts: Amounts, palette: Any, findings: list[Finding], panel: Panel
) -> Axes:
    values = np.ma.masked_invalid(amounts.values)
    if not values.count():
        raise ValueError("color has no finite value")
    ramp = _AMOUNT if palette is None else colormaps.get_cmap(palette)
    low, high = values.min(), values.max()
    norm = Normalize(low, high if high > low else low + (abs(low) or 1))
    shades = ScalarMappable(norm, ramp.with_extremes(bad=_UNKNOWN))
    order = np.argsort(values.filled(-np.inf), kind="stable")
    panel.draw_dots(shades.to_rgba(values), order, score_title(found))
    style.add_colorbar(panel.ax, shades, shortened([amounts.title], _LONGEST_TITLE)[0])
    entries = [Entry(_dot(_UNKNOWN), "No value")] if values.count() < len(values) else []
    return panel.finish(entries + draw_findings(panel, findings, style.ORANGE))


def _colors_of(names: list[str], palette: Any) -> Floats:
    if palette is None or not names:
        return _GROUP_COLORS[: len(names)]
    if isinstance(palette, Mapping):
        given = {str(name): color for name, color in palette.items()}
        palette = [given.get(name, _UNKNOWN) for name in names]
    elif isinstance(palette, str | Colormap):
        ramp = colormaps.get_cmap(palette)
        is_list = len(names) <= ramp.N <= len(_GROUP_COLORS)
        palette = ramp(np.arange(len(names)) if is_list else np.linspace(0, 1, len(names)))
    if len(palette) < len(names):
        raise ValueError(f"palette has {len(palette)} colours for {len(names)} groups")
    return np.array([to_rgb(color) for color in palette][: len(names)])


def _dot(color: Any) -> Line2D:
    return Line2D([], [], color=color, marker="o", linestyle="none", markersize=5)
