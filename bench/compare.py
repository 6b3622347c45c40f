"""Times truemap beside its peers and prints a Markdown table. Run it on an idle machine."""

import argparse
from dataclasses import dataclass
from functools import partial

import contenders
import numpy as np
from contenders import Contender, Outcome, Rows
from datasets import fashion, fashion_pixels
from texts import text_embeddings, text_tfidf
from timing import Loader, Result, measure_apart, print_head, print_row

import truemap

MOST_SCORED_EXACTLY = 20_000


@dataclass
class Race:
    title: str
    load: Loader
    ours: dict[str, Contender]
    peers: dict[str, Contender]
    metric: str = "euclidean"


def against_umap(title: str, load: Loader, *methods: str, metric: str = "euclidean") -> Race:
    estimators = {"local-mds": "LocalMDS", "multiscale": "MultiscaleMap"}
    ours = {
        f"`{method}`": partial(contenders.truemap_map, estimators[method], metric=metric)
        for method in methods
    }
    peers = {"umap-learn": partial(contenders.umap_learn, metric=metric)}
    return Race(title, load, ours, peers, metric)


BOTH = "local-mds", "multiscale"
RACES = {
    "sammon": Race(
        "fashion-5000",
        partial(fashion, 5_000),
        {"`sammon`": partial(contenders.truemap_map, "Sammon")},
        {"s_gd2": contenders.s_gd2_sammon},
    ),
    "local-mds": against_umap("fashion-10000", partial(fashion, 10_000), "local-mds"),
    "check": Race(
        "fashion-20000",
        partial(fashion, 20_000),
        {"The exact check": contenders.truemap_check},
        {"scikit-learn": contenders.scikit_learn_check, "ZADU": contenders.zadu_check},
    ),
    "large": against_umap("fashion-70000", partial(fashion, 70_000), "local-mds"),
    "rank": Race(
        "fashion-70000",
        partial(fashion, 70_000),
        {"`rank`": partial(contenders.truemap_map, "RankMap")},
        {},
    ),
    "raw": against_umap("70,000 × 784 pixels", fashion_pixels, *BOTH),
    "texts": against_umap("Embedded texts", text_embeddings, *BOTH, metric="cosine"),
    "tf-idf": against_umap("TF-IDF rows", text_tfidf, "multiscale", metric="cosine"),
}


def describe(data: Rows, outcome: Outcome, metric: str) -> str:
    if isinstance(outcome, dict):
        return ", ".join(f"{name} {value:.6f}" for name, value in outcome.items())
    # UMAP gives no place to a row that shares nothing with any other.
    placed = np.isfinite(outcome).all(axis=1)
    sample = "all" if data.shape[0] <= MOST_SCORED_EXACTLY else 4000
    found = truemap.check(data[placed], outcome[placed], metric=metric, sample=sample)
    return (
        f"{'≈ ' if found.estimated else ''}T {found.trustworthiness:.4f}, "
        f"C {found.continuity:.4f}, \N{GREEK SMALL LETTER RHO} {found.distance_spearman:.2f}, "
        f"stress {found.sammon_stress:.5f}"
        + ("" if placed.all() else f", without {np.sum(~placed)} rows")
    )


def run(race: Race, with_peers: bool) -> None:
    titles = iter([race.title])

    def show(name: str, result: Result, ratio: str, quality: str = "") -> None:
        cost = f"{result.seconds:.3g} s", ratio, f"{result.megabytes:,.0f} MB"
        quality = quality or describe(race.load(), result.outcome, race.metric)
        print_row(next(titles, ""), name, *cost, quality)

    own_seconds = []
    for name, contender in race.ours.items():
        one = measure_apart(contender, race.load)
        own_seconds.append(one.seconds)
        show(name, one, "")
        two = measure_apart(contender, race.load, 2)
        is_same = np.array_equal(one.outcome, two.outcome)
        show(
            "on two threads", two, f"{one.seconds / two.seconds:.2f} × faster", "The same" * is_same
        )
    for name, peer in race.peers.items() if with_peers else ():
        theirs = measure_apart(peer, race.load)
        ratios = " and ".join(f"{theirs.seconds / seconds:.1f}" for seconds in own_seconds)
        show(name, theirs, f"{ratios} × slower")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    fashion(1)
    print_head("Data", "Program", "Time", "Against truemap", "Peak memory", "Quality")
    for name in arguments.only:
        run(RACES[name], not arguments.no_peers)


if __name__ == "__main__":
    main()
