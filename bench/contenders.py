"""What is timed. Each contender sets itself up on the data, and returns the work to time."""

import warnings
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.floating]
# A fit returns its map, and a check its scores.
Work = Callable[[], Rows | dict[str, float]]
Contender = Callable[[Rows, int], Work]

K = 12


def truemap_sammon(data: Rows, threads: int) -> Work:
    from truemap import Sammon

    return lambda: Sammon(n_jobs=threads).fit_transform(data)


def truemap_local_mds(data: Rows, threads: int) -> Work:
    from truemap import LocalMDS

    return lambda: LocalMDS(n_jobs=threads).fit_transform(data)


def truemap_check(data: Rows, threads: int) -> Work:
    from truemap import check

    def work() -> dict[str, float]:
        found = check(data, data[:, :2], k=K, sample="all", n_jobs=threads)
        return {"T": found.trustworthiness, "C": found.continuity}

    return work


def s_gd2_sammon(data: Rows, _threads: int) -> Work:
    """Its distances are computed outside the clock, and ours inside."""
    from s_gd2 import mds_direct
    from scipy.spatial.distance import pdist

    distances = pdist(data)
    weights = 1 / distances
    return lambda: mds_direct(len(data), distances, weights, random_seed=0)


def umap_learn(data: Rows, threads: int) -> Work:
    from umap import UMAP

    warnings.simplefilter("ignore", FutureWarning)

    # Compiles the code that it uses for more than 4,096 rows.
    UMAP(n_jobs=threads, n_epochs=11).fit(data[:4200])
    return lambda: UMAP(n_jobs=threads, random_state=0).fit_transform(data)


def scikit_learn_check(data: Rows, _threads: int) -> Work:
    from sklearn.manifold import trustworthiness

    return lambda: {"T": trustworthiness(data, data[:, :2], n_neighbors=K)}


def zadu_check(data: Rows, _threads: int) -> Work:
    from zadu import ZADU

    def score(rows: Rows) -> dict[str, float]:
        found = ZADU([{"id": "tnc", "params": {"k": K}}], rows).measure(rows[:, :2].copy())[0]
        return {"T": found["trustworthiness"], "C": found["continuity"]}

    score(data[:300])
    return lambda: score(data)
