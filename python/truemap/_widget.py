"""A report in a notebook, with a selection that Python shares."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from truemap._arrays import is_pandas
from truemap._matching import in_order
from truemap._scores import Finding

try:
    import anywidget
    import traitlets
except ImportError as error:
    raise ImportError(
        "the widget needs anywidget: install it, or truemap's extra named widget"
    ) from error

# As bytes, since a million positions in JSON come near Jupyter's limit for a message.
_POSITION = np.dtype("<u4")


class _Positions(traitlets.TraitType[list[int], Any]):
    def make_dynamic_default(self) -> list[int]:
        return []

    def validate(self, widget: ReportWidget, chosen: Any) -> list[int]:
        if isinstance(chosen, Finding):
            chosen = chosen.rows
        if is_pandas(chosen) and np.asarray(chosen).dtype == bool:
            chosen = in_order(widget._index, chosen, "the mask")
        rows = np.asarray(list(chosen) if isinstance(chosen, set | frozenset) else chosen)
        if chosen is None or rows.shape == (0,):
            return []
        if rows.ndim != 1 or rows.dtype.kind not in "biu":
            raise TypeError("selection must be a list of row positions, a mask or a finding")
        count = widget._row_count
        if rows.dtype == bool:
            if len(rows) != count:
                raise ValueError(f"the mask has {len(rows)} rows, but the data has {count}")
            rows = np.flatnonzero(rows)
        for row in rows[(rows < -count) | (rows >= count)][:1]:
            raise ValueError(f"there is no point {row} among {count} rows")
        positions: list[int] = np.unique(rows.astype(np.int64) % count).tolist()
        return positions


class ReportWidget(anywidget.AnyWidget):
    """The page of `truemap.report`. Its `selection` is a rising list of row positions.

    Assign positions, a mask or a finding to it, and `observe` it as any trait.
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _page = traitlets.Bytes().tag(sync=True)
    height = traitlets.Int(min=1).tag(sync=True)
    selection = _Positions().tag(
        sync=True,
        to_json=lambda rows, _: np.array(rows, _POSITION).tobytes(),
        from_json=lambda packed, _: np.frombuffer(packed, _POSITION).tolist(),
    )

    def __init__(self, html: str, row_count: int, height: int, index: Any = None) -> None:
        self._index = index
        self._row_count = row_count
        super().__init__(_page=html.encode(), height=height)

    def __repr__(self) -> str:
        return f"ReportWidget({len(self.selection):,} of {self._row_count:,} rows selected)"
