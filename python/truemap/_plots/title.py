"""A title that wraps to its axes, and makes way for the user's."""

from __future__ import annotations

from typing import Any

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox, ScaledTranslation

from truemap._plots.room import font_for, in_points, slot_of
from truemap._plots.text import PLAIN, wrapped

_GAP = 4


def set_title(ax: Axes, text: str) -> None:
    for earlier in ax.findobj(lambda artist: isinstance(artist, _Fitter)):
        earlier.remove()
    size = font_for(ax, large=True).get_size_in_points()
    ax.add_artist(_Fitter(ax, ax.set_title(text, loc="left", fontsize=size, **PLAIN)))


class _Fitter(Artist):
    """Draws nothing. It acts at each layout and drawing, as only then is the axes' width known."""

    zorder = 0

    def __init__(self, ax: Axes, title: Text) -> None:
        super().__init__()
        self._ax, self._title = ax, title
        self._whole = self._shown = title.get_text()
        # A layout passes over what is clipped to the axes.
        self.set_clip_on(False)

    def draw(self, renderer: Any) -> None:
        self._fit(renderer)

    def get_tightbbox(self, renderer: Any = None) -> Bbox:
        ax = self._ax
        # A layout can make room for a title's height, and not for its width.
        top = max(title.get_window_extent(renderer).y1 for title in self._fit(renderer))
        whole = Bbox.union([Bbox([ax.bbox.p0, (ax.bbox.x1, top)]), *self._keys(renderer)])
        # A square map does not fill its slot. Layouts take that slack for a margin, and then clip.
        return Bbox(whole.get_points() - ax.bbox.get_points() + slot_of(ax).get_points())

    def _keys(self, renderer: Any) -> list[Bbox]:
        """Where the legend and the colour bar are."""
        keys = [key for key in [self._ax.get_legend(), *self._ax.child_axes] if key]
        shown = [key for key in keys if key.get_visible() and key.get_in_layout()]
        return [box for key in shown if (box := key.get_tightbbox(renderer)) is not None]

    def _fit(self, renderer: Any) -> list[Text]:
        ax, ours = self._ax, self._title
        titles = [each for each in ax.get_children() if type(each) is Text and each not in ax.texts]
        pad = rcParams["axes.titlepad"]
        if ours.get_text() == self._shown:
            span = Bbox.union([slot_of(ax), *self._keys(renderer)])
            self._shown = wrapped(self._whole, ours.get_fontproperties(), in_points(ax, span)[0])
            ours.set_text(self._shown)
            extent = ours.get_window_extent(renderer)
            ours.set_x(min(0, (span.x1 - extent.width - ax.bbox.x0) / ax.bbox.width))
            pad = max(pad, (extent.y1 - ax.bbox.y1) * 72 / ax.figure.dpi + _GAP)
        elif not self._shown:
            return titles
        else:
            # The user's own title has taken the place of ours.
            ours.update({"parse_math": rcParams["text.parse_math"], "usetex": None, "x": 0})
            self._shown = ""
        above = ax.transAxes + ScaledTranslation(0, pad / 72, ax.figure.figure.dpi_scale_trans)
        for title in titles:
            if title is not ours:
                title.set_transform(above)
        return titles
