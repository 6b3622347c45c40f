"""How often the findings are right, on data and maps whose faults are known.

Prints a line for each target, and fails if one is missed. `--seeds 3 4` runs only those seeds.
"""

import argparse
import itertools
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from controls import ONE_CLUSTER, SEVERAL_CLUSTERS, USUAL_ROWS, Control, controls
from scipy.spatial import KDTree
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score

import truemap

CUT_KINDS = {"false-gap", "split-group"}
OVERLAY_KINDS = {"hidden-gap", "false-contact"}
DIGITS_MAP = "examples/digits-umap.csv"


class Trial(NamedTuple):
    target: str
    least_share: float
    passed: bool


class Scene(NamedTuple):
    name: str
    data: np.ndarray
    labels: np.ndarray
    map: np.ndarray


def names(found: truemap.Diagnosis, kinds: set[str], rows: np.ndarray) -> bool:
    """Whether a finding of these kinds is about some of the rows in this mask."""
    return any(each.kind in kinds and rows[each.rows].any() for each in found.findings)


def cluster_trials(seeds: list[int]) -> Iterator[Trial]:
    for control in controls():
        if control.seed not in seeds:
            continue
        data, labels = control.data()
        cluster_of = truemap.check(data, control.map()).cluster_of
        if control.shape in ONE_CLUSTER:
            one = cluster_of.max() == 0
            yield Trial(f"One cluster, {control.rows} rows", 0.95, one)
            yield Trial(f"One cluster, {control.rows} rows: {control.shape}", 0.85, one)
        elif control.shape == "five-sd":
            yield Trial("ARI of 0.9 at 5 SD", 0.8, adjusted_rand_score(labels, cluster_of) >= 0.9)
        else:
            yield Trial("ARI of 0.95", 0.95, adjusted_rand_score(labels, cluster_of) >= 0.95)


def scenes(seed: int) -> Iterator[Scene]:
    """Sound maps of separate groups, to be spoilt."""
    for shape, mapper in itertools.product(("six-sd", "unequal-spreads"), ("umap", "tsne-30")):
        control = Control(shape, mapper, seed)
        yield Scene("Gaussians", *control.data(), control.map())
    data, labels = Control("rare-group", "umap", seed).data()
    yield Scene("Gaussians", data, labels, PCA(2, random_state=0).fit_transform(data))
    data, labels = load_digits(return_X_y=True)
    yield Scene("digits", data, labels, np.loadtxt(DIGITS_MAP, delimiter=",", skiprows=1)[:, -2:])


def moved_clear(map: np.ndarray, rows: np.ndarray, way: np.ndarray, space: float) -> np.ndarray:
    """The map with these rows moved along `way` until `space` parts them from all others."""
    others = KDTree(map[~rows])
    moved = map.copy()
    while others.query(moved[rows])[0].min() < space:
        moved[rows] += way * space / 4
    return moved


def cut_trials(scene: Scene, rng: np.random.Generator) -> Iterator[Trial]:
    width = np.ptp(scene.map, axis=0).max()
    for label in np.unique(scene.labels):
        group = scene.labels == label
        angle = rng.uniform(0, 2 * np.pi)
        way = np.array([np.cos(angle), np.sin(angle)])
        scores = {"along a line": scene.map @ way, "at random": rng.uniform(size=len(group))}
        for (cut, score), (far, space) in itertools.product(
            scores.items(), {"near": 0.08, "far": 1.0}.items()
        ):
            half = group & (score > np.median(score[group]))
            spoilt = moved_clear(scene.map, half, way, space * width)
            for given, labels in {"with": scene.labels, "without": None}.items():
                named = names(truemap.check(scene.data, spoilt, labels=labels), CUT_KINDS, half)
                target = f"A cut group is named, {given} labels"
                yield Trial(target, 0.95, named)
                yield Trial(f"{target}: {scene.name}, {cut}, {far}", 0, named)


def overlay_trials(scene: Scene, rng: np.random.Generator) -> Iterator[Trial]:
    pairs = list(itertools.combinations(np.unique(scene.labels), 2))
    for first, second in rng.permutation(pairs)[:10]:
        host, guest = scene.labels == first, scene.labels == second
        laid = scene.map.copy()
        laid[guest] += np.median(laid[host], axis=0) - np.median(laid[guest], axis=0)
        for given, labels in {"with": scene.labels, "without": None}.items():
            named = names(
                truemap.check(scene.data, laid, labels=labels), OVERLAY_KINDS, host | guest
            )
            yield Trial(f"Overlaid groups are named, {given} labels", 0.95, named)
            yield Trial(f"Overlaid groups are named, {given} labels: {scene.name}", 0, named)


def sound_map_trials(seed: int) -> Iterator[Trial]:
    for shape in (*ONE_CLUSTER, *SEVERAL_CLUSTERS):
        for rows in (300, USUAL_ROWS):
            data, labels = Control(shape, "", seed, rows).data()
            flat = PCA(2, random_state=0).fit_transform(data)
            everything = np.ones(rows, dtype=bool)
            found = truemap.check(flat, flat, labels=labels)
            faulted = names(found, CUT_KINDS | OVERLAY_KINDS, everything)
            yield Trial("A perfect map has no fault", 1, not faulted)
            split = names(truemap.check(data, flat, labels=labels), CUT_KINDS, everything)
            yield Trial("A group in a PCA map is not split", 1, not split)


def all_trials(seeds: list[int]) -> Iterator[Trial]:
    yield from cluster_trials(seeds)
    spoilers: tuple[Callable[..., Iterator[Trial]], ...] = (cut_trials, overlay_trials)
    for seed in seeds:
        for scene, spoil in itertools.product(scenes(seed), spoilers):
            yield from spoil(scene, np.random.default_rng(seed))
        yield from sound_map_trials(seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=list(range(5)))
    # A line has one column that is far wider than the rest, and is meant to.
    warnings.filterwarnings("ignore", "The scales of the columns differ")
    outcomes = defaultdict(list)
    for trial in all_trials(parser.parse_args().seeds):
        outcomes[trial.target, trial.least_share].append(trial.passed)
    missed = False
    for (target, least_share), passed in sorted(outcomes.items()):
        short = np.mean(passed) < least_share
        missed |= bool(short)
        print(f"{target:72} {sum(passed):4} of {len(passed):<4}{'  MISSED' if short else ''}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
