"""The table or the texts that rows are explained by."""

from __future__ import annotations

import numpy as np

from truemap._arrays import Table, as_rows, is_sparse
from truemap._dataset import Dataset
from truemap._run import Record


def is_text(features: Table) -> bool:
    if is_sparse(features) or hasattr(features, "obsm"):
        return False
    # NumPy would copy a list of texts at the width of the longest.
    is_column = isinstance(features, list | tuple) or getattr(features, "ndim", 0) == 1
    return is_column and any(isinstance(cell, str) for cell in features)


def features_of(dataset: Dataset, table: Table) -> Record | None:
    """The library's `Features`. None takes the data's own columns."""
    if table is None:
        return dataset.own_features()
    if hasattr(table, "obsm"):
        names, rows = table.var_names, as_rows(table.X[:] if table.isbacked else table.X)
    else:
        names, rows = getattr(table, "columns", ()), as_rows(dataset.in_order(table, "features"))
    if rows.shape[0] != len(dataset):
        raise ValueError(f"features has {rows.shape[0]} rows, but the data has {len(dataset)}")
    return {"values": rows, "names": [str(name) for name in names]}


def as_table(columns: Record) -> Record:
    return {
        name: np.array(cells, object) if isinstance(cells, list) else cells
        for name, cells in columns.items()
    }
