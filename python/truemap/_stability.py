"""How much of a map is owed to chance."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from truemap import _core
from truemap._arrays import Floats, Table
from truemap._run import running, warn

if TYPE_CHECKING:
    from distributed import Client

    from truemap._map_estimator import MapEstimator


@dataclass(frozen=True, eq=False)
class Stability:
    """What `stability` finds. Print it for a summary in plain words."""

    points: Floats
    """For each point, the share of its k map neighbours that two runs agree on: an estimate."""
    mean: float
    k: int
    summary: str

    def __str__(self) -> str:
        return self.summary


def stability(
    estimator: MapEstimator,
    X: Table,
    runs: int = _core.DEFAULT_STABILITY_RUNS,
    *,
    k: int | None = None,
    neighbor_graph: Table = None,
    client: Client | None = None,
) -> Stability:
    """Map `X` again and again from random starts, and see which points keep their neighbours.

    Parameters
    ----------
    estimator : MapEstimator
        The method, its options, its seed and its threads. It is not changed, and need not be
        fitted. A method that takes no start is run with other seeds alone.
    runs : int, default=5
        From 2 to 100.
    k : int, optional
        As for `check`.
    neighbor_graph : array-like or sparse matrix, optional
        As for `MapEstimator.fit`.
    client : distributed.Client, optional
        Spread the runs over this Dask cluster. The result is the same.
    """
    if isinstance(estimator, type):
        raise TypeError(f"stability takes an estimator, not a class: write {estimator.__name__}()")
    if not hasattr(estimator, "_prepare"):
        raise TypeError(f"stability takes a truemap estimator, not {type(estimator).__name__}")
    with running(estimator.random_state, estimator.n_jobs, estimator.verbose) as run:
        dataset, map_options = estimator._prepare(X, neighbor_graph, run)
        data = dataset.prepared(run)
        options = {"map": map_options, "runs": runs, "k": k}
        if client is None:
            record = _core.stability(data, options, run)
        else:
            from truemap import _cluster

            record = _cluster.stability(client, dataset, options, run)
    warn(data.notes)
    return Stability(**record)
