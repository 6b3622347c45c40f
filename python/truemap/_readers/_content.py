"""What the readers share."""

import math
import zipfile
from collections.abc import Sequence
from typing import Any, TypedDict

from truemap import _core

# From here on, a float does not spell a whole number out.
LONG_NUMBER = 1e15


class Column(TypedDict, total=False):
    """The members of `io::ForeignColumn`."""

    name: str
    is_text: bool
    is_index: bool
    numbers: Any
    texts: list[str]


class Content(TypedDict, total=False):
    """The members of `io::ForeignData`."""

    table: str
    array: Any
    array_columns: list[str]
    part: str
    notes: list[str]
    columns: list[Column]
    quotes_texts: bool
    has_default_index: bool


class Refusal(ValueError):
    """Its text is the whole message, after the file's name."""


def choose(names: Sequence[str], wanted: str, noun: str) -> str:
    """The part that is wanted, or the only one."""
    if wanted in names:
        return wanted
    if not wanted and len(names) == 1:
        return names[0]
    if not names:
        raise Refusal(f"it has no {noun} of numbers")
    fault = f"it has no {noun} {wanted!r}" if wanted else f"it has {len(names)} {noun}s"
    raise Refusal(
        f"{fault}; add :NAME to the file's name, with one of {', '.join(map(repr, names))}"
    )


def require_room(shape: Sequence[int]) -> None:
    """Refuses an array before it is read. It is held twice while it is handed over."""
    try:
        _core.require_memory(2.0 * 8 * math.prod(shape), f"an array of {math.prod(shape)} numbers")
    except ValueError as error:
        raise Refusal(str(error)) from error


def require_real(dtype: Any) -> None:
    if dtype.kind not in "biuf":
        raise Refusal(f"its array holds values of type {dtype}, and only real numbers are read")


def require_honest_zip(archive: zipfile.ZipFile) -> None:
    """`zipfile` never unpacks more than a member claims, so the claims can be checked first."""
    unpacked = sum(member.file_size for member in archive.infolist())
    packed = sum(member.compress_size for member in archive.infolist())
    try:
        _core.require_unpacked_size(unpacked, packed)
    except ValueError as error:
        raise Refusal(str(error)) from error
