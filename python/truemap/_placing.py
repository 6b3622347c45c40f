"""New rows on a fitted map."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from truemap import _core
from truemap._arrays import Floats, Table, column_names, columns_of
from truemap._run import Record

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


def column_names_of(table: Table) -> list[str]:
    """None for an array, or for a frame that only counts its columns."""
    keys = columns_of(table)
    return [] if keys == list(range(len(keys))) else column_names(table)
