"""The multiscale map's speed beside its peers', and the false gaps in its maps of one cluster.

Run it on an idle machine.
"""

import argparse
from collections.abc import Callable
from functools import partial

import contenders
import numpy as np
from contenders import Contender
from controls import ONE_CLUSTER, Control
from datasets import fashion, fashion_labels, shifted_fashion
from judge import Judge
from timing import measure_apart, print_head, print_row

import truemap

PEERS: dict[str, Contender] = {
    "umap-learn": contenders.umap_learn,
    "tsne-h2pack": contenders.tsne_h2pack,
    "manifolds-rs": partial(contenders.manifolds_rs, "TSNE"),
}


def print_race() -> None:
    load = partial(fashion, 70_000)
    judge = Judge(load(), fashion_labels())
    print_head("fashion-70000", "Time", "Over ours", "Peak memory", "Kept", "Area")
    ours = contenders.truemap_multiscale
    entries = [("`multiscale`", ours, 1), ("`multiscale`, two threads", ours, 2)]
    own_seconds = None
    for name, contender, threads in entries + [(name, peer, 1) for name, peer in PEERS.items()]:
        result = measure_apart(contender, load, threads, least_seconds=12)
        own_seconds = own_seconds or result.seconds
        found = judge.score(np.asarray(result.outcome))
        print_row(
            name,
            f"{result.seconds:.3g} s",
            f"{result.seconds / own_seconds:.2f}",
            f"{result.megabytes:,.0f} MB",
            *(f"{found[score]:.3f}" for score in ("kept", "area")),
        )


def print_growth() -> None:
    print_head("Shifted images", "Time", "Peak memory")
    for rows in (70_000, 1_000_000):
        result = measure_apart(contenders.truemap_multiscale, partial(shifted_fashion, rows))
        print_row(f"{rows:,}", f"{result.seconds:.3g} s", f"{result.megabytes:,.0f} MB")


def false_gaps(control: Control) -> tuple[int, int]:
    """In our map, and in the control's own."""
    data = control.data()[0]
    ours, theirs = (
        sum(finding.kind == "false-gap" for finding in truemap.check(data, flat).findings)
        for flat in (
            truemap.MultiscaleMap(random_state=control.seed).fit_transform(data),
            control.map(),
        )
    )
    return ours, theirs


def print_false_gaps() -> None:
    print_head("False gaps in five maps", "`multiscale`", "openTSNE")
    for shape in ONE_CLUSTER:
        counts = [false_gaps(Control(shape, "tsne-30", seed)) for seed in range(5)]
        print_row(shape, *np.sum(counts, axis=0))


PARTS: dict[str, Callable[[], None]] = {
    "race": print_race,
    "growth": print_growth,
    "gaps": print_false_gaps,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    for part in parser.parse_args().only:
        PARTS[part]()
