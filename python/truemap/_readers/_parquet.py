"""A table, or a column of vectors with the other columns to describe its rows."""

import os
import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from truemap._readers._content import LONG_NUMBER, Column, Content, Refusal, choose, require_room


def read(path: str, part: str) -> Content:
    files = _open(path)
    schema = files.schema
    vectors = [field.name for field in schema if _holds_vectors(field.type)]
    name = choose(vectors, part, "list column") if vectors or part else ""
    plain = [field.name for field in schema if _is_plain(field.type)]
    require_room([sum(_count_values(file.metadata) for file in files.get_fragments())])
    table = files.to_table([*plain, name] if name else plain)
    content: Content = {"part": name}
    if name:
        content["array"] = _vectors(table[name], name)
    if left_out := [other for other in schema.names if other not in plain + vectors]:
        content["notes"] = [f"Left out the nested or binary columns {', '.join(left_out)}."]
    index = _range_index(files)
    content["has_default_index"] = index is None
    content["columns"] = (index or []) + _columns(table, plain, schema.pandas_metadata or {})
    if any(ds.get_partition_keys(file.partition_expression) for file in files.get_fragments()):
        note = (
            "Its rows come partition by partition, which may not be the order they were saved in."
        )
        content["notes"] = [*content.get("notes", []), note]
    return content


def _open(path: str) -> ds.Dataset:
    """A folder's parts come in the order of their numbers, which puts part.10 after part.9."""
    if not os.path.isdir(path):
        return ds.dataset(os.path.abspath(path))
    folder = os.path.abspath(path)
    parts = sorted(
        ds.dataset(folder).files,
        key=lambda file: re.sub(r"\d+", lambda number: number[0].zfill(20), file),
    )
    by_folder = ds.HivePartitioning.discover(infer_dictionary=True)
    return ds.dataset(parts, partitioning=by_folder, partition_base_dir=folder)


def _count_values(metadata: Any) -> int:
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    return sum(group.column(i).num_values for group in groups for i in range(group.num_columns))


def _is_number(kind: pa.DataType) -> bool:
    return bool(
        pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)
    )


def _is_plain(kind: pa.DataType) -> bool:
    binary = (pa.types.is_binary, pa.types.is_large_binary, pa.types.is_fixed_size_binary)
    is_extension = isinstance(kind, pa.BaseExtensionType)
    return not (pa.types.is_nested(kind) or is_extension or any(test(kind) for test in binary))


def _holds_vectors(kind: pa.DataType) -> bool:
    lists = (pa.types.is_list, pa.types.is_large_list, pa.types.is_fixed_size_list)
    return any(test(kind) for test in lists) and _is_number(kind.value_type)


def _vectors(column: pa.ChunkedArray, name: str) -> object:
    """A null vector becomes a row of missing values."""
    lengths = pc.list_value_length(column).fill_null(-1).to_numpy()
    is_there = lengths >= 0
    if not is_there.any():
        raise Refusal(f"column {name!r} holds no vector")
    width = lengths[is_there][0]
    if (wrong := np.flatnonzero(is_there & (lengths != width))).size:
        raise Refusal(
            f"row {wrong[0] + 1}, column {name!r}: "
            f"the vector has {lengths[wrong[0]]} numbers, but the first has {width}"
        )
    values = pc.list_flatten(column)
    if not pa.types.is_floating(values.type):
        values = values.cast(pa.float64(), safe=False)
    rows = values.to_numpy().reshape(-1, width)
    if is_there.all():
        return rows
    array = np.full((len(column), width), np.nan, rows.dtype)
    array[is_there] = rows
    return array


def _columns(table: pa.Table, names: list[str], pandas: dict[str, list[Any]]) -> list[Column]:
    """pandas puts its index last, and only its metadata tells a category of numbers."""
    index = [name for name in names if name in pandas.get("index_columns", [])]
    notes = {note["field_name"]: note for note in pandas.get("columns", [])}
    categories = [
        name
        for name, note in notes.items()
        if note["pandas_type"] == "categorical" or note["numpy_type"].startswith("period")
    ]
    columns = [
        _column(name, table[name], name in categories or (name in index and len(index) > 1))
        for name in index + [name for name in names if name not in index]
    ]
    if len(index) == 1:
        columns[0]["is_index"] = True
        columns[0]["name"] = "" if index[0].startswith("__") else index[0]
    return columns


def _range_index(files: ds.Dataset) -> list[Column] | None:
    """A RangeIndex is in each part's metadata alone. None stands for the default one."""
    ranges, name = [], None
    for file in files.get_fragments():
        stored = (file.physical_schema.pandas_metadata or {}).get("index_columns", [])
        if len(stored) != 1 or not isinstance(index := stored[0], dict):
            return []
        ranges.append(range(index["start"], index["stop"], index["step"]))
        name = index["name"]
        # Partitioning, or another program that takes rows out, leaves the metadata stale.
        if len(ranges[-1]) != file.metadata.num_rows:
            return []
    numbers = [number for each in ranges for number in each]
    if name is None and numbers == list(range(len(numbers))):
        return None
    if len(set(numbers)) < len(numbers):
        return []
    return [{"name": str(name or ""), "is_index": True, "texts": list(map(str, numbers))}]


def _column(name: str, cells: pa.ChunkedArray, is_category: bool) -> Column:
    if _is_number(cells.type) and not is_category:
        column: Column = {"name": name, "numbers": cells.cast(pa.float64(), safe=False).to_numpy()}
        if pa.types.is_integer(cells.type) and (np.abs(column["numbers"]) >= LONG_NUMBER).any():
            column["texts"] = _texts(cells)
        return column
    column = {"name": name, "is_text": not pa.types.is_null(cells.type), "texts": _texts(cells)}
    if pa.types.is_boolean(cells.type):
        column["numbers"] = cells.cast(pa.float64()).to_numpy()
    return column


def _texts(cells: pa.ChunkedArray) -> list[str]:
    return list(cells.cast(pa.large_string()).fill_null("").to_pylist())
