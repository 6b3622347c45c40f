"""Fits on Fashion-MNIST's training images and places its test images, beside UMAP's transform.

Run it on an idle machine.
"""

import argparse
import os
import statistics
import time
import warnings
from collections.abc import Callable

import numpy as np
from contenders import Rows
from datasets import fashion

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fitted", type=int, default=60_000)
    parser.add_argument("--methods", nargs="*", choices=ESTIMATORS, default=list(ESTIMATORS))
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    rows = fashion(70_000)
    old, new = rows[: arguments.fitted], rows[-NEW_ROWS:]
    print("| Program | Time | T / C, fitted | T / C, placed |")
    print("|---|---|---|---|")
    for method in arguments.methods:
        measure_truemap(method, old, new)
    if not arguments.no_peers:
        measure_umap(old, new)


if __name__ == "__main__":
    main()
