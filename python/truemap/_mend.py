"""Mending in one call."""

from __future__ import annotations

import sys

import numpy as np
from numpy.typing import NDArray

from truemap import _core
from truemap._arrays import Table
from truemap._dataset import Dataset
from truemap._run import Seed, running, warn


def mend(
    X: Table,
    Y: Table,
    *,
    tradeoff: float = _core.DEFAULT_RANK_TRADEOFF,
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
    verbose : bool, default=False
        Show progress, and then how far the points moved.

    The other parameters are those of `check`.
    """
    with running(random_state, n_jobs, verbose) as run:
        dataset = Dataset(X, metric, standardize, pca, geodesic, run)
        data = dataset.prepared(run)
        mended = _core.mend(data, dataset.map_of(Y), {"tradeoff": tradeoff}, run)
    warn(data.notes)
    if verbose:
        print(mended["summary"], file=sys.stderr)
    coordinates: NDArray[np.float64] = mended["coordinates"]
    return coordinates
