"""What is timed. Each contender sets itself up on the data, and returns the work to time."""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.floating]
# A fit returns its map, a search its lists, and a check its scores.
Outcome = Rows | dict[str, float]
Work = Callable[[], Outcome]
Contender = Callable[[Rows, int], Work]

K = 12
NEIGHBORS = 20


def truemap_map(estimator: str, data: Rows, threads: int, seed: int = 0, **options: object) -> Work:
    import truemap

    model = getattr(truemap, estimator)(n_jobs=threads, random_state=seed, **options)
    return partial(model.fit_transform, data)


truemap_local_mds = partial(truemap_map, "LocalMDS")
truemap_multiscale = partial(truemap_map, "MultiscaleMap")


def truemap_mend(given: Rows, data: Rows, threads: int, seed: int = 0) -> Work:
    from truemap import mend

    return partial(mend, data, given, n_jobs=threads, random_state=seed)


def truemap_map_and_check(data: Rows, threads: int) -> Work:
    from truemap import LocalMDS, check

    def work() -> dict[str, float]:
        found = check(data, LocalMDS(n_jobs=threads).fit_transform(data), n_jobs=threads)
        return {"≈ T": found.trustworthiness, "C": found.continuity}

    return work


def truemap_neighbors(data: Rows, threads: int, metric: str = "euclidean") -> Work:
    from truemap import _core

    run = {"threads": threads}
    return lambda: _core.neighbor_rows(_core.Data(data, {"metric": metric}, run), NEIGHBORS, run)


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


def umap_learn(data: Rows, threads: int, seed: int = 0, metric: str = "euclidean") -> Work:
    from umap import UMAP

    warnings.simplefilter("ignore", FutureWarning)

    mapper = partial(UMAP, n_jobs=threads, random_state=seed, metric=metric)
    # What it compiles depends on the data's shape, and on there being a seed.
    mapper(n_epochs=11).fit(data)
    return lambda: mapper().fit_transform(data)


def open_tsne(data: Rows, threads: int, seed: int = 0) -> Work:
    from openTSNE import TSNE

    return lambda: np.array(TSNE(n_jobs=threads, random_state=seed).fit(data))


def pacmap(data: Rows, _threads: int, seed: int = 0) -> Work:
    import logging

    from pacmap import PaCMAP

    logging.getLogger("pacmap").setLevel(logging.ERROR)
    PaCMAP(random_state=seed).fit_transform(data[:300])
    return lambda: PaCMAP(random_state=seed).fit_transform(data)


def tsne_h2pack(data: Rows, threads: int, seed: int = 0) -> Work:
    from tsne_h2pack import TSNE

    # Compiles its neighbour search.
    TSNE(max_iter=250, n_jobs=threads, random_state=seed).fit_transform(data[:5200])
    return lambda: TSNE(n_jobs=threads, random_state=seed).fit_transform(data)


def manifolds_rs(estimator: str, data: Rows, threads: int, seed: int = 0, approx: str = "") -> Work:
    """Its docs advise the FFT for many rows."""
    import manifolds_rs

    manifolds_rs.set_num_threads(threads)
    approx = approx or ("fft_3k" if len(data) > 20_000 else "barnes_hut")
    return partial(getattr(manifolds_rs, estimator)(approx=approx, seed=seed).fit_transform, data)


def faiss_ivf_neighbors(cells: int, probes: int, data: Rows, threads: int) -> Work:
    import faiss

    faiss.omp_set_num_threads(threads)

    def work() -> Rows:
        index = faiss.index_factory(data.shape[1], f"IVF{cells},Flat")
        # Its defaults train for longer than the better cells save.
        index.cp.niter = 5
        index.cp.max_points_per_centroid = 40
        index.train(data)
        index.add(data)
        index.nprobe = probes
        return index.search(data, NEIGHBORS + 1)[1]

    return work


def faiss_hnsw_neighbors(links: int, effort: int, data: Rows, threads: int) -> Work:
    import faiss

    faiss.omp_set_num_threads(threads)

    def work() -> Rows:
        index = faiss.IndexHNSWFlat(data.shape[1], links)
        index.hnsw.efConstruction = index.hnsw.efSearch = effort
        index.add(data)
        return index.search(data, NEIGHBORS + 1)[1]

    return work


def hnswlib_neighbors(links: int, effort: int, data: Rows, threads: int) -> Work:
    import hnswlib

    def work() -> Rows:
        index = hnswlib.Index("l2", data.shape[1])
        index.init_index(len(data), M=links, ef_construction=effort)
        index.add_items(data, num_threads=threads)
        index.set_ef(effort)
        return index.knn_query(data, NEIGHBORS + 1, num_threads=threads)[0]

    return work


def pynndescent_neighbors(listed: int, rounds: int, data: Rows, threads: int) -> Work:
    from pynndescent import NNDescent

    def search(rows: Rows) -> Rows:
        index = NNDescent(rows, n_neighbors=listed, n_iters=rounds, n_jobs=threads)
        return index.neighbor_graph[0][:, : NEIGHBORS + 1]

    search(data[:2000])
    return lambda: search(data)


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
