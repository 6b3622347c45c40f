"""The table or the texts that rows are explained by."""

from __future__ import annotations

import numpy as np

from truemap._arrays import Table, as_rows, column_names, in_memory, is_sparse
from truemap._dataset import Dataset
from truemap._run import Record


def is_text(features: Table) -> bool:
    if is_sparse(features) or hasattr(features, "obsm"):
        return False
    features = in_memory(features)
    # NumPy would copy a list of texts at the width of the longest.
    is_column = isinstance(features, list | tuple) or len(getattr(features, "shape", ())) == 1
    return is_column and any(isinstance(cell, str) for cell in features)


def features_of(dataset: Dataset, table: Table) -> Record | None:
    """The library's `Features`. None takes the data's own columns."""
    if table is None:
        return dataset.own_features()
    if not hasattr(table, "obsm"):
        table = dataset.in_order(in_memory(table), "features")
        return {"values": as_rows(table), "names": column_names(table)}
    import pandas as pd

    positions = pd.Series(np.arange(table.n_obs, dtype=np.uint32), table.obs_names)
    values = table.X[:] if table.isbacked else table.X
    sliceable = values.tocsr() if is_sparse(values) else values
    return {
        "values": as_rows(values),
        "names": [str(name) for name in table.var_names],
        "rows": dataset.in_order(positions, "features", sliceable).to_numpy(),
    }


def require_rows(dataset: Dataset, features: Table) -> None:
    if features is None:
        return
    features = in_memory(features)
    rows = features.shape[0] if hasattr(features, "shape") else len(features)
    if rows != len(dataset):
        raise ValueError(f"features has {rows} rows, but the data has {len(dataset)}")


def as_table(columns: Record) -> Record:
    return {
        name: np.array(cells, object) if isinstance(cells, list) else cells
        for name, cells in columns.items()
    }
