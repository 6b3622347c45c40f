"""Times eight classic methods beside their peers, one thread each, with the quality of each map."""

import argparse
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import sheets
from contenders import Rows
from datasets import fashion
from scipy.spatial.distance import cdist, pdist
from scipy.special import logsumexp
from timing import Loader, measure_apart, print_head, print_row

K = 12
GRID = 20

# A map, under "map", and whatever else its measure needs.
Fit = dict[str, Any]
Fitter = Callable[[Rows], Fit]


def ours(estimator: str, data: Rows, **options: Any) -> Fit:
    import truemap

    model = getattr(truemap, estimator)(n_jobs=1, **options).fit(data)
    told = re.search(r"(?:likelihood|error) of (-?[\d.e+-]*\d)", model.summary_)
    return {"map": model.embedding_, "figure": told and float(told[1])}


def scikit_learn(estimator: str, data: Rows, **options: Any) -> Fit:
    from sklearn import manifold

    return {"map": getattr(manifold, estimator)(random_state=0, **options).fit_transform(data)}


def scikit_learn_kernel_pca(data: Rows) -> Fit:
    from sklearn.decomposition import KernelPCA

    gamma = 0.5 / np.median(pdist(data[:200])) ** 2
    return {"map": KernelPCA(2, kernel="rbf", gamma=gamma, random_state=0).fit_transform(data)}


def minisom(data: Rows) -> Fit:
    """Ten passes. Its default radius of 1 would leave a grid of this size in disorder."""
    from minisom import MiniSom

    som = MiniSom(GRID, GRID, data.shape[1], sigma=3, random_seed=0)
    som.pca_weights_init(data)
    som.train(data, 10 * len(data), random_order=True)
    winners = np.array([som.winner(row) for row in data])
    errors = np.linalg.norm(data - som.get_weights()[tuple(winners.T)], axis=1)
    return {"map": winners.astype(float), "figure": errors.mean()}


def ugtm(data: Rows) -> Fit:
    """With as many nodes and basis functions as ours. Its `runGTM` would standardise the data."""
    from ugtm import initialize, optimize

    mean = data.mean(axis=0)
    start = initialize(data - mean, k=GRID, m=(GRID + 1) // 3, s=0.3)
    model = optimize(data - mean, start, regul=0.1, niter=200, verbose=False)
    return {"map": model.matMeans, "centers": model.matY.T + mean, "variance": model.betaInv}


def gpy(data: Rows) -> Fit:
    """With our kernel, and stopped after as many steps as we may take."""
    import GPy

    model = GPy.models.GPLVM(data - data.mean(axis=0), 2, kernel=GPy.kern.RBF(2))
    model.optimize(max_iters=300)
    return {"map": np.array(model.X), "figure": float(model.log_likelihood()) / len(data)}


def kruskal_stress(data: Rows, fit: Fit) -> str:
    from scipy.optimize import isotonic_regression

    lengths = pdist(fit["map"])[np.argsort(pdist(data))]
    misfit = np.linalg.norm(lengths - isotonic_regression(lengths).x) / np.linalg.norm(lengths)
    return f"stress {100 * misfit:.3f}%"


def log_likelihood(data: Rows, fit: Fit) -> str:
    if "centers" in fit:
        powers = -cdist(data, fit["centers"], "sqeuclidean") / (2 * fit["variance"])
        constant = np.log(GRID**2) + data.shape[1] / 2 * np.log(2 * np.pi * fit["variance"])
        return f"log-likelihood {logsumexp(powers, axis=1).mean() - constant:.3f}"
    return f"log-likelihood {fit['figure']:.3f}"


def quantization_error(_data: Rows, fit: Fit) -> str:
    return f"quantisation error {fit['figure']:.3f}"


def affine_error(data: Rows, fit: Fit) -> str:
    """These methods keep no aspect ratio, so the map is first stretched to fit the true chart."""
    chart = sheets.roll(len(data)).chart
    terms = np.column_stack([fit["map"] / fit["map"].std(), np.ones(len(data))])
    return f"error {sheets.error(chart, terms @ np.linalg.lstsq(terms, chart)[0]):.4f}"


def roll(count: int) -> Rows:
    return sheets.roll(count).points


def images(count: int) -> Rows:
    return fashion(count).astype(float)


@dataclass
class Race:
    method: str
    load: Callable[[int], Rows]
    rows: int
    own: Fitter
    peer_name: str
    peer: Fitter
    measure: Callable[[Rows, Fit], str] = lambda _data, _fit: ""


lle = partial(scikit_learn, "LocallyLinearEmbedding", n_neighbors=K)
hessian = partial(lle, method="hessian")
# It counts a point among its own neighbours.
spectral = partial(scikit_learn, "SpectralEmbedding", n_neighbors=K + 1)
nonmetric = partial(scikit_learn, "MDS", metric_mds=False, init="classical_mds")
PEER = "scikit-learn"

RACES = [
    Race(
        "nonmetric-mds",
        images,
        1000,
        partial(ours, "NonmetricMDS"),
        PEER,
        nonmetric,
        kruskal_stress,
    ),
    Race("kernel-pca", images, 10_000, partial(ours, "KernelPCA"), PEER, scikit_learn_kernel_pca),
    Race("lle", roll, 10_000, partial(ours, "LLE"), PEER, lle, affine_error),
    Race("lle", images, 5000, partial(ours, "LLE"), PEER, lle),
    Race("hessian-lle", roll, 5000, partial(ours, "HessianLLE"), PEER, hessian, affine_error),
    Race("laplacian-eigenmap", roll, 20_000, partial(ours, "LaplacianEigenmap"), PEER, spectral),
    Race("laplacian-eigenmap", images, 5000, partial(ours, "LaplacianEigenmap"), PEER, spectral),
    Race(
        "som", images, 5000, partial(ours, "SOM", grid=GRID), "MiniSom", minisom, quantization_error
    ),
    Race("gtm", images, 3000, partial(ours, "GTM", grid=GRID), "ugtm", ugtm, log_likelihood),
    Race("gplvm", images, 500, partial(ours, "GPLVM"), "GPy", gpy, log_likelihood),
]


def warmed_up(fitter: Fitter, data: Rows, _threads: int) -> Callable[[], Fit]:
    """A first small fit keeps the imports off the clock."""
    with warnings.catch_warnings(action="ignore"):
        fitter(data[:60])
    return partial(fitter, data)


def main() -> None:
    import truemap

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of the names of the methods to run")
    only = parser.parse_args().only.lower()
    warnings.filterwarnings("ignore", "Distances in the map are heavily tied")
    print_head("Method", "Data", "Program", "Time", "T", "C", "Its own measure")
    for race in (race for race in RACES if only in race.method):
        load: Loader = partial(race.load, race.rows)
        data = load()
        for name, fitter in ("truemap", race.own), (race.peer_name, race.peer):
            result = measure_apart(partial(warmed_up, fitter), load, least_seconds=1)
            found = truemap.check(data, result.outcome["map"], K, n_jobs=1)
            scores = f"{found.trustworthiness:.4f}", f"{found.continuity:.4f}"
            subject = f"`{race.method}`", f"{race.rows:,} {race.load.__name__}", name
            print_row(
                *subject, f"{result.seconds:.3g} s", *scores, race.measure(data, result.outcome)
            )


if __name__ == "__main__":
    main()
