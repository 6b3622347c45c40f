"""The quality of truemap's neighbour maps beside its peers', and of their maps mended."""

import os
import statistics
from collections.abc import Iterable, Iterator
from functools import partial

import contenders
import numpy as np
from contenders import Rows
from judge import Judge, Scores
from labelled import chosen_sets
from peer_maps import PEERS, SEEDS, peer_maps
from scipy.spatial import KDTree
from timing import print_head, print_row

RHO = "\N{GREEK SMALL LETTER RHO}"
MINUS = "\N{MINUS SIGN}"
COLUMNS = {"T12": "T", "C12": "C", "kept": "Kept", "area": "Area", "rho": RHO, "labels": "Labels"}
MENDED = ("umap-learn", "openTSNE")
THREADS = os.cpu_count() or 1


def medians(runs: Iterable[Scores]) -> Scores:
    listed = list(runs)
    return {name: statistics.median(run[name] for run in listed) for name in listed[0]}


def cell(score: str, value: float, sign: str = "") -> str:
    return f"{value:{sign}.{4 if score[0] in 'TC' else 3}f}".replace("-", MINUS)


def own_scores(estimator: str, data: Rows, judge: Judge, **options: float) -> Scores:
    make = partial(contenders.truemap_map, estimator, data, THREADS, **options)
    return medians(judge.score(np.asarray(make(seed=seed)())) for seed in SEEDS)


def anchored_like(rho: float, data: Rows, judge: Judge) -> tuple[float, Scores]:
    """The weakest of some anchors that keeps the layout this well, or else the firmest."""
    for anchor in (0, 0.1, 0.2, 0.3, 0.4, 0.6, 1):
        found = own_scores("MultiscaleMap", data, judge, anchor=anchor)
        if found["rho"] >= rho:
            break
    return anchor, found


def spacings(embedding: Rows) -> Rows:
    return KDTree(embedding).query(embedding, [contenders.K + 1])[0]


def mending_effects(data: Rows, maps: Rows, scores: list[Scores], judge: Judge) -> Iterator[Scores]:
    for seed, given, before in zip(SEEDS, maps, scores, strict=True):
        mended = np.asarray(contenders.truemap_mend(given, data, THREADS, seed)())
        after = judge.score(mended)
        width = np.ptp(given, axis=0).max()
        yield {name: after[name] - before[name] for name in COLUMNS} | {
            "cut": 1 - (1 - after["T12"]) / (1 - before["T12"]),
            "width": np.ptp(mended, axis=0).max() / width - 1,
            "crowded": float(np.mean(spacings(mended) < spacings(given) / 2)),
            "move": float(np.median(np.linalg.norm(mended - given, axis=1)) / width),
        }


def mending_cells(effect: Scores) -> list[str]:
    return [
        f"{effect['cut']:.0%}",
        *(cell(name, effect[name], "+") for name in ("C12", "area", "labels")),
        f"{effect['width']:+.0%}".replace("-", MINUS),
        f"{effect['crowded']:.1%}",
        f"{effect['move']:.1%}",
    ]


def compare(name: str, data: Rows, judge: Judge) -> list[list[str]]:
    """Print a table of scores, and return the rows for the table of mending."""

    def show(program: str, found: Scores) -> None:
        print_row(program, *(cell(score, found[score]) for score in COLUMNS))

    print_head(f"{name}{', estimated' if judge.estimated else ''}", *COLUMNS.values())
    show("`multiscale`", own_scores("MultiscaleMap", data, judge))
    show("`rank`", own_scores("RankMap", data, judge))
    mending = []
    for peer in PEERS:
        maps = peer_maps(name, data, peer)
        scores = [judge.score(each) for each in maps]
        show(peer, medians(scores))
        if peer == "DREAMS":
            anchor, found = anchored_like(medians(scores)["rho"], data, judge)
            show(f"`multiscale --anchor {anchor}`", found)
        if peer in MENDED:
            effect = medians(mending_effects(data, maps, scores, judge))
            mending.append([name, peer, *mending_cells(effect)])
    return mending


def main() -> None:
    mending = []
    for name, load in chosen_sets(__doc__).items():
        data, labels = load()
        mending += compare(name, data, Judge(data, labels))
    print_head(
        "Data", "Map", f"Cut in 1 {MINUS} T", "C", "Area", "Labels", "Width", "Crowded", "Move"
    )
    for row in mending:
        print_row(*row)


if __name__ == "__main__":
    main()
