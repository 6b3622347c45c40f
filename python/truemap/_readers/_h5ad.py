"""AnnData files. Only the array that is asked for is read, as X may be far larger than the rest."""

from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from truemap._readers._content import Content, Refusal, as_csv, choose, require_real, require_room

Columns = dict[str, NDArray[Any]]


def read(path: str, part: str) -> Content:
    with h5py.File(path, "r") as file:
        if "obs" not in file:
            raise Refusal("this HDF5 file is no AnnData file, as it has no obs")
        parts = _parts(file)
        name = choose([*parts, "obs"], _short(part) or "X", "array")
        ids, obs = _frame(file, "obs")
        content: Content = {
            "table": as_csv(
                [["", *obs], *zip(*(c.tolist() for c in [ids, *obs.values()]), strict=True)]
            ),
            "has_header": True,
            "text_columns": [key for key, column in obs.items() if column.dtype.kind not in "iuf"],
            "part": name,
        }
        if name == "obs":
            return content
        content["array"] = _array(parts[name])
        if name == "X" or name.startswith("layers/"):
            content["array_columns"] = list(map(str, _frame(file, "var")[0]))
        if not part and (others := [other for other in parts if other != "X"]):
            content["notes"] = [f"This is X; FILE:NAME chooses another of {', '.join(others)}."]
        return content


def _short(part: str) -> str:
    return part.removeprefix("obsm/")


def _parts(file: h5py.File) -> dict[str, Any]:
    parts = {name: file[name] for name in ("X", "raw/X", "raw.X") if name in file}
    for group in ("obsm", "layers", "obsp"):
        node = file.get(group, {})
        # Before AnnData 0.7, obsm was one array with a field for each key.
        is_old = isinstance(node, h5py.Dataset)
        for key in node.dtype.names if is_old else node:
            parts[_short(f"{group}/{key}")] = (node, key) if is_old else node[key]
    return parts


def _whole(node: h5py.Dataset) -> NDArray[Any]:
    require_room(node.shape)
    is_text = h5py.check_string_dtype(node.dtype) is not None
    return np.asarray((node.asstr("utf-8") if is_text else node)[()])


def _array(node: Any) -> Any:
    if isinstance(node, tuple):
        array = _whole(node[0])[node[1]]
    elif isinstance(node, h5py.Dataset):
        array = _whole(node)
    elif "indptr" in node:
        from scipy import sparse

        form = node.attrs.get("encoding-type", node.attrs.get("h5sparse_format"))
        shape = tuple(node.attrs.get("shape", node.attrs.get("h5sparse_shape")))
        pieces = tuple(_whole(node[key]) for key in ("data", "indices", "indptr"))
        array = (sparse.csc_array if "csc" in str(form) else sparse.csr_array)(pieces, shape=shape)
        array.check_format()
    else:
        array = np.column_stack([_whole(node[key]) for key in node.attrs["column-order"]])
    require_real(array.dtype)
    return array


def _frame(file: h5py.File, name: str) -> tuple[NDArray[Any], Columns]:
    """The index and the other columns."""
    node = file[name]
    if isinstance(node, h5py.Dataset):
        records = _whole(node)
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
    return _decoded(values) if categories is None else _named(values, _whole(categories))


def _column(node: Any) -> NDArray[Any]:
    if isinstance(node, h5py.Dataset):
        if "categories" in node.attrs:  # AnnData 0.7.
            return _named(_whole(node), _whole(node.file[node.attrs["categories"]]))
        return _whole(node)
    if "codes" in node:
        return _named(_whole(node["codes"]), _column(node["categories"]))
    nullable: NDArray[Any] = np.ma.masked_array(_whole(node["values"]), _whole(node["mask"]))
    return nullable
