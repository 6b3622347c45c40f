"""What a check finds, as plain values."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from truemap._arrays import Floats
from truemap._run import Record

Positions = NDArray[np.intp]
Pressure = Literal["pressure", "tear_pressure", "false_neighbor_pressure"]


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Neighborhood:
    """One point's surroundings. Points are given by their position, nearest first."""

    point: int
    distances: Floats
    """From this point to every point, in the data."""
    true_neighbors: Positions
    """The k nearest in the data."""
    map_neighbors: Positions
    """The k nearest in the map."""
    torn: Positions
    """The true neighbours that are not among the map's."""
    false_neighbors: Positions
    """The map's neighbours that are not true ones."""
    data_rank: dict[int, int]
    """Each of these points' rank by distance in the data, from 1."""
    map_rank: dict[int, int]


@dataclass(frozen=True, eq=False)
class QualityCurve:
    """Scores against k."""

    k: NDArray[np.int32]
    trustworthiness: Floats
    continuity: Floats
    neighbors_kept: Floats
    r_nx: Floats
    r_nx_area: float
    sampled_points: int
    """How many random points all this is estimated from, or 0 where it is exact."""


@dataclass(frozen=True, eq=False)
class Finding:
    """Something that a reader of the map should know. Print it for its sentence."""

    kind: str
    """Such as "false-gap"."""
    text: str
    subjects: list[str]
    """The groups and islands that it is about."""
    rows: Positions = field(repr=False)
    evidence: dict[str, Any] = field(repr=False)
    fault: bool = field(repr=False)
    """Whether it says that the map misleads."""
    joins: Positions = field(repr=False)
    """For a plot: pairs of rows that belong together."""
    marked: Positions = field(repr=False)
    """For a plot: a few rows of a hidden cluster."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """The fields of a `Diagnosis`. A score of the library's that is not declared here is added."""

    k: int
    sigma: float
    scale: float
    trustworthiness: float
    """1 where there are no false neighbours."""
    continuity: float
    """1 where there are no tears."""
    neighbors_kept: float
    """The share of the k true neighbours that the map keeps."""
    r_nx: float
    false_neighbor_stress: float
    tear_stress: float
    sammon_stress: float
    distance_spearman: float
    median_stretch: float
    sampled_pairs: int
    """How many random pairs the last two are estimated from, or 0 where they are exact."""
    estimated: bool
    """Whether the other scores are estimates."""
    sampled_points: int
    """If so, how many random points were scored exactly."""
    intervals: dict[str, Interval]
    points: dict[str, Floats]
    """The coordinates and the scores of each point, named as by the command's `--points`."""
    notes: list[str]
    embedding: Floats

    def to_record(self) -> Record:
        record = {name: value for name, value in vars(self).items() if name[0] != "_"}
        return record | {"intervals": {n: ends._asdict() for n, ends in self.intervals.items()}}

    def _numbers(self) -> dict[str, float | bool]:
        return {name: v for name, v in vars(self).items() if isinstance(v, float | bool)}
