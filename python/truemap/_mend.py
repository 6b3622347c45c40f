"""Mending in one call."""

from __future__ import annotations

import sys

import numpy as np
from numpy.typing import NDArray

from truemap import _core
from truemap._arrays import Table
from truemap._dataset import Dataset
from truemap._run import Record, Seed, running, warn


def _score_line(name: str, found: Record) -> str:
    scores = [f"{key} {_core.score_text(found[key])}" for key in ("trustworthiness", "continuity")]
    return f"{name}{', estimated' if found['estimated'] else ''}: {', '.join(scores)}."


def mend(
    X: Table,
    Y: Table,
    *,
    tradeoff: float = _core.DEFAULT_RANK_TRADEOFF,
    neighbor_graph: Table = None,
    metric: str = _core.DEFAULT_METRIC,
    standardize: bool = False,
    pca: int | None = None,
    geodesic: bool | int = False,
    random_state: Seed = _core.DEFAULT_SEED,
    n_jobs: int | None = -1,
    verbose: bool = False,
) -> NDArray[np.float64]:
    """Move points of the map `Y` of the data `X` to where they lie less, and return the new map.

    It has the frame and the units of `Y`, and its rows are in the order of `X`.

    Parameters
    ----------
    tradeoff : float, default=0.5
        From 0 to 1. Raising it mends more tears and fewer false neighbours.
    neighbor_graph : array-like or sparse matrix, optional
        As for `MapEstimator.fit`.
    verbose : bool, default=False
        Show progress, and then the scores before and after and how far the points moved.

    The other parameters are those of `check`.
    """
    with running(random_state, n_jobs, verbose) as run:
        dataset = Dataset(X, metric, standardize, pca, geodesic, run, neighbor_graph)
        data = dataset.prepared(run)
        given = dataset.map_of(Y)
        mended = _core.mend(data, given, {"tradeoff": tradeoff}, run)
        coordinates: NDArray[np.float64] = mended["coordinates"]
        told = {"Before": given, "After": coordinates} if verbose else {}
        lines = [_score_line(name, _core.check(data, map_, {}, run)) for name, map_ in told.items()]
    warn(data.notes)
    if verbose:
        print(*lines, mended["summary"], sep="\n", file=sys.stderr)
    return coordinates
