"""Non-metric MDS, against scikit-learn and known answers."""

import re

import numpy as np
import pytest
from scipy.optimize import isotonic_regression
from scipy.spatial import procrustes
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import smacof

import truemap


def kruskal_stress(given, Y):
    known = ~np.isnan(given)
    lengths = pdist(Y)[known]
    lengths = lengths[np.lexsort([lengths, given[known]])]
    return np.linalg.norm(lengths - isotonic_regression(lengths).x) / np.linalg.norm(lengths)


def fit(given, **options):
    return truemap.NonmetricMDS(metric="precomputed", **options).fit(squareform(given))


def test_the_stress_is_at_most_scikit_learns(X):
    given = pdist(X[:60])
    start = truemap.PCA().fit_transform(X[:60])
    peer = smacof(squareform(given), metric=False, init=start, n_init=1, eps=1e-9)[0]
    assert kruskal_stress(given, fit(given).embedding_) < 1.001 * kruskal_stress(given, peer)


def test_a_plane_is_recovered_from_the_order_of_its_distances(Y):
    assert procrustes(Y, fit(pdist(Y) ** 3).embedding_)[2] < 1e-3


def test_tied_pairs_may_take_any_order(Y):
    ratings = np.ceil(pdist(Y))
    # A fit that gave tied pairs one length could not come near 0.
    assert kruskal_stress(ratings, fit(ratings).embedding_) < 1e-3


def test_the_summary_gives_the_stress_with_ties_and_missing_pairs():
    random = np.random.default_rng(0)
    # Enough pairs for several parts, and for sorted runs that are merged.
    given = np.round(pdist(random.normal(size=(1200, 4))), 2)
    given[random.random(len(given)) < 0.2] = np.nan
    with pytest.warns(truemap.TruemapWarning, match="missing"):
        model = fit(given)
    told = float(re.search(r"stress is ([\d.]+)%", model.summary_)[1])
    assert told == pytest.approx(100 * kruskal_stress(given, model.embedding_), rel=1e-5)


def test_a_given_start_that_keeps_the_order_is_kept(Y):
    given = pdist(Y) ** 3
    assert procrustes(Y, fit(given, init=Y * 1e20).embedding_)[2] < 1e-20
    with pytest.raises(ValueError, match="starting map"):
        fit(given, init=np.ones_like(Y))


def test_groups_that_collapse_get_a_note(X):
    apart = np.hstack([X, 20 * np.eye(3)[np.arange(len(X)) % 3]])
    with pytest.warns(truemap.TruemapWarning, match="collapsed"):
        truemap.NonmetricMDS().fit(apart)
