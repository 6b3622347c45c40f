"""The study of docs/unrolling.md: how noise and tuning bear on methods that unroll a sheet.

It prints Markdown tables and draws the page's pictures.
"""

import argparse
import itertools
import warnings
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
import unrolling_pictures as pictures
from sheets import SHEETS, Sheet, error, nearest_on_roll
from sklearn.metrics import euclidean_distances
from timing import print_head, print_row

import truemap

METHODS = {
    "diffusion": partial(truemap.PatchMDS, patches="diffusion"),
    "cover": partial(truemap.PatchMDS, patches="cover"),
    "clusters": partial(truemap.PatchMDS, patches="clusters"),
    "Isomap": truemap.Isomap,
    "LTSA": truemap.LTSA,
    "MVU": truemap.MVU,
}
PATCH_GRID = {"overlap": (0.25, 0.5, 0.75), "patch_size": (12, 24, 48, 96, 192)}
GRAPH_GRID = {"n_neighbors": (5, 7, 10, 14, 20)}

NOISES = dict.fromkeys(SHEETS, (0, 0.25, 0.5, 0.75, 1)) | {"picture": (0, 0.005, 0.01, 0.015, 0.02)}
# Which of each sheet's noises the grids and the example maps have.
GRID_LEVEL, EXAMPLE_LEVEL = 2, 3
UNROLLED = 0.1

DEFAULT_CASES = [("roll", noise) for noise in (0, 0.5, 0.75, 0.9, 1, 1.1, 1.25)]
DEFAULT_CASES += [("roll with a hole", 0.5), ("S-curve", 0.5)]
DEFAULT_SEEDS, CURVE_SEEDS, GRID_SEEDS = 20, 5, 2


@cache
def sample(name: str, noise: float, seed: int) -> tuple[Sheet, str]:
    """With its metric. Pictures go in as distances, which spares computing them for each fit."""
    sheet = SHEETS[name](noise=noise, seed=seed)
    if name != "picture":
        return sheet, "euclidean"
    distances = euclidean_distances(sheet.points)
    return sheet._replace(points=(distances + distances.T) / 2), "precomputed"


def fit(method: str, name: str, noise: float, seed: int, **options: float) -> dict:
    sheet, metric = sample(name, noise, seed)
    model = METHODS[method](metric=metric, random_state=seed, **options)
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", truemap.TruemapWarning)
        found = model.fit_transform(sheet.points)
    return options | {
        "method": method,
        "sheet": name,
        "noise": noise,
        "error": error(sheet.chart, found),
        "warned": any("flat sheet" in str(note.message) for note in notes),
        "map": found,
        "chart": sheet.chart,
    }


def grid_of(method: str) -> list[dict[str, float]]:
    grid = PATCH_GRID if isinstance(METHODS[method](), truemap.PatchMDS) else GRAPH_GRID
    return [dict(zip(grid, cell, strict=True)) for cell in itertools.product(*grid.values())]


def show(heading: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    print_head(*heading)
    for row in rows:
        print_row(*row)


def default_row(name: str, noise: float) -> list[object]:
    seeds = range(DEFAULT_SEEDS)
    fits = pd.DataFrame(fit("diffusion", name, noise, seed) for seed in seeds)
    floor = ""
    if name == "roll":
        sheets = (sample(name, noise, seed)[0] for seed in seeds)
        floor = f"{np.median([error(s.chart, nearest_on_roll(s.points)) for s in sheets]):.3f}"
    errors = [f"{fits.error.median():.3f}", floor, f"{fits.error.max():.3f}"]
    return [name, noise, *errors, (fits.error <= 0.08).sum(), fits.warned.sum()]


def study_defaults(_folder: Path) -> None:
    heading = ["Sheet", "Noise", "Median error", "Floor", "Worst", "Seeds within 0.08", "Warned"]
    show(heading, itertools.starmap(default_row, DEFAULT_CASES))


def study_noise(folder: Path) -> None:
    fits = pd.DataFrame(
        fit(method, name, noise, seed) | {"example": seed == 0 and level == EXAMPLE_LEVEL}
        for name in SHEETS
        for level, noise in enumerate(NOISES[name])
        for seed in range(CURVE_SEEDS)
        for method in METHODS
    )
    medians = fits.pivot_table("error", ["sheet", "noise"], "method", "median", sort=False)
    show(
        ["Sheet", "Noise", *medians.columns],
        ([*case, *errors.map("{:.3f}".format)] for case, errors in medians.iterrows()),
    )
    pictures.draw_noise(fits).savefig(folder / "unrolling-noise.png")
    pictures.draw_maps(fits[fits.example]).savefig(folder / "unrolling-maps.png")


def study_grids(folder: Path) -> None:
    fits = pd.DataFrame(
        fit(method, name, NOISES[name][GRID_LEVEL], seed, **options)
        for name in SHEETS
        for seed in range(GRID_SEEDS)
        for method in METHODS
        for options in grid_of(method)
    )
    fits["unrolled"] = fits.error <= UNROLLED
    shares = fits.pivot_table("unrolled", "sheet", "method", "mean", sort=False)
    shares.loc["all"] = shares.mean()
    show(
        ["Sheet", *shares.columns],
        ([name, *row.map("{:.0%}".format)] for name, row in shares.iterrows()),
    )
    pictures.draw_grids(fits).savefig(folder / "unrolling-grids.png")


PARTS = {"defaults": study_defaults, "noise": study_noise, "grids": study_grids}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the pictures")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    for name in arguments.only:
        PARTS[name](arguments.folder)


if __name__ == "__main__":
    main()
