"""A user's neighbour graph, in the form and the order that the library takes."""

from __future__ import annotations

from typing import Any

import numpy as np

from truemap import _core
from truemap._arrays import Rows, SparseRows, Table, as_rows, is_pandas
from truemap._matching import in_order
from truemap._run import Record


def graph_of(graph: Table, index: Any, rows: Rows, options: Record, run: Record) -> Rows:
    """`index` names the data's `rows`, or is None. `options` are the data's."""
    lists = _padded(graph)
    size = rows.shape[0]
    if not is_pandas(graph) or len(graph) != size:
        return as_rows(lists)
    import pandas as pd

    names = graph.index
    positions = in_order(index, pd.Series(np.arange(size), names), "neighbor_graph").to_numpy()
    order: Record = {"rows": positions.astype(np.uint32)}
    if names.is_unique and graph.shape[1:] == (size,) and names.isin(graph.columns).all():
        order["columns"] = graph.columns.get_indexer(names[positions]).astype(np.uint32)
    elif names.dtype.kind in "iu":
        order["ids"] = names[positions].to_numpy(np.float64)
    elif names.is_unique and any(isinstance(cell, str) for cell in np.asarray(lists).flat):
        lists, order["columns"] = _positions_of(np.asarray(lists), names), order["rows"]
    links = _core.graph_in_order(as_rows(lists), order, rows, options, run)
    return SparseRows(links["row_starts"], links["columns"], links["values"], (size, size))


def _padded(graph: Table) -> Table:
    """Lists of any lengths, as `radius_neighbors` gives them, are filled up with -1."""
    is_column = isinstance(graph, list | tuple) or getattr(graph, "ndim", 0) == 1
    if not is_column or not all(np.ndim(row) == 1 for row in graph):
        return graph
    lists = np.full((len(graph), max(map(len, graph), default=0)), -1, object)
    for padded, row in zip(lists, graph, strict=True):
        padded[: len(row)] = list(row)
    return lists


def _positions_of(lists: Table, names: Any) -> Table:
    positions = names.get_indexer(lists.ravel())
    for cell in lists.ravel()[positions < 0]:
        if isinstance(cell, str):
            raise ValueError(f"neighbor_graph lists {cell!r}, which is not in its index")
    return positions.reshape(lists.shape)
