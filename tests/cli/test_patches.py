"""patch-mds through the command."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.spatial import procrustes


@pytest.fixture
def roll(truemap):
    truemap("generate", "swiss-roll", "--noise", 0.25, "-o", "roll.csv", "--chart", "chart.csv")
    return "roll.csv"


def error_of(folder, name):
    chart, found = (pd.read_csv(folder / file)[["x", "y"]] for file in ("chart.csv", name))
    return np.sqrt(procrustes(chart, found)[2])


def test_the_default_unrolls_a_noisy_roll_without_a_note(truemap, roll, tmp_path):
    done = truemap("map", roll, "-m", "patch-mds", "-o", "map.csv", "--json")
    assert json.loads(done.stdout)["notes"] == []
    assert error_of(tmp_path, "map.csv") < 0.025


def test_a_cover_takes_its_size_and_overlap(truemap, roll, tmp_path):
    options = ["--patches", "cover", "--patch-size", 30, "--overlap", 0.5]
    done = truemap("map", roll, "-m", "patch-mds", *options, "-o", "map.csv", "--json")
    assert "cover patches of about 30 points" in json.loads(done.stdout)["maps"][0]["summary"]
    assert error_of(tmp_path, "map.csv") < 0.05


def test_points_has_the_patches_and_leaves_them_empty_for_other_maps(truemap, roll, tmp_path):
    truemap("map", roll, "-m", "patch-mds,pca", "--points", "points.csv")
    table = pd.read_csv(tmp_path / "points.csv", index_col="map")
    assert table.loc["pca", ["patch", "patch_residual"]].isna().all(axis=None)
    patches = table.loc["patch-mds"].groupby("patch")
    assert patches.ngroups > 30
    assert (patches.patch_residual.nunique() == 1).all()
    assert patches.x.std().max() < 4


def test_a_sphere_gets_a_warning(truemap):
    truemap("generate", "sphere", "-n", 800, "-o", "sphere.csv")
    done = truemap("map", "sphere.csv", "-m", "patch-mds", "--json")
    assert "flat sheet of dimension 2" in json.loads(done.stdout)["notes"][0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["-m", "patch-mds", "--patches", "squares"], "diffusion"),
        (["-m", "patch-mds", "--overlap", 1], "below 1"),
        (["-m", "patch-mds", "--patch-size", 4], "share at least 3 points"),
        (["-m", "patch-mds", "--patch-size", 5000], "at most 1000"),
        (["-m", "pca", "--patch-size", 20], "patch"),
    ],
)
def test_bad_options_are_refused(refused, box, options, words):
    assert words in refused("map", box, *options, status=2)


def test_new_rows_are_placed_on_a_saved_map_of_a_noisy_roll(truemap, roll, tmp_path):
    truemap("map", roll, "-m", "patch-mds", "-o", "map.csv", "--save", "roll.model")
    new = ["-n", 500, "--noise", 0.25, "--seed", 1, "-o", "new.csv", "--chart", "new-chart.csv"]
    truemap("generate", "swiss-roll", *new)
    truemap("place", "roll.model", "new.csv", "-o", "new-map.csv")
    for name in ("chart.csv", "map.csv"):
        tables = [pd.read_csv(tmp_path / file) for file in (name, f"new-{name}")]
        pd.concat(tables).to_csv(tmp_path / name)
    assert error_of(tmp_path, "map.csv") < 0.025
