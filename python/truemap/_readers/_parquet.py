"""A table, or a column of vectors with the other columns to describe its rows."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from truemap._readers._content import Content, Refusal, choose, require_room


def read(path: str, part: str) -> Content:
    with open(path, "rb") as source:
        file = pq.ParquetFile(source)
        schema = file.schema_arrow
        vectors = [field.name for field in schema if _holds_vectors(field.type)]
        name = choose(vectors, part, "list column") if vectors or part else ""
        plain = [field.name for field in schema if _is_plain(field.type)]
        groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
        require_room([sum(g.column(i).num_values for g in groups for i in range(g.num_columns))])
        table = file.read([*plain, name] if name else plain)
    content: Content = {"part": name}
    if name:
        content["array"] = _vectors(table[name], name)
    if left_out := [other for other in schema.names if other not in plain + vectors]:
        content["notes"] = [f"Left out the nested or binary columns {', '.join(left_out)}."]
    if plain:
        content.update(_table(table.select(plain), schema.pandas_metadata or {}))
    return content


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


def _table(table: pa.Table, pandas: dict[str, list[object]]) -> Content:
    # pandas puts its index last, and may have given it any name.
    index = [name for name in table.column_names if name in pandas.get("index_columns", [])]
    names = index + [name for name in table.column_names if name not in index]
    headers = ["", *names[1:]] if len(index) == 1 else names
    columns = [table[name] for name in names]
    # Widened first, since the shortest digits of a float32 are another float64.
    wide = [c.cast(pa.float64()) if pa.types.is_floating(c.type) else c for c in columns]
    sink = pa.BufferOutputStream()
    pyarrow.csv.write_csv(pa.table(wide, names=headers), sink)
    return {
        "table": str(sink.getvalue(), "utf-8"),
        "has_header": True,
        "text_columns": [
            h for h, c in zip(headers, columns, strict=True) if not _is_number(c.type)
        ],
    }
