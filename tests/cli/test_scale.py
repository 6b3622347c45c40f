"""What changes for many rows: the engine, the estimates and a neighbour graph of one's own."""

import json

import numpy as np
import pytest
from scipy.io import mmwrite
from sklearn.neighbors import NearestNeighbors

ROWS = np.random.default_rng(0).normal(size=(300, 4))


@pytest.fixture
def search(tmp_path):
    np.save(tmp_path / "rows.npy", ROWS)
    return NearestNeighbors(n_neighbors=9).fit(ROWS)


def test_many_rows_get_the_multilevel_engine_and_marked_estimates(truemap, tmp_path):
    truemap("generate", "s-curve", "-n", 10_001, "-o", "sheet.csv")
    outputs = "--points", "points.csv", "--plot", "plot.svg", "--report", "page.html"
    done = truemap("map", "sheet.csv", "--json", *outputs)
    (found,) = json.loads(done.stdout)["maps"]
    assert "sampled pairs" in found["summary"]
    assert found["estimated"]
    assert found["sampled_points"] == 1000
    low, high = found["intervals"]["continuity"]
    assert 0.99 < low < found["continuity"] < high <= 1
    assert "~ marks an estimate" in done.stderr
    assert (tmp_path / "points.csv").read_text().splitlines()[1].endswith(",true")
    assert "are estimates" in (tmp_path / "plot.svg").read_text()
    assert '"estimated":true' in (tmp_path / "page.html").read_text()


def test_a_graph_in_any_format_takes_the_place_of_the_search(truemap, tmp_path, search):
    lists = search.kneighbors(return_distance=False)
    np.save(tmp_path / "lists.npy", lists)
    np.savetxt(tmp_path / "lists.csv", lists, "%d", ",")
    mmwrite(tmp_path / "links.mtx", search.kneighbors_graph())
    expected = truemap("map", "rows.npy", "--neighbors", 9).stdout
    assert expected != truemap("map", "rows.npy").stdout
    for graph in ("lists.npy", "lists.csv", "links.mtx"):
        assert truemap("map", "rows.npy", "--neighbor-graph", graph).stdout == expected, graph


def test_a_graph_counted_from_one_is_refused(refused, tmp_path, search):
    np.save(tmp_path / "lists.npy", search.kneighbors(return_distance=False) + 1)
    assert "from 0 to 299" in refused("map", "rows.npy", "--neighbor-graph", "lists.npy")


@pytest.mark.parametrize(
    "options", [("--engine", "fast"), ("--sample", "1"), ("-m", "pca", "--engine", "exact")]
)
def test_a_bad_engine_or_sample_is_bad_usage(refused, box, options):
    assert options[-2].lstrip("-") in refused("map", box, *options, status=2)
