"""Fits on Fashion-MNIST's training images and places its test images, beside UMAP's transform.

Then counts the placed rows that land beside their own label, and the rows that are flagged as
unfamiliar. `--texts FILE` adds a Parquet file of embedded texts. Run it on an idle machine.
"""

import argparse
import os
import statistics
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from contenders import Rows
from datasets import fashion
from labelled import LABELLED, digits, first_fashion, texts
from scipy.spatial import KDTree
from timing import print_head, print_row

import truemap

NEW_ROWS = 10_000
ESTIMATORS = {
    "local-mds": truemap.LocalMDS,
    "dd-hds": truemap.DDHDS,
    "cca": truemap.CurvilinearComponentAnalysis,
    "sammon": truemap.Sammon,
}


def median_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def score_cells(data: Rows, fitted: Rows, placed: Rows) -> str:
    """Of the fitted points and of the placed ones, in the one map that holds them all."""
    points = truemap.check(data, np.vstack([fitted, placed]), sample="all").points
    return " | ".join(
        f"{points['trustworthiness'][part].mean():.4f} / {points['continuity'][part].mean():.4f}"
        for part in (slice(len(fitted)), slice(len(fitted), None))
    )


def measure_truemap(method: str, old: Rows, new: Rows) -> None:
    model = ESTIMATORS[method]().fit(old).set_params(n_jobs=1)
    cells = score_cells(np.vstack([old, new]), model.embedding_, model.transform(new))
    seconds = median_seconds(lambda: model.transform(new))
    print(f"| `{method}`, `transform` | {seconds:.2f} s | {cells} |")
    seconds = median_seconds(lambda: model.place(new))
    print(f"| `{method}`, `place` | {seconds:.2f} s | | |", flush=True)


def measure_umap(old: Rows, new: Rows) -> None:
    os.environ["NUMBA_NUM_THREADS"] = "1"
    from threadpoolctl import threadpool_limits
    from umap import UMAP

    threadpool_limits(1)
    model = UMAP(n_jobs=1, random_state=0).fit(old)
    # The first call compiles its code and prepares its search index.
    cells = score_cells(np.vstack([old, new]), model.embedding_, model.transform(new))
    print(f"| umap-learn | {median_seconds(lambda: model.transform(new)):.2f} s | {cells} |")


def fitted_and_placed(old: Rows, new: Rows, seed: int) -> Iterator[tuple[Rows, Rows]]:
    from openTSNE import TSNE
    from umap import UMAP

    for estimator in (truemap.MultiscaleMap, UMAP):
        model = estimator(random_state=seed).fit(old)
        yield model.embedding_, model.transform(new)
    embedding = TSNE(random_state=seed).fit(old)
    yield embedding, embedding.transform(new)


def label_accuracies(data: Rows, labels: np.ndarray, seed: int) -> list[float]:
    """The share of a held-out third whose nearest fitted point in the map has their label."""
    new, old = np.split(np.random.default_rng(seed).permutation(len(data)), [len(data) // 3])
    return [
        float(np.mean(labels[old][KDTree(fitted).query(placed)[1]] == labels[new]))
        for fitted, placed in fitted_and_placed(data[old], data[new], seed)
    ]


def print_label_accuracies(path: str | None) -> None:
    sets = {
        name: LABELLED[name]
        for name in ("digits", "blood-cells", "mnist-5000", "letters-5000", "dna")
    }
    print_head("Data", "`multiscale`", "umap-learn", "openTSNE")
    for name, load in (sets | ({"texts": partial(texts, path)} if path else {})).items():
        found = np.median([label_accuracies(*load(), seed) for seed in range(3)], axis=0)
        print_row(name, *(f"{share:.3f}" for share in found))
    print()


def known_and_foreign_rows(path: str | None) -> Iterator[tuple[str, Rows, str, Rows, dict]]:
    """Rows to fit and hold out, rows of another kind, and the estimator's parameters."""
    rows, labels = digits()
    for name, parameters in {
        "": {},
        ", `--pca 20`": {"pca": 20},
        ", `--metric cosine`": {"metric": "cosine"},
        ", `--standardize`": {"standardize": True},
    }.items():
        yield (
            f"Digits 0 to 4{name}",
            rows[labels < 5],
            "Digits 5 to 9",
            rows[labels >= 5],
            parameters,
        )
    rows, labels = first_fashion(20_000)
    is_bag = labels == 8
    yield "fashion-20000 without bags", rows[~is_bag], "Bags", rows[is_bag], {}
    if path:
        rows = texts(path)[0]
        noise = np.random.default_rng(0).normal(size=(200, rows.shape[1])).astype(np.float32)
        yield "Texts, `--metric cosine`", rows, "Random vectors", noise, {"metric": "cosine"}


def shares_flagged(known: Rows, foreign: Rows, parameters: dict, folds: int = 5) -> Rows:
    """Of held-out and of foreign rows, over all folds. The method plays no part in it."""
    fold_of = np.random.default_rng(0).permutation(len(known)) % folds
    shares = []
    for fold in range(folds):
        model = truemap.PCA(**parameters).fit(known[fold_of != fold])
        shares.append(
            [model.place(new).unfamiliar.mean() for new in (known[fold_of == fold], foreign)]
        )
    return np.mean(shares, axis=0)


def print_unfamiliar_rows(path: str | None) -> None:
    print("| Fitted | Held-out rows flagged | Other rows | Flagged |")
    print("|---|---|---|---|")
    for name, known, other_name, foreign, parameters in known_and_foreign_rows(path):
        held_out, others = shares_flagged(known, foreign, parameters)
        print(f"| {name} | {held_out:.1%} | {other_name} | {others:.0%} |", flush=True)


def print_times(arguments: argparse.Namespace) -> None:
    rows = fashion(70_000)
    old, new = rows[: arguments.fitted], rows[-NEW_ROWS:]
    print("| Program | Time | T / C, fitted | T / C, placed |")
    print("|---|---|---|---|")
    for method in arguments.methods:
        measure_truemap(method, old, new)
    if not arguments.no_peers:
        measure_umap(old, new)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fitted", type=int, default=60_000)
    parser.add_argument("--methods", nargs="*", choices=ESTIMATORS, default=list(ESTIMATORS))
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--no-times", action="store_true", help="leave out the first table")
    parser.add_argument("--texts", metavar="FILE")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    if not arguments.no_times:
        print_times(arguments)
    print_label_accuracies(arguments.texts)
    print_unfamiliar_rows(arguments.texts)


if __name__ == "__main__":
    main()
