"""The rank map beside UMAP, t-SNE and PaCMAP, and their maps mended. Run it on an idle machine."""

import argparse
import statistics
from collections.abc import Callable, Sequence
from functools import partial

import contenders
import numpy as np
from contenders import Contender, Rows, Work
from judge import KS, Judge
from labelled import LABELLED
from timing import Result, measure, print_head, print_row, run_apart

SEEDS = (0, 1, 2)
LEAST_SECONDS = 1
PROGRAMS: dict[str, Callable[..., Work]] = {
    "`rank`": partial(contenders.truemap_map, "RankMap"),
    "`local-mds`": contenders.truemap_local_mds,
    "umap-learn": contenders.umap_learn,
    "openTSNE": contenders.open_tsne,
    "PaCMAP": contenders.pacmap,
}
MENDED = ("umap-learn", "openTSNE")

Scores = dict[str, float]


def measure_each(runs: Sequence[Contender], data: Rows) -> list[Result]:
    return [measure(contender, lambda: data, 1, LEAST_SECONDS) for contender in runs]


def race(runs: Sequence[Contender], data: Rows, judge: Judge) -> tuple[list[Rows], list[Scores]]:
    results = run_apart(partial(measure_each, runs, data))
    maps = [np.asarray(result.outcome) for result in results]
    times = [{"seconds": result.seconds} for result in results]
    return maps, [judge.score(Y) | time for Y, time in zip(maps, times, strict=True)]


def medians(runs: Sequence[Scores]) -> Scores:
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def show(program: str, runs: Sequence[Scores]) -> None:
    found = medians(runs)
    print_row(
        program,
        *(" ".join(f"{found[f'{score}{k}']:.4f}"[1:] for k in KS) for score in "TC"),
        *(f"{found[name]:.3f}" for name in ("area", "rho", "labels")),
        f"{found['seconds']:.3g} s",
    )


def effect(given: Rows, mended: Rows, before: Scores, after: Scores) -> Scores:
    changes = [
        after[f"{score}{k}"] - before[f"{score}{k}"] for score in "TC" for k in KS if k != 12
    ]
    return {
        "cut": 1 - (1 - after["T12"]) / (1 - before["T12"]),
        "continuity": after["C12"] - before["C12"],
        "least": min(changes),
        "move": float(np.median(np.linalg.norm(mended - given, axis=1)) / np.ptp(given[:, 0])),
        "seconds": after["seconds"],
    }


def compare(name: str) -> list[list[str]]:
    """Print a table of scores, and return the rows for the table of mending."""
    data, labels = LABELLED[name]()
    judge = Judge(data, labels)
    title = f"{name}{', estimated' if judge.estimated else ''}"
    at = ", ".join(map(str, KS))
    print_head(
        title, f"T at {at}", f"C at {at}", "Area", "\N{GREEK SMALL LETTER RHO}", "Labels", "Time"
    )
    effects, seconds = {}, {}
    for program, contender in PROGRAMS.items():
        maps, scores = race([partial(contender, seed=seed) for seed in SEEDS], data, judge)
        show(program, scores)
        seconds[program] = medians(scores)["seconds"]
        if program not in MENDED:
            continue
        menders = [
            partial(contenders.truemap_mend, Y, seed=seed)
            for Y, seed in zip(maps, SEEDS, strict=True)
        ]
        mended, rescored = race(menders, data, judge)
        show(f"{program}, mended", rescored)
        effects[program] = medians(list(map(effect, maps, mended, scores, rescored)))
    return [
        [
            name,
            program,
            f"{found['cut']:.0%}",
            f"{found['continuity']:+.4f}",
            f"{found['least']:+.4f}",
            f"{found['move']:.1%}",
            f"{found['seconds'] / seconds['umap-learn']:.2f}",
        ]
        for program, found in effects.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=LABELLED, default=list(LABELLED))
    rows = [row for name in parser.parse_args().only for row in compare(name)]
    print_head(
        "Data",
        "Map",
        "Cut in 1 \N{MINUS SIGN} T",
        "Change in C",
        "Worst change at the other k",
        "Median move",
        "Time over UMAP's",
    )
    for row in rows:
        print_row(*row)


if __name__ == "__main__":
    main()
