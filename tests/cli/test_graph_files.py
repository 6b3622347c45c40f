"""Every file that holds one neighbour graph must give one map."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.io import mmwrite
from sklearn.neighbors import NearestNeighbors

ROWS = np.random.default_rng(0).normal(size=(150, 3))
SEARCH = NearestNeighbors(n_neighbors=6).fit(ROWS)
LISTS = SEARCH.kneighbors(return_distance=False)
MATRIX = SEARCH.kneighbors_graph().toarray().astype(int)
NAMES = np.array([f"cell{row}" for row in range(150)])
NAMED = pd.DataFrame(MATRIX, NAMES, NAMES)
SHUFFLE = np.random.default_rng(1).permutation(150)
RAGGED = [row[: 3 + i % 4] for i, row in enumerate(LISTS)]


@pytest.fixture
def mapped(truemap, tmp_path):
    pd.DataFrame(ROWS, NAMES, list("abc")).to_csv(tmp_path / "rows.csv")
    np.save(tmp_path / "lists.npy", LISTS)

    def run(graph, *options):
        arguments = "-m", "isomap", "--no-findings", "--neighbor-graph", graph, *options
        return truemap("map", "rows.csv", *arguments).stdout

    return run


FILES = {
    "a bare matrix": lambda path: np.savetxt(path, MATRIX, "%d", ","),
    "a matrix with named columns": partial(NAMED.iloc[SHUFFLE, SHUFFLE].to_csv, index=False),
    "a named matrix": NAMED.iloc[SHUFFLE, ::-1].to_csv,
    "a matrix with pandas' numbers": pd.DataFrame(MATRIX).to_csv,
    "lists with pandas' numbers": pd.DataFrame(LISTS).to_csv,
    "the data's row numbers": pd.DataFrame(LISTS, NAMES).iloc[SHUFFLE].to_csv,
    "its own row numbers": pd.DataFrame(np.argsort(SHUFFLE)[LISTS], NAMES).iloc[SHUFFLE].to_csv,
    "ids": pd.DataFrame(NAMES[LISTS], NAMES).iloc[SHUFFLE].to_csv,
}


@pytest.mark.parametrize("write", FILES.values(), ids=FILES)
def test_each_form_gives_the_same_map(mapped, tmp_path, write):
    write(tmp_path / "graph.csv")
    assert mapped("graph.csv") == mapped("lists.npy")


@pytest.mark.parametrize("delimiter", [",", " ", "\t"])
@pytest.mark.parametrize(
    "lines",
    [
        RAGGED,
        [[NAMES[row], *RAGGED[row]] for row in SHUFFLE],
        [[NAMES[row], *NAMES[RAGGED[row]]] for row in SHUFFLE],
    ],
    ids=["bare", "with ids", "of ids"],
)
def test_lines_may_differ_in_length(mapped, tmp_path, lines, delimiter):
    padded = [np.pad(row, (0, 6 - len(row)), constant_values=-1) for row in RAGGED]
    np.save(tmp_path / "padded.npy", padded)
    text = "".join(delimiter.join(map(str, line)) + "\n" for line in lines)
    (tmp_path / "ragged.txt").write_text(text)
    assert mapped("ragged.txt") == mapped("padded.npy")


def test_a_short_first_line_is_no_title(mapped, tmp_path):
    padded = LISTS.copy()
    padded[0, 1:] = -1
    np.save(tmp_path / "padded.npy", padded)
    lines = [",".join(map(str, row[row >= 0])) for row in padded]
    (tmp_path / "short.csv").write_text("\n".join(lines))
    assert mapped("short.csv") == mapped("padded.npy")


def test_dropped_rows_leave_the_graph(mapped, tmp_path):
    kept = np.arange(150) != 40
    frame = pd.DataFrame(ROWS, NAMES, list("abc"), copy=True)
    frame.iloc[40, 0] = np.nan
    frame.to_csv(tmp_path / "rows.csv")
    mmwrite(tmp_path / "kept.mtx", SEARCH.kneighbors_graph()[kept][:, kept])
    assert mapped("lists.npy", "--missing", "drop") == mapped("kept.mtx", "--missing", "drop")


@pytest.mark.usefixtures("mapped")
def test_a_graph_without_one_of_the_ids_is_refused(refused, tmp_path):
    pd.DataFrame(LISTS, NAMES).drop("cell7").to_csv(tmp_path / "graph.csv")
    message = refused("map", "rows.csv", "--neighbor-graph", "graph.csv")
    assert "lacks 1 id of the data ('cell7')" in message
