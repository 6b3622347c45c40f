"""A map's legend, on the side of it that leaves the map larger."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from truemap._plots.room import font_for, room_of
from truemap._plots.text import PLAIN, prefixed, shortened, width_of, wrapped

# In units of the font's size.
_HANDLE, _HANDLE_PAD, _COLUMN_GAP, _ROW_GAP, _ROW, _TITLE = 1.1, 0.4, 1.0, 0.3, 1.4, 4.5
_NARROWEST_TITLE = 10
# In characters. Names are cut to the shorter lengths only where the legend would crowd the map out.
_NAME_LENGTHS = (60, 40, 28, 20)


class Entry(NamedTuple):
    handle: Artist
    name: str
    prefix: str = ""


class Layout(NamedTuple):
    side: float
    """What is left for the map, in points."""
    beside: bool
    columns: int
    texts: list[str]
    growth: float = 0
    """What the figure's height must gain, in points."""


def lay_out(ax: Axes, entries: Sequence[Entry], can_grow: bool) -> Layout:
    """`can_grow` tells that the figure will be made as high as its map and legend need."""
    em = font_for(ax).get_size_in_points()
    width, height = room_of(ax)
    width, height = width - 2 * em, height - _TITLE * em
    has_colorbar = bool(ax.child_axes)
    best = Layout(min(width, height), False, 1, [])
    if not entries:
        return best
    for most in _NAME_LENGTHS:
        texts = _texts(entries, most)
        choices = []
        for columns, wide, high in _shapes(ax, texts):
            below = min(width, height - high) - 2 * max(0, wide - width) * len(texts)
            side = min(width - wide - em, height)
            beside = side - 2 * max(0, high - (side if can_grow else height)) * len(texts)
            # Of those that leave as much, the flattest below and the narrowest beside.
            choices.append((round(below), -high, Layout(below, False, columns, texts)))
            if not has_colorbar:
                choices.append(
                    (round(beside), -wide - height, Layout(beside, True, columns, texts))
                )
        best = max(choices, key=lambda choice: choice[:2])[2]
        if best.side >= 0.6 * min(width, height):
            return best
    return _grown(ax, entries, width) if can_grow else best


def _grown(ax: Axes, entries: Sequence[Entry], width: float) -> Layout:
    """Below a map of full width. Names are cut no further than saves height."""
    layouts = []
    for most in _NAME_LENGTHS:
        texts = _texts(entries, most)
        layouts += [
            (max(wide, width), high, Layout(width, False, columns, texts, high))
            for columns, wide, high in _shapes(ax, texts)
        ]
    return min(layouts, key=lambda layout: layout[:2])[2]


def _texts(entries: Sequence[Entry], most: int) -> list[str]:
    names = shortened([entry.name for entry in entries], most)
    return [prefixed(entry.prefix, name) for entry, name in zip(entries, names, strict=True)]


def _shapes(ax: Axes, texts: list[str]) -> list[tuple[int, float, float]]:
    """The legend's columns, width and height, for each number of columns."""
    font = font_for(ax)
    em = font.get_size_in_points()
    widths = [width_of(text, font) + (_HANDLE + _HANDLE_PAD) * em for text in texts]
    return [
        (
            columns,
            _total_width(widths, columns) + (columns - 1) * _COLUMN_GAP * em,
            (math.ceil(len(texts) / columns) + 1) * _ROW * em,
        )
        for columns in range(1, len(texts) + 1)
    ]


def add_legend(ax: Axes, entries: Sequence[Entry], title: str, can_grow: bool) -> None:
    layout, font = lay_out(ax, entries, can_grow), font_for(ax)
    if layout.growth:
        figure = ax.figure.figure
        figure.set_figheight(figure.get_figheight() + layout.growth / 72)
    width = room_of(ax)[0] - (layout.side if layout.beside else 0) - 2 * font.get_size_in_points()
    width = max(width, _NARROWEST_TITLE * font.get_size_in_points())
    legend = ax.legend(
        [entry.handle for entry in entries],
        # Set below, as matplotlib drops a label that starts with an underscore.
        ["-"] * len(entries),
        loc="center left" if layout.beside else "upper center",
        bbox_to_anchor=(1, 0.5) if layout.beside else (0.5, 0),
        ncols=layout.columns,
        frameon=False,
        prop=font,
        title=wrapped(title, font, width),
        title_fontproperties=font,
        alignment="left" if layout.beside else "center",
        borderpad=0,
        handlelength=_HANDLE,
        handleheight=_HANDLE,
        handletextpad=_HANDLE_PAD,
        columnspacing=_COLUMN_GAP,
        labelspacing=_ROW_GAP,
    )
    legend.get_title().update(PLAIN)
    for shown, text in zip(legend.get_texts(), layout.texts, strict=True):
        shown.update({"text": text, **PLAIN})


def _total_width(widths: list[float], columns: int) -> float:
    """matplotlib fills column after column, and the first ones get the entries that are over."""
    rows, over = divmod(len(widths), columns)
    starts = [column * rows + min(column, over) for column in range(columns + 1)]
    return sum(max(widths[starts[column] : starts[column + 1]]) for column in range(columns))
