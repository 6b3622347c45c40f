"""Turns what users hold into the arrays that the extension reads, without changing it."""

from __future__ import annotations

import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# An array of any layout and real dtype, nested lists, a data frame, a column of vectors or a SciPy
# sparse matrix.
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


def _is_one_of(table: Table, library: str, *classes: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(table, tuple(getattr(module, c) for c in classes))


def is_partitioned(table: Table) -> bool:
    is_array = _is_one_of(table, "dask.array", "Array") and table.ndim == 2
    return is_array or _is_one_of(table, "dask.dataframe", "DataFrame")


def counts_by_partition(index: Any) -> bool:
    """Whether each partition of a Dask DataFrame only counted its own rows from 0."""
    return bool(index.name is None and index.dtype.kind == "i" and index.has_duplicates)


def in_memory(table: Table) -> Table:
    """Computes a lazy frame, and makes pandas of what can name its rows. All else is as it was."""
    if _is_one_of(table, "dask.dataframe", "DataFrame", "Series"):
        frame = table.compute()
        return frame.reset_index(drop=True) if counts_by_partition(frame.index) else frame
    if _is_one_of(table, "polars", "LazyFrame"):
        return table.collect()
    if _is_one_of(table, "xarray", "DataArray") and table.ndim in (1, 2):
        return table.to_pandas()
    if _is_one_of(table, "pyarrow", "Table", "RecordBatch", "Array", "ChunkedArray"):
        return table.to_pandas() if find_spec("pandas") else table
    return table


def columns_of(table: Table) -> list[Any]:
    """The keys of a frame's columns, and none for anything else."""
    # Arrow's `columns` are the data.
    is_arrow = _is_one_of(table, "pyarrow", "Table", "RecordBatch")
    return list(table.column_names if is_arrow else getattr(table, "columns", ()))


def column_names(table: Table) -> list[str]:
    """A name for each column of `as_rows(table)`, or none."""
    return [] if _is_frame_of_vectors(table) else [str(name) for name in columns_of(table)]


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
    table = in_memory(table)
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
    array = _numbers(table.toarray() if is_sparse(table) else in_memory(table), "the map")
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
    keys = columns_of(table)
    if _is_frame_of_vectors(table):
        return _numbers(table[keys[0]], what)
    if keys and not is_pandas(table):
        # As a whole, polars would turn dates into numbers.
        return np.column_stack([_column(key, np.asarray(table[key])) for key in keys])
    array = np.asarray(table)
    if _holds_vectors(array):
        array = _stacked(array, what)
    elif array.dtype == object and is_pandas(table):
        frame = table.to_frame() if table.ndim == 1 else table
        return np.column_stack(
            [_column(key, cells.to_numpy(object, na_value=np.nan)) for key, cells in frame.items()]
        )
    if array.dtype == object and array.ndim > 0:
        array = array.astype(np.float64)
    _require_real(array.dtype, what)
    return np.where(table.mask, np.nan, array) if np.ma.is_masked(table) else array


def _holds_vectors(cells: NDArray[Any]) -> bool:
    is_column = cells.dtype == object and cells.ndim == 1
    return is_column and any(isinstance(cell, list | tuple | np.ndarray) for cell in cells)


def _is_frame_of_vectors(table: Table) -> bool:
    keys = columns_of(table)
    if len(keys) != 1:
        return False
    cells = np.asarray(table[keys[0]])
    return cells.ndim == 2 or _holds_vectors(cells)


def _stacked(vectors: NDArray[Any], what: str) -> NDArray[Any]:
    for position, vector in enumerate(vectors):
        if np.ndim(vector) == 0:
            raise ValueError(f"{what} has no vector at position {position}, but {vector!r}")
        if np.shape(vector) != np.shape(vectors[0]):
            raise ValueError(
                f"the vectors of {what} must be of one length, and the first has "
                f"{np.size(vectors[0])} values, but that at position {position} {np.size(vector)}"
            )
    return np.stack(list(vectors))


def _column(name: object, cells: NDArray[Any]) -> NDArray[Any]:
    if cells.ndim > 1 or _holds_vectors(cells):
        raise ValueError(f"column {name!r} holds vectors: pass it alone, or drop it")
    if cells.dtype.kind in "biuf":
        return cells
    if cells.dtype == object:
        with suppress(TypeError, ValueError):
            return cells.astype(np.float64)
    raise ValueError(f"column {name!r} holds other things than numbers: drop it")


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
