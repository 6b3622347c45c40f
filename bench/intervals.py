"""How often the 95% intervals of estimated scores hold the exact value, on awkward data."""

import warnings
from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy.stats import spearmanr
from timing import print_head, print_row

import truemap

ROWS = 10_001
TABLES = 4
SEEDS = 10
KINDS: dict[str, Callable[[Generator], np.ndarray]] = {
    "Copies": lambda random: random.integers(5, size=(ROWS, 4)),
    "Tied": lambda random: random.integers(5, size=(ROWS, 6)),
    "Binary": lambda random: random.integers(2, size=(ROWS, 24)),
    "Sparse": lambda random: random.poisson(0.02, (ROWS, 400)),
    "Noise": lambda random: random.normal(size=(ROWS, 300)),
}


SCORES = [
    "trustworthiness",
    "continuity",
    "neighbors_kept",
    "r_nx",
    "sammon_stress",
    "false_neighbor_stress",
    "tear_stress",
    "scale",
    "sigma",
]


def true_scores(rows: np.ndarray, embedding: np.ndarray) -> dict[str, float]:
    """Even an exact check samples the pairs for two scores. Here they get 20 times as many."""
    exact = truemap.check(rows, embedding, sample="all")
    shifts = np.random.default_rng(0).choice(np.arange(1, ROWS), 400, replace=False)
    d, e = (
        np.concatenate([np.linalg.norm(at - np.roll(at, shift, 0), axis=1) for shift in shifts])
        for at in (rows, embedding)
    )
    return {name: getattr(exact, name) for name in SCORES} | {
        "distance_spearman": spearmanr(d, e)[0],
        "median_stretch": np.median(e[d > 0] / d[d > 0]),
    }


def measure(make: Callable[[Generator], np.ndarray]) -> dict[str, str]:
    held, widths = defaultdict(list), defaultdict(list)
    for table in range(TABLES):
        rows = make(np.random.default_rng(table)).astype(float)
        embedding = truemap.PCA().fit_transform(rows)
        truth = true_scores(rows, embedding)
        for seed in range(table * SEEDS, (table + 1) * SEEDS):
            found = truemap.check(rows, embedding, random_state=seed)
            for name, value in truth.items():
                low, high = found.intervals.get(name, [getattr(found, name)] * 2)
                held[name].append(low <= value <= high)
                widths[name].append((high - low) / 2 / (abs(value) or 1))
    return {name: f"{sum(held[name])} (±{np.median(widths[name]):.1%})" for name in held}


if __name__ == "__main__":
    warnings.simplefilter("ignore", truemap.TruemapWarning)
    columns = [measure(make) for make in KINDS.values()]
    print_head(f"Of {TABLES * SEEDS} intervals", *KINDS)
    for name in columns[0]:
        print_row(f"`{name}`", *(column[name] for column in columns))
