"""Charts of scores and distances."""

from __future__ import annotations

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, LogNorm
from matplotlib.ticker import LogLocator

from truemap._plots import style
from truemap._run import Record
from truemap._scores import QualityCurve, Scores

_WHOLE = "{x:,.0f}"


def _round_ticks() -> LogLocator:
    return LogLocator(subs=(1, 3), numticks=10)


def shepard(found: Scores, pairs: Record, ax: Axes | None) -> Axes:
    in_data, in_map = pairs["in_data"], pairs["in_map"]
    ax = style.chart(
        ax,
        f"Rank correlation {'≈ ' if found.sampled_pairs else ''}{found.distance_spearman:.2f}, "
        f"{'a sample of' if pairs['sampled'] else 'all'} {len(in_data):,} pairs",
        "Distance in the data",
        "Distance in the map",
    )
    right, top = (room * side.max() or 1 for room, side in [(1.02, in_data), (1.15, in_map)])
    bins = int(np.clip(np.sqrt(len(in_data)) / 2, 30, 120))
    counts, *edges = np.histogram2d(in_data, in_map, bins, [(0, right), (0, top)])
    density = ax.pcolormesh(
        *edges,
        np.ma.masked_equal(counts.T, 0),
        cmap=ListedColormap(colormaps["Blues"](np.linspace(0.2, 1, 256))),
        norm=LogNorm(1, max(10, counts.max())),
        rasterized=True,
    )
    counted = "Sampled pairs" if pairs["sampled"] else "Pairs"
    style.add_colorbar(ax, density, counted, format=_WHOLE, ticks=_round_ticks()).minorticks_off()
    ax.axline(
        (0, 0),
        slope=1 / found.scale,
        color=style.ORANGE,
        linestyle="--",
        linewidth=1.2,
        label="Faithful, at the local scale",
    )
    return style.add_chart_legend(ax, loc="upper left")


def quality(curve: QualityCurve, ax: Axes | None) -> Axes:
    sample = f", estimated from {curve.sampled_points:,} points" if curve.sampled_points else ""
    score = "Score, estimated" if sample else "Score"
    ax = style.chart(ax, f"Quality against k{sample}", "Neighbours, k", score)
    ax.plot(curve.k, curve.trustworthiness, color=style.FALSE, label="Trustworthiness")
    ax.plot(curve.k, curve.continuity, "--", color=style.TORN, label="Continuity")
    ax.plot(curve.k, curve.neighbors_kept, "-.", color=style.BLUE, label="Share of neighbours kept")
    ax.set(xscale="log", ylim=(0, 1.02))
    ax.xaxis.set_major_locator(_round_ticks())
    ax.xaxis.set_major_formatter(_WHOLE)
    ax.minorticks_off()
    ax.margins(x=0)
    ax.grid(alpha=0.25)
    return style.add_chart_legend(ax, loc="best")
