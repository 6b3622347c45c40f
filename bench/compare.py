"""Times truemap beside its peers and prints a Markdown table. Run it on an idle machine."""

import argparse
import multiprocessing
import os
import re
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import contenders
from contenders import Contender, Rows
from datasets import fashion

THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS")
# Ours take seconds or less, where one run is noisy. The peers' take long enough to be steady.
OWN_REPEATS = 5
LEAST_SECONDS = 5


@dataclass
class Race:
    title: str
    rows: int
    ours: Contender
    peers: dict[str, Contender]


RACES = {
    "sammon": Race("Sammon", 5_000, contenders.truemap_sammon, {"s_gd2": contenders.s_gd2_sammon}),
    "local-mds": Race(
        "Local MDS", 10_000, contenders.truemap_local_mds, {"umap-learn": contenders.umap_learn}
    ),
    "check": Race(
        "Exact check",
        20_000,
        contenders.truemap_check,
        {"scikit-learn": contenders.scikit_learn_check, "ZADU": contenders.zadu_check},
    ),
}


@dataclass
class Result:
    seconds: float
    megabytes: float
    quality: str


def peak_megabytes() -> float:
    """Not getrusage, whose peak a new process takes over from its parent."""
    status = Path("/proc/self/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def describe(data: Rows, outcome: Rows | dict[str, float]) -> str:
    if isinstance(outcome, dict):
        return ", ".join(f"{name} {value:.6f}" for name, value in outcome.items())
    from truemap import check

    found = check(data, outcome, sample="all")
    return (
        f"T {found.trustworthiness:.4f}, C {found.continuity:.4f}, "
        f"\N{GREEK SMALL LETTER RHO} {found.distance_spearman:.2f}, "
        f"stress {found.sammon_stress:.5f}"
    )


def measure(contender: Contender, rows: int, threads: int, repeats: int) -> Result:
    data = fashion(rows)
    work = contender(data, threads)
    times = []
    while len(times) < repeats or sum(times) < LEAST_SECONDS:
        start = time.perf_counter()
        outcome = work()
        times.append(time.perf_counter() - start)
    return Result(statistics.median(times), peak_megabytes(), describe(data, outcome))


def measure_apart(contender: Contender, rows: int, threads: int = 1, repeats: int = 1) -> Result:
    """In a new process, so that its memory and thread pools are its own."""
    os.environ.update(dict.fromkeys(THREAD_LIMITS, str(threads)))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(measure, (contender, rows, threads, repeats))


def run(race: Race, with_peers: bool) -> None:
    def show(title: str, name: str, result: Result, ratio: str) -> None:
        cells = f"{result.seconds:.3g} s | {ratio} | {result.megabytes:,.0f} MB | {result.quality}"
        print(f"| {title} | {name} | {cells} |", flush=True)

    one = measure_apart(race.ours, race.rows, 1, OWN_REPEATS)
    show(f"{race.title}, fashion-{race.rows}", "truemap", one, "")
    two = measure_apart(race.ours, race.rows, 2, OWN_REPEATS)
    show("", "truemap, two threads", two, f"{one.seconds / two.seconds:.2f} × faster")
    for name, peer in race.peers.items() if with_peers else ():
        theirs = measure_apart(peer, race.rows)
        show("", name, theirs, f"{theirs.seconds / one.seconds:.1f} × slower")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    fashion(1)
    print("| Work | Program | Time | Against truemap | Peak memory | Quality |")
    print("|---|---|---|---|---|---|")
    for name in arguments.only:
        run(RACES[name], not arguments.no_peers)


if __name__ == "__main__":
    main()
