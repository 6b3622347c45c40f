import numpy as np
import pytest
from sklearn.manifold import trustworthiness
from sklearn.neighbors import NearestNeighbors

import truemap

X = np.random.default_rng(0).normal(size=(600, 5))


def test_a_sampled_check_brackets_scikit_learns_score():
    found = truemap.check(X, X[:, :2], sample=200)
    low, high = found.intervals["trustworthiness"]
    assert (found.estimated, found.sampled_points) == (True, 200)
    assert low < trustworthiness(X, X[:, :2], n_neighbors=12) < high < low + 0.01


def test_a_graph_takes_the_place_of_the_search():
    search = NearestNeighbors(n_neighbors=8).fit(X)
    expected = truemap.LocalMDS(n_neighbors=8, engine="multilevel").fit_transform(X)
    model = truemap.LocalMDS(engine="multilevel")
    for graph in (
        search.kneighbors(return_distance=False),
        search.kneighbors_graph(mode="distance"),
    ):
        np.testing.assert_array_equal(model.fit_transform(X, neighbor_graph=graph), expected)
    with pytest.raises(ValueError, match="hardly shorter than those of random pairs"):
        model.fit(X[::-1], neighbor_graph=graph)
