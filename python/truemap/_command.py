"""The `truemap` command: the C++ one, with readers for the formats that need Python libraries."""

import os
import sys
from typing import Any

from truemap import _core


def _read(file_format: str, path: bytes, part: bytes) -> dict[str, Any]:
    """`_readers.read` gives a dict of the members of `io::ForeignData`, and may leave any out.

    Its `array` is a NumPy or SciPy one. An exception's text becomes the command's message.
    """
    from truemap import _readers
    from truemap._arrays import as_rows

    content: dict[str, Any] = dict(_readers.read(file_format, os.fsdecode(path), os.fsdecode(part)))
    if (array := content.get("array")) is not None:
        content["array"] = as_rows(array.reshape(-1, 1) if array.ndim == 1 else array)
    return content


def _find_space(
    path: bytes, part: bytes, maps: list[bytes], given: dict[str, Any]
) -> dict[str, Any] | None:
    from truemap import _readers

    names = [os.fsdecode(name) for name in maps]
    return _readers.find_space(os.fsdecode(path), os.fsdecode(part), names, given)


def main() -> int:
    arguments = [os.fsencode(argument) for argument in sys.argv[1:]]
    return _core.run_command(arguments, _read, _find_space)
