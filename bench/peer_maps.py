"""Other programs' maps of the labelled sets. Each is made once, and kept in build/bench/maps.

Run it to make them ahead of time.
"""

from collections.abc import Callable
from functools import partial

import contenders
import numpy as np
from contenders import Rows, Work
from datasets import CACHE
from labelled import chosen_sets
from timing import run_apart

SEEDS = (0, 1, 2)
PEERS: dict[str, Callable[..., Work]] = {
    "openTSNE": contenders.open_tsne,
    "umap-learn": contenders.umap_learn,
    "DREAMS": partial(contenders.manifolds_rs, "DREAMS"),
    "manifolds-rs": partial(contenders.manifolds_rs, "TSNE"),
    "tsne-h2pack": contenders.tsne_h2pack,
    "PaCMAP": contenders.pacmap,
}


def map_with_each_seed(peer: str, data: Rows) -> Rows:
    return np.array([PEERS[peer](data, 1, seed=seed)() for seed in SEEDS])


def peer_maps(name: str, data: Rows, peer: str) -> Rows:
    """A map for each seed."""
    path = CACHE / "maps" / f"{name}_{peer}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, run_apart(partial(map_with_each_seed, peer, data)))
    return np.asarray(np.load(path), float)


if __name__ == "__main__":
    sets = {name: load()[0] for name, load in chosen_sets(__doc__).items()}
    for peer in PEERS:
        for name, data in sets.items():
            peer_maps(name, data, peer)
            print(peer, name, flush=True)
