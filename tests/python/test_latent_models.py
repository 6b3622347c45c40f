"""SOM, GTM and GP-LVM, against MiniSom, ugtm and GPy."""

import re

import GPy
import numpy as np
import pytest
from minisom import MiniSom
from scipy.spatial import procrustes
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.special import logsumexp
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from ugtm import initialize, optimize

import truemap

MODELS = [truemap.SOM, truemap.GTM, truemap.GPLVM]


@pytest.fixture(scope="module")
def digits():
    rows = PCA(10, svd_solver="full").fit_transform(load_digits().data[:400])
    return rows / rows.std()


def log_likelihood(model):
    return float(re.search(r"log-likelihood of (-?[\d.]*\d)", model.summary_)[1])


def test_som_quantises_and_orders_as_well_as_minisom(digits):
    peer = MiniSom(10, 10, 10, sigma=2, random_seed=0)
    peer.pca_weights_init(digits)
    peer.train(digits, 10 * len(digits), random_order=True)
    model = truemap.SOM(grid=10).fit(digits)
    assert model.points_["quantization_error"].mean() < peer.quantization_error(digits)
    own = np.column_stack(np.divmod(model.points_["node"], 10))
    theirs = np.array([peer.winner(row) for row in digits])
    assert trustworthiness(digits, own) > trustworthiness(digits, theirs) - 0.01
    assert trustworthiness(digits, model.embedding_) > trustworthiness(digits, own)


def test_soms_errors_are_the_distances_to_its_prototypes():
    # On a grid of two, each prototype is a mean in which the other node's rows weigh less.
    share = 1 / (1 + np.exp(0.5 / 0.6**2))
    model = truemap.SOM(1, grid=2).fit(np.array([[0.0], [0], [10], [10]]))
    np.testing.assert_allclose(model.points_["quantization_error"], 10 * share)


def test_gtm_is_as_likely_and_as_trustworthy_as_ugtms(digits):
    # Its runGTM would standardise the columns, and so give the likelihood of other data.
    peer = optimize(digits, initialize(digits, k=12, m=4, s=0.3), 0.1, 200, verbose=False)
    powers = -cdist(digits, peer.matY.T, "sqeuclidean") / (2 * peer.betaInv)
    expected = logsumexp(powers, axis=1, b=1 / 144).mean() - 5 * np.log(2 * np.pi * peer.betaInv)
    model = truemap.GTM(grid=12).fit(digits)
    assert log_likelihood(model) > expected
    assert trustworthiness(digits, model.embedding_) > trustworthiness(digits, peer.matMeans) - 0.01


def test_gplvm_has_gpys_likelihood_and_reaches_as_high_a_one(digits):
    rows = digits[:80] - digits[:80].mean(axis=0)
    model = truemap.GPLVM().fit(rows)
    judge = GPy.models.GPRegression(model.embedding_, rows, GPy.kern.RBF(2))
    judge.optimize()
    assert log_likelihood(model) == pytest.approx(judge.log_likelihood() / 80, abs=0.01)
    peer = GPy.models.GPLVM(rows, 2, kernel=GPy.kern.RBF(2))
    peer.optimize(max_iters=300)
    # The two end in different local optima.
    assert log_likelihood(model) > peer.log_likelihood() / 80 - 0.25


@pytest.mark.parametrize("Model", [truemap.SOM, truemap.GTM])
def test_a_matrix_gives_the_map_of_its_features(X, Model):
    from_matrix = Model(metric="precomputed").fit(squareform(pdist(X)))
    assert "5 axes of classical scaling" in from_matrix.summary_
    assert procrustes(Model().fit_transform(X), from_matrix.embedding_)[2] < 1e-6


@pytest.mark.parametrize("Model", [truemap.SOM, truemap.GTM])
def test_a_sample_trains_the_grid_of_many_rows(Model):
    rows = np.random.default_rng(0).random((21_000, 2)) * [1.1, 1]
    assert procrustes(rows, Model(grid=6).fit_transform(rows))[2] < 0.03


@pytest.mark.parametrize("Model", MODELS)
def test_wide_rows_are_cut_to_their_leading_axes(Model):
    rows = np.random.default_rng(0).normal(size=(70, 90))
    kept = PCA(64, svd_solver="full").fit(rows).explained_variance_ratio_.sum()
    assert f"64 principal axes, which hold {kept:.1%}" in Model().fit(rows).summary_


@pytest.mark.parametrize("Model", MODELS)
def test_a_given_start_decides_the_map(Model):
    """Four groups, all equally far apart, fit the corners of a square as well in any order."""
    random = np.random.default_rng(0)
    group = np.arange(80) % 4
    rows = np.eye(4)[group] + 0.1 * random.normal(size=(80, 4))
    squares = np.array([[[0, 0], [0, 1], [1, 1], [1, 0]], [[0, 0], [1, 1], [0, 1], [1, 0]]])
    starts = squares[:, group] + 0.1 * random.normal(size=(2, 80, 2))
    for start, other in starts, starts[::-1]:
        led = Model(init=1e6 + start).fit_transform(rows)
        assert procrustes(start, led)[2] < procrustes(other, led)[2]
    with pytest.raises(ValueError, match="all points in one place"):
        Model(init=0 * start).fit(rows)
