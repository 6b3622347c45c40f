"""A space to check a map against, and what is known of the one that a map was made from."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from truemap import _core
from truemap._arrays import Table, is_pandas, is_sparse
from truemap._provenance.cells import Cells, default_part, is_in_obsm
from truemap._run import Record

Columns = tuple[int, ...]


@dataclass(frozen=True)
class Space:
    part: str
    columns: Columns | None
    """None is all of them."""
    options: Record
    """The metric, and those others of the library's `DataOptions` that are switched on."""

    @classmethod
    def of(cls, cells: Cells, part: str, columns: Columns | None, options: Record) -> Self:
        """In one spelling, so that equal spaces compare equal."""
        options = {"metric": _core.DEFAULT_METRIC} | options
        with suppress(ValueError):
            options["metric"] = _core.metric_name(options["metric"])
        if options.get("geodesic") is True:
            options["geodesic"] = _core.DEFAULT_GRAPH_NEIGHBORS
        are_all = columns == tuple(range(cells.widths.get(part, 0)))
        switched_on = {name: v for name, v in options.items() if v is not None and v is not False}
        return cls(part, None if are_all else columns, switched_on)

    @property
    def metric(self) -> str:
        return str(self.options["metric"])

    @property
    def has_known_metric(self) -> bool:
        try:
            _core.metric_name(self.metric)
        except ValueError:
            return False
        return True

    def width(self, cells: Cells) -> int:
        return cells.widths.get(self.part, 0) if self.columns is None else len(self.columns)

    def is_in(self, cells: Cells) -> bool:
        return max(self.columns or (0,)) < cells.widths.get(self.part, 0)

    def rows(self, cells: Cells) -> Table:
        rows = cells.array(self.part)
        if self.columns is None:
            return rows
        if is_sparse(rows):
            rows = rows.tocsr()
        return (rows.iloc if is_pandas(rows) else rows)[:, np.array(self.columns)]

    def words(self, cells: Cells) -> str:
        """Such as "the first 30 of the 50 columns of X_pca, by the cosine metric"."""
        count, width = self.width(cells), cells.widths.get(self.part)
        if width is None:
            text = self.part
        elif self.columns is None:
            text = f"all {width} columns of {self.part}"
        else:
            first = "the first " if self.columns == tuple(range(count)) else ""
            text = f"{first}{count} of the {width} columns of {self.part}"
        if self.options.get("standardize"):
            text += ", standardised"
        if components := self.options.get("pca"):
            text += f", reduced to {components} components"
        paths = " along paths" if self.options.get("geodesic") else ""
        return f"{text}, by the {self.metric} metric{paths}"


def leading(part: str, n_pcs: int | None) -> Columns | None:
    """The columns that `n_pcs` stands for. As in scanpy, it counts in obsm alone."""
    return tuple(range(n_pcs)) if n_pcs and is_in_obsm(part) else None


@dataclass(frozen=True)
class Origin:
    space: Space
    reason: str
    """Follows the space's words: "as uns['tsne'] records"."""
    is_known: bool = True
    """Or else it is only scanpy's default."""
    is_count_known: bool = True
    graph: str | None = None
    """The part whose lengths the space gives."""
    rivals: list[Space] = field(default_factory=list)
    """Other spaces that the file does not rule out."""
    guesses: list[str] = field(default_factory=list)
    """Warnings that a choice of the space settles."""
    faults: list[str] = field(default_factory=list)
    """Warnings that hold whatever is chosen."""

    def allows(self, space: Space) -> bool:
        own = self.space
        is_other_count = (space.part, space.options) == (own.part, own.options)
        is_open = not self.is_known or (is_other_count and not self.is_count_known)
        return is_open or space in [own, *self.rivals]


def unknown_origin(cells: Cells, name: str, guess: str) -> Origin:
    part = default_part(cells)
    space = Space.of(cells, "X" if part == name else part, None, {})
    has_choice = len(cells.widths.keys() - {name}) > 1
    guesses = [guess] if has_choice else []
    return Origin(space, "as is scanpy's default", is_known=False, guesses=guesses)
