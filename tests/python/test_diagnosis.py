import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import scale
from zadu.measures import trustworthiness_continuity

import truemap


@pytest.mark.parametrize("k", [1, 12, 50])
def test_agrees_with_scikit_learn_and_zadu(k):
    X = np.random.default_rng(k).normal(size=(600, 10))
    Y = X[:, :2] + 0.3 * X[:, 2:4] ** 2
    found = truemap.check(X, Y, k=k)
    assert found.trustworthiness == pytest.approx(trustworthiness(X, Y, n_neighbors=k), abs=1e-6)
    assert found.continuity == pytest.approx(trustworthiness(Y, X, n_neighbors=k), abs=1e-6)
    means, points = trustworthiness_continuity.measure(X, Y, k, return_local=True)
    for name in "trustworthiness", "continuity":
        assert getattr(found, name) == pytest.approx(means[name], abs=1e-6)
        np.testing.assert_allclose(found.points[name], points[f"local_{name}"], rtol=0, atol=1e-4)


@pytest.mark.parametrize(
    "metric",
    ["euclidean", "cityblock", "cosine", "correlation", "jaccard", "hamming", "braycurtis"],
)
def test_each_metric_is_scipys(metric, recwarn):
    X = np.random.default_rng(0).uniform(size=(120, 40))
    X = X < 0.4 if metric in ("jaccard", "hamming") else X
    around = truemap.check(X, X[:, :2], metric=metric).neighborhood(3)
    np.testing.assert_allclose(around.distances, cdist(X[3:4], X, metric)[0], atol=1e-6)


@pytest.mark.parametrize("metric", ["l1", "l2", "minkowski"])
def test_scikit_learns_names_mean_what_they_do_there(X, Y, metric):
    around = truemap.check(X, Y, metric=metric).neighborhood(3)
    np.testing.assert_allclose(around.distances, pairwise_distances(X, metric=metric)[3], atol=1e-6)


def test_takes_its_defaults_spelled_out(X, Y):
    found = truemap.check(X, Y, k=12, metric="euclidean", sigma=None, scale="auto", sample="auto")
    assert found.trustworthiness == truemap.check(X, Y, sample="all").trustworthiness
    assert not found.estimated
    with pytest.raises(ValueError, match="sample must be auto, all or a whole number"):
        truemap.check(X, Y, sample="most")


def test_standardize_and_pca_are_scikit_learns(X, Y):
    wide = X * [1, 2, 3, 4, 5]
    expected = trustworthiness(PCA(3).fit_transform(scale(wide)), Y, n_neighbors=12)
    found = truemap.check(wide, Y, standardize=True, pca=3)
    assert found.trustworthiness == pytest.approx(expected, abs=1e-6)


def test_pressures_follow_their_definition(X, Y):
    found = truemap.check(X, Y, sigma=1.5, scale=2)
    d, e = squareform(pdist(X)), 2 * squareform(pdist(Y))
    for name, near in [("tear", d), ("false_neighbor", e)]:
        expected = ((d - e) ** 2 * (near < 1.5)).sum(axis=1)
        np.testing.assert_allclose(found.points[f"{name}_pressure"], expected, 1e-4, 1e-6)
        assert getattr(found, f"{name}_stress") == pytest.approx(expected.sum(), 1e-5)


def test_a_neighborhood_is_what_sorting_gives(X, Y, found):
    in_data, in_map = (list(np.argsort(cdist(a[7:8], a)[0])) for a in (X, Y))
    around = found.neighborhood(7)
    assert list(around.true_neighbors) == in_data[1:13]
    assert list(around.map_neighbors) == in_map[1:13]
    assert set(around.torn) == set(in_data[:13]) - set(in_map[:13])
    assert set(around.false_neighbors) == set(in_map[:13]) - set(in_data[:13])
    assert around.data_rank == {p: in_data.index(p) for p in in_data[1:13] + in_map[1:13]}
    assert around.map_rank == {p: in_map.index(p) for p in around.data_rank}


def test_points_are_found_by_name_and_keep_the_index(X, Y, found):
    frame = pd.DataFrame(X).add_prefix("cell", axis=0)
    named = truemap.check(frame, Y)
    assert named.neighborhood("cell7").point == named.neighborhood(7 - len(X)).point == 7
    assert named.to_frame().loc["cell7", "continuity"] == found.points["continuity"][7]
    for point in "cell999", len(X):
        with pytest.raises(ValueError, match=str(point)):
            named.neighborhood(point)


def test_the_worst_points_have_the_lowest_scores(found):
    lower = np.minimum(found.points["trustworthiness"], found.points["continuity"])
    np.testing.assert_array_equal(lower[found.worst(5)], np.sort(lower)[:5])


def test_the_quality_curve_passes_through_the_scores(found):
    curve = found.quality_curve()
    at = list(curve.k).index(found.k)
    assert curve.trustworthiness[at] == pytest.approx(found.trustworthiness)
    assert curve.neighbors_kept[at] == pytest.approx(found.neighbors_kept)


def test_printing_gives_the_verdict(Y):
    assert str(truemap.check(Y, Y)).startswith("No false neighbours and no tears.")


def test_a_diagnosis_outlives_its_inputs_and_pickles(X, Y, found, assert_same):
    embedding = Y.copy()
    kept = truemap.check(X.copy(), embedding)
    embedding[:] = 0
    for each in kept, pickle.loads(pickle.dumps(kept)):
        assert_same(each, found)
        assert each.neighborhood(3).map_rank == found.neighborhood(3).map_rank


def test_a_note_is_a_warning_at_the_callers_line(X, Y):
    with pytest.warns(truemap.TruemapWarning, match="k") as caught:
        assert truemap.check(X[:8], Y[:8]).k < 12
    assert caught[0].filename == __file__


def test_a_sweep_holds_checked_maps_and_suggests_the_best(X, swept):
    curve = swept.entries[:4]
    assert [entry.tradeoff for entry in curve] == pytest.approx([0, 1 / 3, 2 / 3, 1])
    assert [entry.method for entry in swept.entries[3:]] == ["local-mds", "pca", "sammon"]
    for entry in swept.entries:
        assert truemap.check(X, entry.embedding).continuity == pytest.approx(
            entry.diagnosis.continuity
        )
    table = swept.to_frame().iloc[:4]
    assert (table.trustworthiness + table.continuity).idxmax() == swept.suggested.name
    assert pickle.loads(pickle.dumps(swept)).to_frame().equals(swept.to_frame())
