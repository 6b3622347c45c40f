"""NumPy's archives of arrays, and SciPy's sparse matrices, which are saved as one."""

import zipfile
from typing import Any

import numpy as np

from truemap._readers._content import (
    Content,
    choose,
    require_honest_zip,
    require_real,
    require_room,
)


def read(path: str, part: str) -> Content:
    with zipfile.ZipFile(path) as archive:
        require_honest_zip(archive)
        names = [name.removesuffix(".npy") for name in archive.namelist()]
        if {"format", "shape", "data"} <= set(names) and not part:
            from scipy.sparse import load_npz

            for name in names:
                _require_room(archive, name)
            return {"array": load_npz(path)}
        name = choose(names, part, "array")
        _require_room(archive, name)
        with archive.open(f"{name}.npy") as file:
            array: Any = np.lib.format.read_array(file, allow_pickle=False)
    if array.dtype.kind in "US" and array.ndim == 1:
        texts = array.astype(str).tolist()
        return {"columns": [{"name": name, "is_text": True, "texts": texts}], "part": name}
    require_real(array.dtype)
    content: Content = {"array": array.reshape(len(array), -1), "part": name}
    if array.ndim > 2:
        content["notes"] = [f"The array has {array.ndim} dimensions, and is flattened."]
    return content


def _require_room(archive: zipfile.ZipFile, name: str) -> None:
    npy = np.lib.format
    with archive.open(f"{name}.npy") as file:
        is_first = npy.read_magic(file) == (1, 0)
        shape, _, _ = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(file)
    require_room(shape)
