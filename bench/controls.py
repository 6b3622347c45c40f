"""Data whose clusters are known, and its maps by UMAP and t-SNE, for bench/findings.py.

Run it to make every map ahead of time. Each is made once, and kept in build/findings-controls.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

CACHE = Path(__file__).resolve().parent.parent / "build" / "findings-controls"
USUAL_ROWS = 1500

Shape = Callable[[Generator, int], np.ndarray]
Mixture = Callable[[Generator, int], tuple[np.ndarray, np.ndarray]]


def padded(points: np.ndarray, noise: float, rng: Generator, columns: int = 30) -> np.ndarray:
    wide = np.pad(points, ((0, 0), (0, columns - points.shape[1])))
    return wide + noise * rng.normal(size=wide.shape)


def helix(rng: Generator, rows: int) -> np.ndarray:
    t = rng.uniform(size=rows)
    return padded(np.c_[10 * np.cos(12 * t), 10 * np.sin(12 * t), 30 * t], 0.3, rng)


def swiss_roll(rng: Generator, rows: int) -> np.ndarray:
    t = rng.uniform(1.5 * np.pi, 4.5 * np.pi, rows)
    return np.c_[t * np.cos(t), rng.uniform(0, 21, rows), t * np.sin(t)]


def three_arms(rng: Generator, rows: int) -> np.ndarray:
    return padded(np.eye(3)[rng.integers(3, size=rows)] * rng.uniform(0, 30, (rows, 1)), 0.5, rng)


def five_gaussians(apart: float) -> Mixture:
    def draw(rng: Generator, rows: int) -> tuple[np.ndarray, np.ndarray]:
        labels = rng.integers(5, size=rows)
        return padded(np.eye(5)[labels] * apart / np.sqrt(2), 1, rng, 50), labels

    return draw


def rare_group(rng: Generator, rows: int) -> tuple[np.ndarray, np.ndarray]:
    labels = (rng.permutation(rows) < 40).astype(int)
    return padded(8.0 * labels[:, None], 1, rng), labels


def unequal_spreads(rng: Generator, rows: int) -> tuple[np.ndarray, np.ndarray]:
    labels = rng.integers(2, size=rows)
    points = rng.normal(size=(rows, 30)) * (1 + 2 * labels[:, None])
    points[:, 0] += 14 * labels
    return points, labels


def rings(rng: Generator, rows: int) -> tuple[np.ndarray, np.ndarray]:
    labels = rng.integers(2, size=rows)
    angle = rng.uniform(0, 2 * np.pi, rows)
    circles = np.c_[np.cos(angle), np.sin(angle)] * (10 + 4 * labels[:, None])
    return padded(circles, 0.3, rng, 10), labels


ONE_CLUSTER: dict[str, Shape] = {
    "gaussian-2": lambda rng, rows: rng.normal(size=(rows, 2)),
    "gaussian-10": lambda rng, rows: rng.normal(size=(rows, 10)),
    "gaussian-200": lambda rng, rows: rng.normal(size=(rows, 200)),
    "cube": lambda rng, rows: rng.uniform(size=(rows, 5)),
    "log-normal": lambda rng, rows: np.exp(0.7 * rng.normal(size=(rows, 10))),
    "noisy-line": lambda rng, rows: padded(rng.uniform(0, 100, (rows, 1)), 0.2, rng),
    "line": lambda rng, rows: padded(rng.uniform(0, 100, (rows, 1)), 0, rng),
    "helix": helix,
    "swiss-roll": swiss_roll,
    "three-arms": three_arms,
}
SEVERAL_CLUSTERS: dict[str, Mixture] = {
    "six-sd": five_gaussians(6),
    "five-sd": five_gaussians(5),
    "rare-group": rare_group,
    "unequal-spreads": unequal_spreads,
    "rings": rings,
}


def by_umap(points: np.ndarray, seed: int, **options: float | str) -> np.ndarray:
    from umap import UMAP

    return np.asarray(UMAP(random_state=seed, n_jobs=1, **options).fit_transform(points))


def by_tsne(points: np.ndarray, seed: int, perplexity: int) -> np.ndarray:
    from openTSNE import TSNE

    return np.asarray(TSNE(perplexity=perplexity, random_state=seed).fit(points))


MAPPERS: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "umap": by_umap,
    "umap-5": lambda points, seed: by_umap(points, seed, n_neighbors=5, min_dist=0),
    "tsne-5": lambda points, seed: by_tsne(points, seed, 5),
    "tsne-30": lambda points, seed: by_tsne(points, seed, 30),
}
# On 50,000 rows of these shapes, UMAP's usual spectral start is very slow.
THIN_SHAPES = ("line", "helix", "swiss-roll", "three-arms")
ALL_MAPPERS = MAPPERS | {"umap-pca": lambda points, seed: by_umap(points, seed, init="pca")}


class Control(NamedTuple):
    shape: str
    mapper: str
    seed: int
    rows: int = USUAL_ROWS

    def data(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows, and the true cluster of each."""
        rng = np.random.default_rng([self.seed, self.rows, *self.shape.encode()])
        if self.shape in SEVERAL_CLUSTERS:
            return SEVERAL_CLUSTERS[self.shape](rng, self.rows)
        return ONE_CLUSTER[self.shape](rng, self.rows), np.zeros(self.rows, dtype=int)

    @property
    def path(self) -> Path:
        return CACHE / f"{self.shape}_{self.rows}_{self.mapper}_{self.seed}.npy"

    def map(self) -> np.ndarray:
        if not self.path.exists():
            CACHE.mkdir(parents=True, exist_ok=True)
            partial = self.path.with_suffix(".partial.npy")
            np.save(partial, ALL_MAPPERS[self.mapper](self.data()[0], self.seed))
            partial.replace(self.path)
        return np.asarray(np.load(self.path), dtype=float)


def controls() -> Iterator[Control]:
    for seed in range(5):
        for shape in (*ONE_CLUSTER, *SEVERAL_CLUSTERS):
            yield from (Control(shape, mapper, seed) for mapper in MAPPERS)
        if seed < 2:
            for shape in ONE_CLUSTER:
                yield from (Control(shape, mapper, seed, 300) for mapper in MAPPERS)
    for index, shape in enumerate(ONE_CLUSTER):
        mapper = "umap-pca" if shape in THIN_SHAPES else ("umap", "umap-5")[index % 2]
        yield Control(shape, mapper, 0, 50_000)
    yield Control("helix", "tsne-30", 0, 50_000)


if __name__ == "__main__":
    for control in controls():
        control.map()
        print(control.path.name, flush=True)
