"""Races the searches for every row's nearest. Prints Markdown tables. Run it on an idle machine."""

import argparse
from functools import partial

import contenders
import numpy as np
from contenders import NEIGHBORS, Contender, Rows
from datasets import fashion, fashion_pixels
from numpy.typing import NDArray
from texts import text_embeddings
from timing import Loader, measure_apart, print_head, print_row

JUDGED = 2000

PEERS = {
    "faiss IVF, {} cells, {} probes": contenders.faiss_ivf_neighbors,
    "faiss HNSW, M {}, ef {}": contenders.faiss_hnsw_neighbors,
    "hnswlib, M {}, ef {}": contenders.hnswlib_neighbors,
    "pynndescent, {} listed, {} rounds": contenders.pynndescent_neighbors,
}

# Each peer has a setting whose recall is at least 0.95, and near truemap's. The texts' rows have
# length 1, so the peers' Euclidean neighbours are those by cosine.
RACES: dict[str, tuple[Loader, str, list[tuple[int, int]]]] = {
    "fashion-70000": (
        partial(fashion, 70_000),
        "euclidean",
        [(512, 12), (12, 40), (12, 40), (21, 2)],
    ),
    "pixels": (fashion_pixels, "euclidean", [(512, 8), (12, 36), (10, 36), (21, 2)]),
    "texts": (text_embeddings, "cosine", [(1024, 128), (20, 64), (16, 44), (21, 5)]),
}


def true_neighbors(data: Rows) -> NDArray[np.intp]:
    rows = data.astype(float)
    squares = np.einsum("ij,ij->i", rows, rows)
    found = []
    for batch in np.array_split(np.arange(JUDGED), 10):
        apart = squares - 2 * rows[batch] @ rows.T
        apart[np.arange(len(batch)), batch] = np.inf
        found.append(np.argpartition(apart, NEIGHBORS)[:, :NEIGHBORS])
    return np.concatenate(found)


def race(name: str) -> None:
    load, metric, settings = RACES[name]
    truth = true_neighbors(load())
    searches: dict[str, Contender] = {
        "truemap": partial(contenders.truemap_neighbors, metric=metric)
    }
    for (title, peer), setting in zip(PEERS.items(), settings, strict=True):
        searches[title.format(*setting)] = partial(peer, *setting)
    print_head(f"Search of {name}", "Time", "Recall")
    for title, contender in searches.items():
        result = measure_apart(contender, load)
        found = np.asarray(result.outcome)[:JUDGED]
        recall = (truth[:, :, np.newaxis] == found[:, np.newaxis]).any(axis=2).mean()
        print_row(title, f"{result.seconds:.3g} s", f"{recall:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=RACES, default=list(RACES))
    for name in parser.parse_args().only:
        race(name)


if __name__ == "__main__":
    main()
