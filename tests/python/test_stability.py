from itertools import combinations

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.manifold import TSNE, Isomap
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import truemap
from truemap import _core


def test_it_is_the_mean_overlap_over_all_pairs_of_runs():
    random = np.random.default_rng(0)
    lists = [np.argsort(random.random((30, 9)))[:, :4].astype(float) for _ in range(5)]
    overlaps = [
        [len(set(a) & set(b)) / 4 for a, b in zip(first, second, strict=True)]
        for first, second in combinations(lists, 2)
    ]
    found = _core.merge_refits({}, lists, {})
    np.testing.assert_allclose(found["points"], np.mean(overlaps, axis=0))
    assert found["mean"] == pytest.approx(np.mean(overlaps))


def test_a_flat_sheet_is_stable_and_a_cloud_of_noise_is_not():
    random = np.random.default_rng(0)
    sheet = np.column_stack([random.random((150, 2)), np.zeros((150, 58))])
    # So many points, in so many dimensions, that no flat arrangement is much better than another.
    cloud = 0.06 * random.normal(size=(300, 60)) + [3, *[0] * 59]
    assert truemap.stability(truemap.Sammon(), sheet).points.min() > 0.95
    points = truemap.stability(truemap.LocalMDS(), np.vstack([sheet, cloud])).points
    assert points[:150].mean() > 0.75
    assert points[150:].mean() < 0.5


def test_a_method_without_chance_is_wholly_stable(X):
    found = truemap.stability(truemap.PCA(), X, 2, k=5)
    assert (found.mean, found.k) == (1, 5)
    assert "takes no start" in str(found)


@pytest.mark.parametrize("Model", [truemap.SOM, truemap.GTM, truemap.GPLVM])
def test_a_latent_model_of_noise_depends_on_its_start(Model, X):
    assert truemap.stability(Model(), X, 2).mean < 0.9


def test_threads_and_a_cluster_give_the_same_bits_but_a_seed_does_not(client, X):
    alone = truemap.stability(truemap.LocalMDS(n_jobs=1), X, 3).points
    threaded = truemap.stability(truemap.LocalMDS(n_jobs=7), X, 3).points
    spread = truemap.stability(truemap.LocalMDS(), X, 3, client=client).points
    np.testing.assert_array_equal([threaded, spread], [alone, alone])
    assert np.any(truemap.stability(truemap.LocalMDS(random_state=1), X, 3).points != alone)


class Scatter(BaseEstimator):
    """Gives its start for a map, which is the same each time unless it is random."""

    def __init__(self, init="first columns", random_state=0):
        self.init = init
        self.random_state = random_state

    def fit_transform(self, X, y=None):
        noise = np.random.default_rng(self.random_state).random((len(X), 2))
        return noise if self.init == "random" else X[:, :2]


def test_another_librarys_estimator_is_run_from_random_starts(X):
    assert truemap.stability(Scatter(), X, 20).mean == pytest.approx(12 / 119, abs=0.005)
    fixed = truemap.stability(Isomap(eigen_solver="dense"), X, 2, k=5)
    assert (fixed.mean, fixed.k) == (1, 5)
    assert "Isomap takes no start" in str(fixed)


def test_t_sne_has_the_same_bits_on_a_cluster_and_is_left_alone(client, X):
    model = TSNE(perplexity=10, max_iter=300, method="exact", random_state=0)
    found = truemap.stability(model, X[:60], 2)
    assert 0.3 < found.mean < 1
    spread = truemap.stability(model, X[:60], 2, client=client)
    np.testing.assert_array_equal(spread.points, found.points)
    assert model.init == "pca"
    assert not hasattr(model, "embedding_")


def test_a_pipeline_is_as_stable_as_its_last_step(X):
    wide = X * [1, 2, 3, 4, 50]
    found = truemap.stability(make_pipeline(StandardScaler(), truemap.Sammon()), wide, 2)
    last = truemap.stability(truemap.Sammon(), StandardScaler().fit_transform(wide), 2)
    np.testing.assert_array_equal(found.points, last.points)


def test_it_colours_a_report(X, Y):
    found = truemap.stability(truemap.LocalMDS(), X, 2)
    assert '"name":"stability"' in truemap.report(X, Y, stability=found).html
    with pytest.raises(ValueError, match="stability names 'other'"):
        truemap.report(X, {"mine": Y}, stability={"other": found})


def test_bad_input_is_refused(X):
    for runs in 1, 101:
        with pytest.raises(ValueError, match="from 2 to 100 runs"):
            truemap.stability(truemap.LocalMDS(), X, runs)
    with pytest.raises(TypeError, match=r"write LocalMDS\(\)"):
        truemap.stability(truemap.LocalMDS, X)
    with pytest.raises(TypeError, match="not ndarray"):
        truemap.stability(X, X)
    with pytest.raises(TypeError, match="TSNE takes no neighbor_graph"):
        truemap.stability(TSNE(), X, neighbor_graph=X)
    with pytest.raises(ValueError, match="from 2 to 100 runs"):
        truemap.stability(TSNE(), X, 1)
