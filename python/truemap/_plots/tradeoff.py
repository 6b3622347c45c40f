"""Maps as points on the plane of the two faults."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from truemap._arrays import Floats
from truemap._plots import style
from truemap._scores import Scores

_OTHER_MARKERS = "sD^vPX"
_SCORES = {
    "trustworthiness": "Trustworthiness (higher: fewer false neighbours)",
    "continuity": "Continuity (higher: fewer tears)",
}
_STRESSES = {"false_neighbor_stress": "False-neighbour stress", "tear_stress": "Tear stress"}


class Entry(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def method(self) -> str: ...
    @property
    def tradeoff(self) -> float | None: ...
    @property
    def diagnosis(self) -> Scores: ...


def _places(entries: Sequence[Entry], stress: bool) -> Floats:
    names = _STRESSES if stress else _SCORES
    return np.array([[getattr(entry.diagnosis, name) for entry in entries] for name in names])


def _plane(entries: Sequence[Entry], stress: bool, ax: Axes | None) -> Axes:
    first = entries[0].diagnosis
    setting = f"σ = {first.sigma:.3g}" if stress else f"k = {first.k}"
    title = f"False neighbours against tears, {setting}{', estimated' if first.estimated else ''}"
    ax = style.chart(ax, title, *(_STRESSES if stress else _SCORES).values())
    for values, set_scale in zip(
        _places(entries, stress), (ax.set_xscale, ax.set_yscale), strict=True
    ):
        if stress and 0 < 30 * values.min() < values.max():
            set_scale("log")
    ax.margins(0.12)
    ax.grid(alpha=0.25)
    return ax


def sweep(entries: Sequence[Entry], suggested: Entry, stress: bool, ax: Axes | None) -> Axes:
    ax = _plane(entries, stress, ax)
    curve = [entry for entry in entries if entry.tradeoff is not None]
    ax.plot(*_places(curve, stress), "o-", color=style.BLUE, ms=3.5, lw=1.2, label=curve[0].method)
    for end in (curve[0], curve[-1]):
        ax.annotate(
            f"λ = {end.tradeoff:g}",
            tuple(_places([end], stress)[:, 0]),
            xytext=(6, 5),
            textcoords="offset points",
            fontsize="small",
            color=style.BLUE,
            path_effects=style.HALO,
        )
    chosen = f"suggested, λ = {suggested.tradeoff:.3g}"
    ax.plot(
        *_places([suggested], stress),
        "*",
        color=style.ORANGE,
        ms=13,
        mec="white",
        label=chosen,
    )
    for number, other in enumerate(entries[len(curve) :]):
        marker = _OTHER_MARKERS[number % len(_OTHER_MARKERS)]
        ax.plot(
            *_places([other], stress), marker, color=style.INK, mfc="none", ms=6, label=other.name
        )
    return style.add_chart_legend(ax, loc="best")


def comparison(entries: Sequence[Entry], stress: bool, ax: Axes | None) -> Axes:
    ax = _plane(entries, stress, ax)
    for place, entry in enumerate(entries):
        marker = _OTHER_MARKERS[place % len(_OTHER_MARKERS)]
        color = colormaps["tab10"](place % 10)
        label = f"{place + 1}. {entry.name}"
        ax.plot(*_places([entry], stress), marker, color=color, mec="white", ms=7, label=label)
    return style.add_chart_legend(ax, loc="center left", bbox_to_anchor=(1, 0.5))
