"""`generate`, and the commands that need no data."""

import io
from collections import Counter

import numpy as np
import pytest


def coordinates(text, columns=(1, 2, 3)):
    return np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1, usecols=columns)


def test_the_open_box_is_a_grid_on_five_faces(truemap):
    text = truemap("generate", "open-box").stdout
    grid = np.indices((11, 11, 11)).reshape(3, -1).T
    on_box = np.isin(grid[:, :2], (0, 10)).any(axis=1) | (grid[:, 2] == 0)
    assert sorted(map(tuple, coordinates(text))) == sorted(map(tuple, grid[on_box] / 10))
    assert Counter(line.split(",")[-1] for line in text.splitlines())["bottom"] == 121


@pytest.mark.parametrize("shape", ["open-box", "swiss-roll", "s-curve", "sphere"])
def test_a_shape_has_its_count_and_maps_by_three_features(truemap, shape):
    truemap("generate", shape, "-n", 77, "-o", "shape.csv")
    assert "77 rows, 3 features" in truemap("map", "shape.csv", "-m", "pca").stderr


@pytest.mark.parametrize("shape", ["swiss-roll", "s-curve"])
def test_the_chart_keeps_short_distances(truemap, tmp_path, shape):
    points = coordinates(truemap("generate", shape, "-n", 900, "--chart", "chart.csv").stdout)
    chart = coordinates((tmp_path / "chart.csv").read_text(), (1, 2))
    in_space, in_chart = (np.linalg.norm(x[:, None] - x, axis=2) for x in (points, chart))
    near = in_chart < 1
    assert near.sum() > 2 * len(points)
    np.testing.assert_allclose(in_space[near], in_chart[near], rtol=3e-3)


def test_noise_and_seed(truemap):
    def sphere(*options):
        return coordinates(truemap("generate", "sphere", *options).stdout)

    np.testing.assert_allclose(np.linalg.norm(sphere(), axis=1), 1)
    assert np.std(sphere("--noise", 0.2) - sphere()) == pytest.approx(0.2, rel=0.05)
    assert not np.array_equal(sphere("--seed", 1), sphere())


def test_methods_are_listed_with_their_options(truemap):
    text = truemap("methods").stdout
    for method in ("local-mds (default)", "dd-hds", "sammon", "cca", "pca", "classical-mds"):
        assert method in text.splitlines()
    assert "--tradeoff" in text


def test_version_and_help(truemap):
    assert truemap("--version").stdout.startswith("truemap 0.")
    assert "sweep" in truemap("--help").stdout
    assert "--steps" in truemap("sweep", "--help").stdout
