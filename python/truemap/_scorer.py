"""A scorer for scikit-learn's searches."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, get_args

from sklearn.base import clone
from sklearn.pipeline import Pipeline

from truemap import _core
from truemap._arrays import Table
from truemap._check import check

ScoreName = Literal[
    "mean", "trustworthiness", "continuity", "neighbors_kept", "r_nx", "distance_spearman"
]


@dataclass(frozen=True)
class Scorer:
    """Scores an estimator by the map that it makes, as `scoring=` in `GridSearchCV`.

    A copy of the estimator maps the rows to be scored, so it needs no `transform`. The map is
    checked against what it was made from: the input of a pipeline's last step, and that step's
    `metric`, `standardize`, `pca` and `geodesic`.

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
        while isinstance(estimator, Pipeline):
            if len(estimator) > 1:
                X = estimator[:-1].transform(X)
            estimator = estimator[-1]
        parameters = estimator.get_params(deep=False)
        keys = parameters.keys() & _core.data_options().keys()
        space = {key: parameters[key] for key in keys}
        found = check(X, clone(estimator).fit_transform(X), self.k, n_jobs=self.n_jobs, **space)
        if self.score == "mean":
            return (found.trustworthiness + found.continuity) / 2
        return float(getattr(found, self.score))
