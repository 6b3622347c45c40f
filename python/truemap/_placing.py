"""New rows on a fitted map."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from truemap import _core
from truemap._arrays import Floats, Table, as_rows, column_names, columns_of, own_index
from truemap._run import Record, running

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False)
class Placement:
    """Where new rows landed, and how well each fits there."""

    coordinates: Floats
    trustworthiness: Floats
    """Each point's own, if it alone were added to the map. 1 is no false neighbours."""
    continuity: Floats
    """Likewise. 1 is no tears."""
    remoteness: Floats
    """How far each row is from the fitted rows, 99% of which are within 1 of another."""
    nearest: NDArray[np.intp]
    """The position of the nearest fitted row."""
    k: int
    _index: Any = field(repr=False)
    familiarity: Floats
    """The share of fitted rows that are at least as remote."""
    unfamiliar: NDArray[np.bool_]
    """Where that is below 0.01, as it is for 1% of the rows that are like the fitted ones."""

    def to_frame(self, *, familiarity: bool = False) -> DataFrame:
        """A pandas DataFrame, with the new rows' index, and their `familiarity` on request."""
        import pandas as pd

        axes = _core.coordinate_names(self.coordinates.shape[1])
        columns = dict(zip(axes, self.coordinates.T, strict=True))
        for name in ("trustworthiness", "continuity", "remoteness", "nearest"):
            columns[name] = getattr(self, name)
        if familiarity:
            columns["familiarity"] = self.familiarity
        return pd.DataFrame(columns, index=self._index)


def placement_of(found: Record, index: Any) -> Placement:
    members = {**found, "nearest": found["nearest"].astype(np.intp)}
    members["unfamiliar"] = found["unfamiliar"].astype(bool)
    del members["notes"]
    return Placement(**members, _index=index)


def no_placement(axes: int) -> DataFrame:
    """The frame of no rows."""
    none = np.empty(0)
    scores = dict.fromkeys(("trustworthiness", "continuity", "remoteness", "familiarity"), none)
    found = {"coordinates": np.empty((0, axes)), "nearest": none, "unfamiliar": none}
    return placement_of(scores | found | {"k": 0, "notes": []}, None).to_frame(familiarity=True)


@dataclass(frozen=True, eq=False)
class Placer:
    """Gives rows in memory the library's `Placement`. It is all that a Dask worker needs."""

    model: _core.Model
    estimator_name: str
    features: int
    options: Record
    n_jobs: int | None
    verbose: bool

    def __call__(self, X: Table) -> Record:
        rows, names, index = as_rows(X), column_names_of(X), own_index(X)
        if not names and rows.shape[1] != self.features:
            raise ValueError(  # In scikit-learn's words.
                f"X has {rows.shape[1]} features, but {self.estimator_name} is expecting "
                f"{self.features} features as input."
            )
        row_names = [] if index is None else [str(name) for name in index]
        options = {**self.options, "column_names": names, "row_names": row_names}
        with running(_core.DEFAULT_SEED, self.n_jobs, self.verbose) as run:
            return _core.place(self.model, rows, options, run)


def column_names_of(table: Table) -> list[str]:
    """None for an array, or for a frame that only counts its columns."""
    keys = columns_of(table)
    return [] if keys == list(range(len(keys))) else column_names(table)
