"""Diagnosis in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from truemap import _core
from truemap._arrays import Table
from truemap._dataset import Dataset
from truemap._diagnosis import Diagnosis
from truemap._features import require_rows
from truemap._run import Record, Seed, running, warn

if TYPE_CHECKING:
    from distributed import Client

Scale = float | Literal["auto"]


def check_options(k: int | None, sigma: float | None, scale: Scale, sample: str | int) -> Record:
    return {
        "k": k,
        "sigma": sigma,
        "scale": None if scale == "auto" else scale,
        "sample": str(sample),
    }


def check(
    X: Table,
    Y: Table,
    k: int | None = None,
    *,
    metric: str = _core.DEFAULT_METRIC,
    standardize: bool = False,
    pca: int | None = None,
    geodesic: bool | int = False,
    sigma: float | None = None,
    scale: Scale = "auto",
    sample: str | int = "auto",
    random_state: Seed = _core.DEFAULT_SEED,
    n_jobs: int | None = -1,
    verbose: bool = False,
    client: Client | None = None,
    labels: Table = None,
    features: Table = None,
) -> Diagnosis:
    """Find where the map `Y` of the data `X` lies, point by point and group by group.

    Parameters
    ----------
    X : array-like, DataFrame or sparse matrix
        The rows that the map was made from.
    Y : array-like, DataFrame or fitted estimator
        The map, from any method, with a row for each row of `X`.
    k : int, optional
        How many neighbours each point is judged by. None is 12, or fewer where there are too
        few rows.
    metric, standardize, pca, geodesic
        How distances in the data are measured, as for `MapEstimator`. Give what the map was
        made with.
    sigma : float, optional
        The pressures' radius, in the data's units. None is the median distance to the k-th
        neighbour.
    scale : float or "auto", default="auto"
        What map distances are multiplied by, for the pressures alone.
    sample : "auto", "all" or int, default="auto"
        How many points are scored exactly. "auto" is all up to 10,000 rows, and 1,000 beyond. With
        fewer than all, every score is an estimate, and `intervals` has the 95% intervals.
    random_state, n_jobs, verbose
        As for `MapEstimator`.
    client : distributed.Client, optional
        Spread the points that are scored exactly over this Dask cluster. Unless `sample` is a
        count, those are all points.
    labels : array-like, Series, DataFrame or a dict of columns, optional
        The findings are about the groups of the first column that names any, or else about the
        map's islands.
    features : table, AnnData or texts, optional
        What to explain groups by, in place of the columns of `X`.
    """
    if client is not None and sample == "auto":
        sample = "all"
    options = check_options(k, sigma, scale, sample)
    with running(random_state, n_jobs, verbose) as run:
        dataset = Dataset(X, metric, standardize, pca, geodesic, run)
        data = dataset.prepared(run)
        source = dataset.source_of(Y)
        embedding = source["coordinates"]
        annotations = dataset.annotations(labels)
        require_rows(dataset, features)
        if client is None:
            scores = _core.check(data, embedding, options, run)
        else:
            from truemap import _cluster

            scores = _cluster.check(client, dataset, embedding, options, run)
    found = Diagnosis.from_record(scores, dataset, embedding, n_jobs, source, annotations, features)
    warn(_core.notes_of(data, {"maps": [found._map()]}))
    return found
