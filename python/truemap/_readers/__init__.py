"""Readers for the formats that need Python libraries.

Each hands over an array, typed columns, or both, or else a sheet's cells. Column roles, missing
values and joins are left to the C++ code that every other file goes through.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from truemap._readers._content import Content, Refusal


def read(file_format: str, path: str, part: str) -> Content:
    """`file_format` is xlsx, parquet, npz or h5ad, and `part` is the NAME of FILE:NAME."""
    with _refusing(file_format):
        content: Content = import_module(f"{__name__}._{file_format}").read(path, part)
    return content


def find_space(
    path: str, part: str, maps: list[str], given: dict[str, Any]
) -> dict[str, Any] | None:
    """The space to check some maps of an h5ad file against."""
    with _refusing("h5ad"):
        from truemap._readers import _h5ad_space

        return _h5ad_space.find_space(path, part, maps, given)


@contextmanager
def _refusing(file_format: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise Refusal(
            f"{file_format} files need {error.name}: run `pip install {error.name}`"
        ) from error
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # Each library has its own many ways to meet a damaged file.
        cause = " ".join(str(error).split()) or type(error).__name__
        raise Refusal(f"it cannot be read as {file_format}: {cause}") from error
