"""AnnData files. Only the array that is asked for is read, as X may be far larger than the rest."""

import gzip
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

import h5py
import numpy as np
from numpy.typing import NDArray

from truemap import _core
from truemap._readers._content import (
    LONG_NUMBER,
    Column,
    Content,
    Refusal,
    choose,
    require_real,
    require_room,
)

Columns = dict[str, NDArray[Any]]


def read(path: str, part: str) -> Content:
    with opened(path) as file:
        parts = parts_of(file)
        name = choose([*parts, "obs"], short_name(part) or "X", "array")
        content: Content = {"columns": _obs_columns(file), "part": name}
        if name == "obs":
            return content
        content["array"] = array_of(parts[name])
        content["array_columns"] = column_names(file, name)
        if not part and (others := [other for other in parts if other != "X"]):
            content["notes"] = [f"This is X; FILE:NAME chooses another of {', '.join(others)}."]
        return content


def _obs_columns(file: h5py.File) -> list[Column]:
    ids, obs = frame_of(file, "obs")
    # AnnData has called an index without a name both of these.
    name = str(file["obs"].attrs.get("_index", ""))
    name = "" if name in ("_index", "index") else name
    index: Column = {"name": name, "is_index": True, "texts": _texts(ids)}
    return [index, *(_typed(key, cells) for key, cells in obs.items() if key != name)]


def _typed(name: str, cells: NDArray[Any]) -> Column:
    """Categories come as objects, so they are labels even where numbers name them."""
    column: Column = {"name": name, "is_text": cells.dtype.kind not in "iuf"}
    if cells.dtype.kind in "biuf":
        column["numbers"] = _floats(cells)
    is_long = cells.dtype.kind in "iu" and (np.abs(column["numbers"]) >= LONG_NUMBER).any()
    if column["is_text"] or is_long:
        column["texts"] = _texts(cells)
    return column


def _texts(cells: NDArray[Any]) -> list[str]:
    return ["" if cell is None else str(cell) for cell in cells.tolist()]


def _floats(cells: NDArray[Any]) -> NDArray[Any]:
    numbers: NDArray[Any] = np.ma.filled(cells.astype(float), np.nan)
    return numbers


@contextmanager
def opened(path: str) -> Iterator[h5py.File]:
    with ExitStack() as stack:
        source: str | IO[bytes] = path
        if not h5py.is_hdf5(path) and _is_gzip(path):
            # HDF5 jumps back and forth, and gzip would start anew at each jump back.
            source = stack.enter_context(tempfile.TemporaryFile())
            _unpack(path, source)
        file = stack.enter_context(h5py.File(source, "r"))
        if "obs" not in file:
            raise Refusal("this HDF5 file is no AnnData file, as it has no obs")
        yield file


def _is_gzip(path: str) -> bool:
    with open(path, "rb") as file:
        return file.read(2) == b"\x1f\x8b"


def _unpack(path: str, into: IO[bytes]) -> None:
    packed = os.path.getsize(path)
    with gzip.open(path) as file:
        while block := file.read(1 << 22):
            into.write(block)
            try:
                _core.require_unpacked_size(into.tell(), packed)
            except ValueError as error:
                raise Refusal(str(error)) from error


def column_names(file: h5py.File, part: str) -> list[str]:
    """The genes of a part that has any."""
    frames = {"X": "var", "raw/X": "raw/var", "raw.X": "raw.var"}
    frame = frames.get("X" if part.startswith("layers/") else part)
    return list(map(str, frame_of(file, frame)[0])) if frame and frame in file else []


def short_name(part: str) -> str:
    return part.removeprefix("obsm/")


def parts_of(file: h5py.File) -> dict[str, Any]:
    parts = {name: file[name] for name in ("X", "raw/X", "raw.X") if name in file}
    for group in ("obsm", "layers", "obsp"):
        parts |= members_of(file, group)
    # Before AnnData 0.7, the graph was in uns.
    if (graph := file.get("uns/neighbors/distances")) is not None:
        parts.setdefault("obsp/distances", graph)
    return parts


