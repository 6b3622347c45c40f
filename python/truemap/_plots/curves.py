"""Charts of scores and distances."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, LogNorm
from matplotlib.ticker import LogLocator

from truemap._diagnosis import Diagnosis, QualityCurve
from truemap._plots import style
from truemap._run import Record
from truemap._sweep import Sweep, SweepEntry

_WHOLE = "{x:,.0f}"
_OTHER_MARKERS = "sD^vPX"
_SCORES = {
    "trustworthiness": "Trustworthiness (higher: fewer false neighbours)",
    "continuity": "Continuity (higher: fewer tears)",
}
_STRESSES = {"false_neighbor_stress": "False-neighbour stress", "tear_stress": "Tear stress"}


def _round_ticks() -> LogLocator:
    return LogLocator(subs=(1, 3), numticks=10)


def _chart(ax: Axes | None, title: str, x_label: str, y_label: str) -> Axes:
    ax = style.axes(ax, (5.6, 4.4))
    style.set_title(ax, title)
    ax.set(xlabel=x_label, ylabel=y_label)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def shepard(found: Diagnosis, pairs: Record, ax: Axes | None) -> Axes:
    in_data, in_map = pairs["in_data"], pairs["in_map"]
    ax = _chart(
        ax,
        f"Rank correlation {'≈ ' if found.sampled_pairs else ''}{found.distance_spearman:.2f}, "
        f"{'a sample of' if pairs['sampled'] else 'all'} {len(in_data):,} pairs",
        "Distance in the data",
        "Distance in the map",
    )
    right, top = (room * side.max() or 1 for room, side in [(1.02, in_data), (1.1, in_map)])
    bins = int(np.clip(np.sqrt(len(in_data)) / 2, 30, 120))
    counts, *edges = np.histogram2d(in_data, in_map, bins, [(0, right), (0, top)])
    density = ax.pcolormesh(
        *edges,
        np.ma.masked_equal(counts.T, 0),
        cmap=ListedColormap(colormaps["Blues"](np.linspace(0.2, 1, 256))),
        norm=LogNorm(1, max(10, counts.max())),
        rasterized=True,
    )
    style.add_colorbar(ax, density, "Pairs", format=_WHOLE, ticks=_round_ticks()).minorticks_off()
    ax.axline(
        (0, 0),
        slope=1 / found.scale,
        color=style.ORANGE,
        linestyle="--",
        linewidth=1.2,
        label="Faithful, at the scale of near neighbours",
    )
    ax.legend(loc="upper left", frameon=False, fontsize="small")
    return ax


def quality(curve: QualityCurve, ax: Axes | None) -> Axes:
    sample = f", estimated from {curve.sampled_points:,} points" if curve.sampled_points else ""
    ax = _chart(ax, f"Quality against k{sample}", "Neighbours, k", "Score")
    ax.plot(curve.k, curve.trustworthiness, color=style.FALSE, label="Trustworthiness")
    ax.plot(curve.k, curve.continuity, "--", color=style.TORN, label="Continuity")
    ax.plot(curve.k, curve.neighbors_kept, "-.", color=style.BLUE, label="Share of neighbours kept")
    ax.set(xscale="log", ylim=(0, 1.02))
    ax.xaxis.set_major_locator(_round_ticks())
    ax.xaxis.set_major_formatter(_WHOLE)
    ax.minorticks_off()
    ax.margins(x=0)
    ax.grid(alpha=0.25)
    ax.legend(loc="best", frameon=False, fontsize="small")
    return ax


def tradeoff(sweep: Sweep, stress: bool, ax: Axes | None) -> Axes:
    scores = _STRESSES if stress else _SCORES
    first = sweep.entries[0].diagnosis
    setting = f"σ = {first.sigma:.3g}" if stress else f"k = {first.k}"
    title = f"False neighbours against tears, {setting}{', estimated' if first.estimated else ''}"
    ax = _chart(ax, title, *scores.values())

    def place(entries: list[SweepEntry]) -> Any:
        return np.array([[getattr(e.diagnosis, name) for e in entries] for name in scores])

    curve = [entry for entry in sweep.entries if entry.tradeoff is not None]
    ax.plot(*place(curve), "o-", color=style.BLUE, ms=3.5, lw=1.2, label=curve[0].method)
    for end in (curve[0], curve[-1]):
        ax.annotate(
            f"λ = {end.tradeoff:g}",
            tuple(place([end])[:, 0]),
            xytext=(6, 5),
            textcoords="offset points",
            fontsize="small",
            color=style.BLUE,
            path_effects=style.HALO,
        )
    chosen = f"suggested, λ = {sweep.suggested.tradeoff:.3g}"
    ax.plot(*place([sweep.suggested]), "*", color=style.ORANGE, ms=13, mec="white", label=chosen)
    for number, other in enumerate(sweep.entries[len(curve) :]):
        marker = _OTHER_MARKERS[number % len(_OTHER_MARKERS)]
        ax.plot(*place([other]), marker, color=style.INK, mfc="none", ms=6, label=other.name)

    for values, set_scale in zip(place(sweep.entries), (ax.set_xscale, ax.set_yscale), strict=True):
        if stress and 0 < 30 * values.min() < values.max():
            set_scale("log")
    ax.margins(0.12)
    ax.grid(alpha=0.25)
    ax.legend(loc="best", frameon=False, fontsize="small")
    return ax
