"""Which row of a pandas object is which row of the data, by the library's rule for files."""

from __future__ import annotations

from typing import Any

import numpy as np

from truemap import _core
from truemap._arrays import Floats, Table, as_map, is_pandas
from truemap._run import Record, warn

_MOST_EVIDENCE = 50
_MOST_KEYS = 24


def match_rows(index: Any, table: Table, what: str) -> Record | None:
    """The library's `Match` for data with this index, or None where positions match."""
    # An array has no names: it may well come from the shuffled frame that the other is part of.
    if index is None or not is_pandas(table) or len(table) != len(index):
        return None
    if table.index.equals(index):
        return None
    keys = [] if table.ndim == 1 else _key_columns(table)
    own = _row_names(index, [])
    # Equal names may be spelled apart, as one instant is in two time zones.
    names = table.index
    if index.is_unique and (places := index.get_indexer(names)).min() >= 0:
        names = index[places].rename(names.name) if index.nlevels == 1 else index[places]
    match = _core.match_rows(own, _row_names(names, keys), what)
    return match if len(match["rows"]) else None


def in_order(
    index: Any, table: Table, what: str, data: _core.Data | None = None, evidence: Table = None
) -> Table:
    """With `data`, a doubt is settled by `evidence`, which has the values of `table`."""
    if (match := match_rows(index, table, what)) is None:
        return table
    if match["doubt"] and data is not None:
        match = _core.settled_match(data, _as_numbers(evidence), match)
    elif match["is_likely"]:
        warn([match["doubt"]])
    elif match["doubt"]:
        raise ValueError(match["doubt"])
    warn(match["notes"])
    return table.iloc[match["rows"]] if len(match["rows"]) else table


def _as_numbers(table: Table) -> Floats:
    """The first few columns, with a number for each label."""
    import pandas as pd

    if not is_pandas(table):
        return as_map(table[:, :_MOST_EVIDENCE])
    columns = pd.DataFrame(table).iloc[:, :_MOST_EVIDENCE].items()
    return as_map(
        np.column_stack(
            [
                c if c.dtype.kind == "f" else pd.factorize(c, sort=c.dtype.kind in "iu")[0]
                for _, c in columns
            ]
        )
    )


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


def _key_columns(frame: Table) -> list[Record]:
    keys = frame.select_dtypes(["object", "string", "category", "integer"]).iloc[:, :_MOST_KEYS]
    return [{"name": str(name), "values": list(map(str, column))} for name, column in keys.items()]


def _row_names(index: Any, keys: list[Record]) -> Record:
    return {
        "annotations": {"ids": [str(name) for name in index], "labels": keys},
        "index_name": "" if index.name is None else str(index.name),
        "holds_text": index.inferred_type == "string",
    }
