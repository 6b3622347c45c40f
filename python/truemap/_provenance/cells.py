"""What is needed of an AnnData, whether it is an object or a file."""

from collections.abc import Mapping
from typing import Any, Protocol

from truemap._arrays import Rows, Table, as_rows

# Beyond this many variables, scanpy takes the principal components in place of X.
_MOST_VARIABLES_FOR_X = 50


class Cells(Protocol):
    @property
    def widths(self) -> Mapping[str, int]:
        """The columns of each part: "X", "raw/X", "layers/NAME" and the bare keys of obsm."""

    @property
    def uns(self) -> Mapping[str, Any]: ...

    def array(self, name: str) -> Table:
        """A part, "obsp/NAME", "varm/NAME" or "var/NAME". None where there is no such thing."""


def is_in_obsm(part: str) -> bool:
    return part != "X" and "/" not in part


def obsm_keys(cells: Cells) -> list[str]:
    return [part for part in cells.widths if is_in_obsm(part)]


def part_named(cells: Cells, name: str) -> str:
    """A key may be given without its "X_". A name that fits nothing comes back as it is."""
    return f"X_{name}" if name not in cells.widths and f"X_{name}" in cells.widths else name


def require_part(cells: Cells, name: str) -> str:
    if (part := part_named(cells, name)) in cells.widths:
        return part
    if name == "X":
        raise ValueError("there is no X: name a key of obsm with use_rep")
    if not is_in_obsm(name):
        raise ValueError(f"there is no {name!r}, but only {list(cells.widths)}")
    raise ValueError(f"obsm has neither {name!r} nor 'X_{name}'; it has {obsm_keys(cells)}")


def require_count(cells: Cells, part: str, n_pcs: int | None) -> None:
    width = cells.widths.get(part)
    if n_pcs and width and is_in_obsm(part) and not 0 < n_pcs <= width:
        raise ValueError(f"n_pcs is {n_pcs}, but {part} has {width} columns")


def default_part(cells: Cells, n_pcs: int | None = None) -> str:
    """What scanpy works on unless it is told."""
    is_wide = "X" not in cells.widths or cells.widths["X"] > _MOST_VARIABLES_FOR_X
    reduced = [key for key in ("X_pca", "pca") if key in cells.widths]
    return reduced[0] if reduced and is_wide and n_pcs != 0 else "X"


def numbers_of(cells: Cells, name: str) -> Rows | None:
    """None for what is absent or cannot be used: text, images, or too much to hold."""
    try:
        return None if (rows := cells.array(name)) is None else as_rows(rows)
    except (TypeError, ValueError):
        return None
