import numpy as np
import pytest
from scipy.spatial import procrustes
from scipy.spatial.distance import cdist
from sklearn.manifold import trustworthiness
from sklearn.neighbors import NearestNeighbors

import truemap

X = np.random.default_rng(0).normal(size=(600, 5))


def test_a_sampled_check_brackets_scikit_learns_score():
    exact = trustworthiness(X, X[:, :2], n_neighbors=12)
    bracketed = 0
    for seed in range(20):
        found = truemap.check(X, X[:, :2], sample=200, random_state=seed)
        low, high = found.intervals["trustworthiness"]
        assert (found.estimated, found.sampled_points) == (True, 200)
        assert high < low + 0.01
        bracketed += low < exact < high
    # Intervals of 95% miss six times in twenty with a chance of 0.03%.
    assert bracketed >= 15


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


def test_a_frame_marks_estimates():
    assert truemap.check(X, X[:, :2], sample=200).to_frame().estimated.all()
    assert "estimated" not in truemap.check(X, X[:, :2]).to_frame()


def test_a_point_torn_from_more_twins_than_its_list_holds_feels_them_all():
    data = X.copy()
    data[:300] = data[0]
    data[300] = data[0] + 0.01
    embedding = data[:, :2].copy()
    embedding[300] += 5
    exact, estimate = (
        truemap.check(data, embedding, sigma=0.5, scale=1, sample=sample).points["tear_pressure"]
        for sample in ("all", 2)
    )
    assert estimate[300] == pytest.approx(exact[300], rel=0.01)


@pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")
@pytest.mark.parametrize("engine", ["exact", "multilevel"])
def test_short_distances_alone_give_an_unfolded_map(engine):
    square = np.random.default_rng(0).uniform(size=(500, 2))
    distances = cdist(square, square)
    distances[distances > 0.2] = np.nan
    found = truemap.LocalMDS(metric="precomputed", engine=engine).fit_transform(distances)
    assert procrustes(square, found)[2] < 1e-4
