"""Which row of a pandas object is which row of the data, by the library's rule for files."""

from __future__ import annotations

from typing import Any

import numpy as np

from truemap import _core
from truemap._arrays import Table, is_pandas
from truemap._run import Record, warn


def match_rows(index: Any, table: Table, what: str) -> Record | None:
    """The library's `Match` for data with this index, or None where positions match."""
    # An array has no names: it may well come from the shuffled frame that the other is part of.
    if index is None or not is_pandas(table) or len(table) != len(index):
        return None
    if table.index.equals(index):
        return None
    keys = [] if table.ndim == 1 else _text_columns(table)
    match = _core.match_rows(_row_names(index, []), _row_names(table.index, keys), what)
    return match if len(match["rows"]) else None


def in_order(index: Any, table: Table, what: str) -> Table:
    if (match := match_rows(index, table, what)) is None:
        return table
    if match["is_likely"]:
        warn([match["doubt"]])
    elif match["doubt"]:
        raise ValueError(match["doubt"])
    return table.iloc[match["rows"]]


def with_columns_as_rows(distances: Table) -> Table:
    """A frame of dissimilarities whose columns, if they name its rows, are in the rows' order."""
    if distances.shape[0] != distances.shape[1] or set(map(str, distances.index)) != set(
        map(str, distances.columns)
    ):
        return distances
    match = match_rows(distances.index, distances.T, "the columns")
    # Columns that only count may be meant by position, and the diagonal tells.
    if match is None or (match["doubt"] and not (np.diagonal(distances) > 0).any()):
        return distances
    return distances.iloc[:, match["rows"]]


def _text_columns(frame: Table) -> list[Record]:
    texts = frame.select_dtypes(["object", "string", "category"])
    return [
        {"name": str(name), "values": [cell if isinstance(cell, str) else "" for cell in column]}
        for name, column in texts.items()
    ]


def _row_names(index: Any, keys: list[Record]) -> Record:
    return {
        "annotations": {"ids": [str(name) for name in index], "labels": keys},
        "index_name": "" if index.name is None else str(index.name),
        "holds_text": index.inferred_type == "string",
    }
