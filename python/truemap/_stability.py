"""How much of a map is owed to chance."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from truemap import _core
from truemap._arrays import Floats, Table, as_map, in_memory
from truemap._run import Record, running, warn

if TYPE_CHECKING:
    from distributed import Client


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
    estimator: Any,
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
    estimator : MapEstimator, scikit-learn estimator or Pipeline
        The method, its options, its seed and its threads. It is not changed, and need not be
        fitted. A method that takes no start is run with other seeds alone. One from another
        library gets a new `random_state` for each run, and `init="random"` if it has an `init`.
        A pipeline's earlier steps are fitted once.
    runs : int, default=5
        From 2 to 100.
    k : int, optional
        As for `check`.
    neighbor_graph : array-like or sparse matrix, optional
        As for `MapEstimator.fit`.
    client : distributed.Client, optional
        Spread the runs over this Dask cluster. The result is the same.
    """
    # A report needs `Stability`, and should not wait for scikit-learn.
    from sklearn.base import clone
    from sklearn.pipeline import Pipeline

    from truemap._map_estimator import MapEstimator

    if isinstance(estimator, type):
        raise TypeError(f"stability takes an estimator, not a class: write {estimator.__name__}()")
    X = in_memory(X)
    while isinstance(estimator, Pipeline):
        if len(estimator) > 1:
            X = clone(estimator[:-1]).fit_transform(X)
        estimator = estimator[-1]
    if not isinstance(estimator, MapEstimator):
        if neighbor_graph is not None:
            raise TypeError(f"{type(estimator).__name__} takes no neighbor_graph")
        return Stability(**_foreign_stability(estimator, X, runs, k, client))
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


def _foreign_stability(
    estimator: Any, X: Table, runs: int, k: int | None, client: Client | None
) -> Record:
    if not hasattr(estimator, "fit_transform") or not hasattr(estimator, "get_params"):
        raise TypeError(
            "stability takes an estimator with fit_transform and get_params, "
            f"not {type(estimator).__name__}"
        )
    _core.validate_stability({"runs": runs, "k": k})
    parameters = estimator.get_params(deep=False)
    seed = parameters.get("random_state", _core.DEFAULT_SEED)
    with running(seed, parameters.get("n_jobs", -1)) as run:
        seeds = np.random.default_rng(run["seed"]).integers(2**31, size=runs).tolist()
        refit = partial(_refit, estimator, X)
        if client is None:
            maps = [refit(seed) for seed in seeds]
        else:
            from truemap import _cluster

            maps = _cluster.refits(client, refit, seeds, run)
        record = _core.stability_of(maps, {"k": k}, run)
    if "init" not in parameters:
        record["summary"] += f" {type(estimator).__name__} takes no start."
    return record


def _refit(estimator: Any, X: Table, seed: int) -> Floats:
    from sklearn.base import clone

    chance = {"random_state": seed, "init": "random"}
    taken = {name: chance[name] for name in chance.keys() & estimator.get_params(deep=False).keys()}
    return as_map(clone(estimator).set_params(**taken).fit_transform(X))
