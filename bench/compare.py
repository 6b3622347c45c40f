"""Times truemap beside its peers and prints a Markdown table. Run it on an idle machine."""

import argparse
from dataclasses import dataclass
from functools import partial

import contenders
from contenders import Contender, Outcome, Rows
from datasets import fashion, fashion_pixels
from timing import Loader, Result, measure_apart, print_head, print_row

import truemap

MOST_SCORED_EXACTLY = 20_000


@dataclass
class Race:
    title: str
    load: Loader
    ours: Contender
    peers: dict[str, Contender]


UMAP = {"umap-learn": contenders.umap_learn}
RACES = {
    "sammon": Race(
        "Sammon, fashion-5000",
        partial(fashion, 5_000),
        partial(contenders.truemap_map, "Sammon"),
        {"s_gd2": contenders.s_gd2_sammon},
    ),
    "local-mds": Race(
        "Local MDS, fashion-10000", partial(fashion, 10_000), contenders.truemap_local_mds, UMAP
    ),
    "check": Race(
        "Exact check, fashion-20000",
        partial(fashion, 20_000),
        contenders.truemap_check,
        {"scikit-learn": contenders.scikit_learn_check, "ZADU": contenders.zadu_check},
    ),
    "large": Race(
        "Local MDS, fashion-70000", partial(fashion, 70_000), contenders.truemap_local_mds, UMAP
    ),
    "rank": Race(
        "Rank map, fashion-70000",
        partial(fashion, 70_000),
        partial(contenders.truemap_map, "RankMap"),
        {},
    ),
    "raw": Race(
        "Local MDS, 70,000 × 784 pixels", fashion_pixels, contenders.truemap_local_mds, UMAP
    ),
}


def describe(data: Rows, outcome: Outcome) -> str:
    if isinstance(outcome, dict):
        return ", ".join(f"{name} {value:.6f}" for name, value in outcome.items())
    found = truemap.check(data, outcome, sample="all" if len(data) <= MOST_SCORED_EXACTLY else 4000)
    return (
        f"{'≈ ' if found.estimated else ''}T {found.trustworthiness:.4f}, "
        f"C {found.continuity:.4f}, \N{GREEK SMALL LETTER RHO} {found.distance_spearman:.2f}, "
        f"stress {found.sammon_stress:.5f}"
    )


def run(race: Race, with_peers: bool) -> None:
    def show(title: str, name: str, result: Result, ratio: str) -> None:
        cost = f"{result.seconds:.3g} s", ratio, f"{result.megabytes:,.0f} MB"
        print_row(title, name, *cost, describe(race.load(), result.outcome))

    one = measure_apart(race.ours, race.load)
    show(race.title, "truemap", one, "")
    two = measure_apart(race.ours, race.load, 2)
    show("", "truemap, two threads", two, f"{one.seconds / two.seconds:.2f} × faster")
    for name, peer in race.peers.items() if with_peers else ():
        theirs = measure_apart(peer, race.load)
        show("", name, theirs, f"{theirs.seconds / one.seconds:.1f} × slower")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    fashion(1)
    print_head("Work", "Program", "Time", "Against truemap", "Peak memory", "Quality")
    for name in arguments.only:
        run(RACES[name], not arguments.no_peers)


if __name__ == "__main__":
    main()
