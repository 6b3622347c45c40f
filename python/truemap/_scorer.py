"""A scorer for scikit-learn's searches."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from sklearn.base import clone
from sklearn.metrics import pairwise_distances
from sklearn.pipeline import Pipeline

from truemap import _core
from truemap._arrays import Floats, Table, as_map, in_memory
from truemap._check import check
from truemap._map_estimator import MapEstimator
from truemap._run import Record

ScoreName = Literal[
    "mean", "trustworthiness", "continuity", "neighbors_kept", "r_nx", "distance_spearman"
]

# These mean the same to scikit-learn and to the library, which needs no matrix for them.
_SHARED_METRICS = (
    *("euclidean", "l2", "manhattan", "l1", "cityblock"),
    *("cosine", "correlation", "jaccard", "hamming"),
)
_MINKOWSKI_BY_POWER = {1: "manhattan", 2: "euclidean"}


@dataclass(frozen=True)
class Scorer:
    """Scores an estimator by the map that it makes, as `scoring=` in `GridSearchCV`.

    A copy of the estimator maps the rows to be scored, so it needs no `transform`. The map is
    checked against what it was made from: the input of a pipeline's last step, and that step's
    `metric`, `standardize`, `pca` and `geodesic`. A precomputed kernel stands for the distances
    that it implies, and a precomputed affinity for their order.

    Parameters
    ----------
    score : str, default="mean"
        The mean of trustworthiness and continuity, or "trustworthiness", "continuity",
        "neighbors_kept", "r_nx" or "distance_spearman". Higher is better.
    k, n_jobs
        As for `check`.
    """

    score: ScoreName = "mean"
    k: int | None = None
    n_jobs: int | None = -1

    def __post_init__(self) -> None:
        if self.score not in get_args(ScoreName):
            raise ValueError(f"score must be one of {get_args(ScoreName)}, not {self.score!r}")

    def __call__(self, estimator: Any, X: Table, y: object = None) -> float:
        X = in_memory(X)
        while isinstance(estimator, Pipeline):
            if len(estimator) > 1:
                X = estimator[:-1].transform(X)
            estimator = estimator[-1]
        data, space = _space_of(estimator, X)
        found = check(
            data, clone(estimator).fit_transform(X, y), self.k, n_jobs=self.n_jobs, **space
        )
        if self.score == "mean":
            return (found.trustworthiness + found.continuity) / 2
        return float(getattr(found, self.score))


def _space_of(estimator: Any, X: Table) -> tuple[Table, Record]:
    """The data and the options of `check` that measure as the estimator does."""
    parameters = estimator.get_params(deep=False)
    space = {key: parameters[key] for key in parameters.keys() & _core.data_options().keys()}
    if (distances := _given_distances(parameters, X)) is not None:
        return distances, space | {"metric": "precomputed"}
    if isinstance(estimator, MapEstimator):
        return X, space
    metric, arguments = _metric_of(parameters)
    if metric in _SHARED_METRICS and not arguments:
        return X, space | {"metric": metric}
    return pairwise_distances(X, metric=metric, **arguments), space | {"metric": "precomputed"}


def _metric_of(parameters: Record) -> tuple[Any, Record]:
    """The metric and its arguments, from the names that scikit-learn and umap-learn give them."""
    metric = parameters.get("metric")
    if metric is None or isinstance(metric, bool):  # That of an older MDS means "not ordinal".
        return "euclidean", {}
    arguments = dict(parameters.get("metric_params") or parameters.get("metric_kwds") or {})
    if metric == "minkowski":
        arguments.setdefault("p", parameters.get("p", 2))
        if len(arguments) == 1 and arguments["p"] in _MINKOWSKI_BY_POWER:
            return _MINKOWSKI_BY_POWER[arguments["p"]], {}
    return metric, arguments


def _given_distances(parameters: Record, X: Table) -> Table | None:
    """The dissimilarities that `X` stands for, if the estimator takes it for a matrix of pairs."""
    if parameters.get("kernel") == "precomputed":
        kernel = _symmetric(X, "kernel")
        lengths = np.diag(kernel)
        return np.sqrt(np.maximum(lengths[:, np.newaxis] + lengths - 2 * kernel, 0))
    if parameters.get("affinity") == "precomputed":
        # Every score goes by ranks, so any falling function will do.
        affinity = _symmetric(X, "affinity")
        distances = affinity.max() - affinity
        np.fill_diagonal(distances, 0)
        return distances
    ways = (parameters.get(key) for key in ("metric", "dissimilarity", "affinity"))
    return X if any(str(way).startswith("precomputed") for way in ways) else None


def _symmetric(X: Table, what: str) -> Floats:
    matrix = as_map(X)
    if matrix.shape[0] != matrix.shape[1] or not np.allclose(matrix, matrix.T):
        raise ValueError(
            f"a precomputed {what} must be square and symmetric to be scored: "
            "in a search, use one split that holds all rows, as in cv=[(rows, rows)]"
        )
    return (matrix + matrix.T) / 2
