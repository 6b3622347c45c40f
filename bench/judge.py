"""Scores maps with NumPy, SciPy and scikit-learn, so that truemap does not judge its own."""

import numpy as np
from contenders import Rows
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.stats import spearmanr
from sklearn.neighbors import NearestNeighbors

KS = (5, 12, 30, 100)
MOST_JUDGED = 10_000
SAMPLE = 5_000
PAIRS = 200_000

Scores = dict[str, float]


def order_from(rows: Rows, point: int) -> NDArray[np.intp]:
    """The point itself, and then the others by their distance, and by their number in a tie."""
    distances = cdist(rows[point : point + 1], rows, "sqeuclidean")[0]
    # A plain sort is several times faster than argsort, so the numbers ride in the lowest bits.
    low_bits = (1 << len(rows).bit_length()) - 1
    keys = distances.view(np.int64) & ~low_bits | np.arange(len(rows))
    keys[point] = point - (low_bits + 1)
    keys.sort()
    return keys & low_bits


class Judge:
    """Scores every point of small data. All maps of large data share one random sample."""

    def __init__(self, data: Rows, labels: NDArray[np.generic]) -> None:
        random = np.random.default_rng(0)
        self.size = len(data)
        self.estimated = self.size > MOST_JUDGED
        self.points = random.permutation(self.size)[: SAMPLE if self.estimated else None]
        self.labels = labels
        self.pairs = random.integers(self.size, size=(2, PAIRS))
        self.pair_distances = self.measure_pairs(data)
        rows = data.astype(float)
        self.data_ranks = np.empty((len(self.points), self.size), np.int32)
        for point, ranks in zip(self.points, self.data_ranks, strict=True):
            ranks[order_from(rows, point)] = np.arange(self.size)

    def measure_pairs(self, rows: Rows) -> Rows:
        return np.linalg.norm(rows[self.pairs[0]] - rows[self.pairs[1]], axis=1)

    def score(self, embedding: Rows) -> Scores:
        embedding = np.ascontiguousarray(embedding, float)
        ks = np.array(KS)[:, None]
        map_ranks = np.arange(self.size)
        false, torn, entries = np.zeros(len(KS)), np.zeros(len(KS)), np.zeros(self.size, int)
        for point, data_ranks in zip(self.points, self.data_ranks, strict=True):
            ranks = data_ranks[order_from(embedding, point)]
            false += [np.maximum(ranks[1 : k + 1] - k, 0).sum() for k in KS]
            true = np.flatnonzero(ranks <= max(KS))
            torn += (np.maximum(true - ks, 0) * (ranks[true] <= ks)).sum(axis=1)
            entries += np.bincount(np.maximum(ranks, map_ranks), minlength=self.size)

        worst = len(self.points) * ks[:, 0] * (2 * self.size - 3 * ks[:, 0] - 1) / 2
        every_k = map_ranks[1:-1]
        kept = np.cumsum(entries[1:-1]) / (len(self.points) * every_k)
        r_nx = ((self.size - 1) * kept - every_k) / (self.size - 1 - every_k)
        nearest = NearestNeighbors(n_neighbors=1).fit(embedding).kneighbors()[1][:, 0]
        return {
            **{f"T{k}": 1 - excess for k, excess in zip(KS, false / worst, strict=True)},
            **{f"C{k}": 1 - excess for k, excess in zip(KS, torn / worst, strict=True)},
            "kept": kept[12 - 1],
            "area": np.average(r_nx, weights=1 / every_k),
            "rho": spearmanr(self.pair_distances, self.measure_pairs(embedding)).statistic,
            "labels": np.mean(self.labels[nearest] == self.labels),
        }
