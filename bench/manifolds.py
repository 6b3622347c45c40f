"""Times the methods on the neighbour graph beside their peers, one thread each, on Swiss rolls."""

import argparse
import multiprocessing
import os
import statistics
import time
from collections.abc import Callable
from functools import partial

import sheets
from sheets import Rows
from timing import THREAD_LIMITS, peak_megabytes

K = 12
LANDMARKS = 200
LEAST_SECONDS = 2

Work = Callable[[Rows], Rows]


def ours(name: str, points: Rows) -> Rows:
    import truemap

    found: Rows = getattr(truemap, name)(n_jobs=1).fit_transform(points)
    return found


def tapkee(method: str, points: Rows) -> Rows:
    from tapkee import embed

    share = min(1, LANDMARKS / len(points)) if method == "l-isomap" else None
    found: Rows = embed(points.T, method, "vptree", num_neighbors=K, landmark_ratio=share)
    return found


def scikit_learn_isomap(points: Rows) -> Rows:
    from sklearn.manifold import Isomap

    found: Rows = Isomap(n_neighbors=K).fit_transform(points)
    return found


RACES: dict[int, dict[str, Work]] = {
    5_000: {
        "`isomap`": partial(ours, "Isomap"),
        "`mvu`": partial(ours, "MVU"),
        "scikit-learn's Isomap": scikit_learn_isomap,
    },
    100_000: {
        "`isomap`, 200 landmarks": partial(ours, "Isomap"),
        "tapkee's Isomap, 200 landmarks": partial(tapkee, "l-isomap"),
        "`ltsa`": partial(ours, "LTSA"),
        "tapkee's LTSA": partial(tapkee, "ltsa"),
        "`diffusion-map`": partial(ours, "DiffusionMap"),
        "`mvu`": partial(ours, "MVU"),
    },
}


def measure(work: Work, count: int) -> str:
    work(sheets.roll(500).points)
    points, chart = sheets.roll(count)
    times: list[float] = []
    while sum(times) < LEAST_SECONDS:
        start = time.perf_counter()
        found = work(points)
        times.append(time.perf_counter() - start)
    error = sheets.error(chart, found)
    return f"{statistics.median(times):.3g} s | {peak_megabytes():,.0f} MB | {error:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of the names of the programs to run")
    only = parser.parse_args().only.lower()
    os.environ.update(dict.fromkeys(THREAD_LIMITS, "1"))
    print("| Points | Program | Time | Peak memory | Error |\n|---|---|---|---|---|")
    for count, race in RACES.items():
        for name in (name for name in race if only in name.lower()):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                cells = pool.apply(measure, (race[name], count))
            print(f"| {count:,} | {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
