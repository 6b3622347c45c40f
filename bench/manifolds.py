"""Times the methods on the neighbour graph beside their peers, one thread each, on Swiss rolls."""

import argparse
from functools import partial

import numpy as np
import sheets
from contenders import Contender, Rows, Work, truemap_map
from timing import measure_apart, print_head, print_row

K = 12
LANDMARKS = 200


def tapkee_ltsa(points: Rows, _threads: int) -> Work:
    """Its check would find the graph in pieces, and double K at several times the cost."""
    from tapkee import embed

    return partial(embed, points.T, "ltsa", "vptree", num_neighbors=K, check_connectivity=False)


def tapkee_isomap(points: Rows, _threads: int) -> Work:
    """Its links lead one way, so it needs more than K of them to reach every point."""
    from tapkee import embed

    share = LANDMARKS / len(points)
    return partial(embed, points.T, "l-isomap", "vptree", num_neighbors=15, landmark_ratio=share)


def scikit_learn_isomap(points: Rows, _threads: int) -> Work:
    from sklearn.manifold import Isomap

    Isomap(n_neighbors=K).fit(points[:500])
    return partial(Isomap(n_neighbors=K).fit_transform, points)


RACES: dict[int, dict[str, Contender]] = {
    5_000: {
        "`isomap`": partial(truemap_map, "Isomap"),
        "`mvu`": partial(truemap_map, "MVU"),
        "scikit-learn's Isomap": scikit_learn_isomap,
    },
    100_000: {
        "`patch-mds`": partial(truemap_map, "PatchMDS"),
        "`ltsa`": partial(truemap_map, "LTSA"),
        "tapkee's LTSA": tapkee_ltsa,
        "`isomap`, 200 landmarks": partial(truemap_map, "Isomap"),
        "tapkee's Isomap, 200 landmarks": tapkee_isomap,
        "`diffusion-map`": partial(truemap_map, "DiffusionMap"),
    },
    1_000_000: {"`patch-mds`": partial(truemap_map, "PatchMDS")},
}


def roll_points(count: int) -> Rows:
    return sheets.roll(count).points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of the names of the programs to run")
    only = parser.parse_args().only.lower()
    print_head("Points", "Program", "Time", "Peak memory", "Error")
    for count, race in RACES.items():
        for name in (name for name in race if only in name.lower()):
            result = measure_apart(race[name], partial(roll_points, count))
            error = sheets.error(sheets.roll(count).chart, np.asarray(result.outcome))
            cost = f"{result.seconds:.3g} s", f"{result.megabytes:,.0f} MB"
            print_row(f"{count:,}", name, *cost, f"{error:.4f}")


if __name__ == "__main__":
    main()
