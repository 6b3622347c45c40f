"""Turns what users hold into the arrays that the extension reads, without changing it."""

from __future__ import annotations

import sys
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# An array of any layout and real dtype, nested lists, a DataFrame or a SciPy sparse matrix.
Table: TypeAlias = Any
Floats: TypeAlias = NDArray[np.float64]


class SparseRows(NamedTuple):
    row_starts: NDArray[np.int64]
    columns: NDArray[np.int32]
    values: Floats
    shape: tuple[int, int]


Rows: TypeAlias = NDArray[np.floating[Any]] | SparseRows


# Whoever holds one of these has imported its library, which saves importing it to ask.
def is_pandas(table: Table) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(table, pandas.DataFrame | pandas.Series)


def is_sparse(table: Table) -> bool:
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and bool(sparse.issparse(table))


def is_missing(cell: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return cell is None or (pandas is not None and cell is pandas.NA) or bool(cell != cell)


def own_index(table: Table) -> Any:
    """The index of a pandas object, or None where there is none or it only counts the rows."""
    if not is_pandas(table) or table.index.equals(sys.modules["pandas"].RangeIndex(len(table))):
        return None
    return table.index


def as_rows(table: Table) -> Rows:
    """The data. A C-ordered float32 or float64 array is used as it is."""
    if hasattr(table, "obsm"):
        raise TypeError("for an AnnData, use truemap.tl, or pass one of its arrays")
    if _is_sparse_frame(table):
        table = table.sparse.to_coo()
    if is_sparse(table):
        return _sparse_rows(table)
    array = _numbers(table, "the data")
    _require_table(array, "the data")
    narrow = array.dtype.kind == "f" and array.dtype.itemsize <= np.float32().itemsize
    return np.require(array, np.float32 if narrow else np.float64, ["C", "A"])


def as_map(table: Table) -> Floats:
    """A copy of a map, which results can keep. A flat array is a map of one dimension."""
    array = _numbers(table.toarray() if is_sparse(table) else table, "the map")
    if array.ndim == 1:
        array = array[:, np.newaxis]
    _require_table(array, "the map")
    return np.array(array, np.float64, order="C")


def _is_sparse_frame(table: Table) -> bool:
    return (
        is_pandas(table)
        and table.ndim == 2
        and hasattr(table, "sparse")
        and table.size > 0
        and all(dtype.fill_value == 0 for dtype in table.dtypes)
    )


def _sparse_rows(table: Table) -> SparseRows:
    _require_table(table, "the data")
    _require_real(table.dtype, "the data")
    if table.shape[1] > np.iinfo(np.int32).max:
        raise ValueError(f"the data has {table.shape[1]} columns, and the limit is 2^31 - 1")
    rows = table.tocsr(copy=True).astype(np.float64, copy=False)
    rows.check_format()
    rows.sum_duplicates()
    columns = np.ascontiguousarray(rows.indices, np.int32)
    return SparseRows(rows.indptr.astype(np.int64), columns, rows.data, rows.shape)


def _numbers(table: Table, what: str) -> NDArray[Any]:
    array = np.asarray(table)
    if array.dtype == object and is_pandas(table):
        frame = table.to_frame() if table.ndim == 1 else table
        return np.column_stack([_column(name, column) for name, column in frame.items()])
    if array.dtype == object and array.ndim > 0:
        array = array.astype(np.float64)
    _require_real(array.dtype, what)
    return np.where(table.mask, np.nan, array) if np.ma.is_masked(table) else array


def _column(name: object, column: Table) -> Floats:
    try:
        cells: NDArray[Any] = column.to_numpy(dtype=object, na_value=np.nan)
        return cells.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"column {name!r} holds other things than numbers: drop it") from error


def _require_real(dtype: np.dtype[Any], what: str) -> None:
    if dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {what} must hold real numbers")
    if dtype.kind not in "biuf":
        raise TypeError(f"{what} must be a table of numbers, not of dtype {dtype}")


def _require_table(array: Table, what: str) -> None:
    if array.ndim != 2:
        raise ValueError(
            f"{what} must have rows and columns, not the shape {array.shape}. "
            "Reshape your data with reshape(-1, 1) if it is a single column"
        )