def members_of(file: h5py.File, group: str) -> dict[str, Any]:
    node = file.get(group, {})
    # Before AnnData 0.7, obsm and varm were one array each, with a field for each key.
    is_old = isinstance(node, h5py.Dataset)
    keys = node.dtype.names if is_old else node
    return {short_name(f"{group}/{key}"): (node, key) if is_old else node[key] for key in keys}


def width_of(node: Any) -> int:
    """The columns of `array_of(node)`, which is not read."""
    if isinstance(node, tuple):
        shape = (0, *node[0].dtype[node[1]].shape)
    elif isinstance(node, h5py.Dataset):
        shape = node.shape or ()
    else:
        shape = _sparse_shape(node) or (0, len(node.attrs.get("column-order", ())))
    return int(shape[1]) if len(shape) > 1 else 1


def _sparse_shape(node: h5py.Group) -> tuple[int, ...]:
    return tuple(node.attrs.get("shape", node.attrs.get("h5sparse_shape", ())))


def whole(node: h5py.Dataset) -> NDArray[Any]:
    require_room(node.shape)
    is_text = h5py.check_string_dtype(node.dtype) is not None
    return np.asarray((node.asstr("utf-8") if is_text else node)[()])


def array_of(node: Any) -> Any:
    if isinstance(node, tuple):
        array = whole(node[0])[node[1]]
    elif isinstance(node, h5py.Dataset):
        array = whole(node)
    elif "indptr" in node:
        from scipy import sparse

        form = node.attrs.get("encoding-type", node.attrs.get("h5sparse_format"))
        shape = _sparse_shape(node)
        pieces = tuple(whole(node[key]) for key in ("data", "indices", "indptr"))
        array = (sparse.csc_array if "csc" in str(form) else sparse.csr_array)(pieces, shape=shape)
        array.check_format()
    elif "column-order" in node.attrs:
        array = np.column_stack([_number_column(node[key]) for key in node.attrs["column-order"]])
    else:
        raise Refusal(f"{node.name} is no table of numbers")
    require_real(array.dtype)
    return array


def _number_column(node: Any) -> NDArray[Any]:
    """Categories are no numbers, even where numbers name them."""
    column = _column(node)
    require_real(column.dtype)
    return _floats(column) if np.ma.isMA(column) else column


def frame_of(file: h5py.File, name: str) -> tuple[NDArray[Any], Columns]:
    """The index and the other columns."""
    node = file[name]
    if isinstance(node, h5py.Dataset):
        records = whole(node)
        index, *keys = node.dtype.names
        return _decoded(records[index]), {key: _old_column(file, key, records[key]) for key in keys}
    columns = {key: _column(node[key]) for key in node.attrs["column-order"]}
    return _column(node[node.attrs["_index"]]), columns


def _decoded(values: NDArray[Any]) -> NDArray[Any]:
    if values.dtype.kind not in "SO":
        return values
    return np.array([v.decode() if isinstance(v, bytes) else v for v in values.tolist()], object)


def _named(codes: NDArray[Any], categories: NDArray[Any]) -> NDArray[Any]:
    """The code -1 is a missing value."""
    names: NDArray[Any] = np.array([*categories.tolist(), ""], object)[codes]
    return names


def _old_column(file: h5py.File, key: str, values: NDArray[Any]) -> NDArray[Any]:
    categories = file.get(f"uns/{key}_categories")
    return _decoded(values) if categories is None else _named(values, whole(categories))


def _column(node: Any) -> NDArray[Any]:
    if isinstance(node, h5py.Dataset):
        if "categories" in node.attrs:  # AnnData 0.7.
            return _named(whole(node), whole(node.file[node.attrs["categories"]]))
        return whole(node)
    if "codes" in node:
        return _named(whole(node["codes"]), _column(node["categories"]))
    nullable: NDArray[Any] = np.ma.masked_array(whole(node["values"]), whole(node["mask"]))
    return nullable
