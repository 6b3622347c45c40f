"""Every form of one neighbour graph must give one map."""

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors

import truemap

ROWS = np.random.default_rng(0).normal(size=(150, 3))
SEARCH = NearestNeighbors(n_neighbors=6).fit(ROWS)
LISTS = SEARCH.kneighbors(return_distance=False)
NAMES = np.array([f"cell{row}" for row in range(150)], object)
NUMBERS = np.arange(150) * 7 + 1000
SHUFFLE = np.random.default_rng(1).permutation(150)


def mapped(graph, rows=ROWS):
    return truemap.Isomap().fit_transform(rows, neighbor_graph=graph)


@pytest.mark.parametrize("mode", ["connectivity", "distance"])
def test_a_dense_adjacency_matrix_holds_links(mode):
    np.testing.assert_array_equal(
        mapped(SEARCH.kneighbors_graph(mode=mode).toarray()), mapped(LISTS)
    )


def test_a_square_table_of_all_rows_is_still_lists():
    everyone = SEARCH.kneighbors(ROWS, 150, return_distance=False)
    np.testing.assert_array_equal(mapped(everyone), mapped(None))


def test_a_matrix_of_flags_must_be_square():
    with pytest.raises(ValueError, match="150 by 149, but one of 0 and 1 must be square"):
        mapped(SEARCH.kneighbors_graph().toarray()[:, 1:])


def test_lists_may_differ_in_length():
    ragged = SEARCH.radius_neighbors(radius=1, return_distance=False)
    expected = mapped(SEARCH.radius_neighbors_graph(radius=1))
    for graph in (ragged, [list(row) for row in ragged]):
        np.testing.assert_array_equal(mapped(graph), expected)


@pytest.mark.parametrize("ids", [NAMES, NUMBERS])
@pytest.mark.parametrize(
    "make",
    [
        lambda ids: pd.DataFrame(LISTS, ids).iloc[SHUFFLE],
        lambda ids: pd.DataFrame(np.argsort(SHUFFLE)[LISTS], ids).iloc[SHUFFLE],
        lambda ids: pd.DataFrame(ids[LISTS], ids).iloc[SHUFFLE],
        lambda ids: pd.DataFrame(SEARCH.kneighbors_graph().toarray(), ids, ids).iloc[SHUFFLE, ::-1],
    ],
    ids=["the data's row numbers", "its own row numbers", "ids", "a matrix"],
)
def test_a_frame_is_matched_by_its_index(ids, make):
    np.testing.assert_array_equal(mapped(make(ids), pd.DataFrame(ROWS, ids)), mapped(LISTS))


def test_a_frame_of_other_rows_is_refused():
    with pytest.raises(ValueError, match="neighbor_graph lacks 150 rows"):
        mapped(pd.DataFrame(LISTS, NUMBERS), pd.DataFrame(ROWS, NAMES))


def test_numbers_that_fit_no_reading_are_refused():
    at_random = np.random.default_rng(2).integers(150, size=(150, 6))
    with pytest.raises(ValueError, match="the distances do not tell which"):
        mapped(pd.DataFrame(at_random, NAMES[SHUFFLE]), pd.DataFrame(ROWS, NAMES))
