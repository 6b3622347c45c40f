"""Kernel PCA, against scikit-learn."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn import decomposition

import truemap


@pytest.mark.parametrize("bandwidth", [None, 1.5])
@pytest.mark.parametrize("metric", ["euclidean", "precomputed"])
def test_the_map_and_new_rows_equal_scikit_learns(X, metric, bandwidth):
    new = 2 * np.random.default_rng(1).normal(size=(20, 5))
    width = bandwidth or np.sqrt(2) * np.median(pdist(X))
    peer = decomposition.KernelPCA(3, kernel="rbf", gamma=width**-2).fit(X)
    expected = peer.transform(np.vstack([X, new])) * width / np.sqrt(2)

    rows = (X, new) if metric == "euclidean" else (cdist(X, X), cdist(new, X))
    model = truemap.KernelPCA(3, metric=metric, bandwidth=bandwidth)
    found = np.vstack([model.fit_transform(rows[0]), model.transform(rows[1])])
    np.testing.assert_allclose(found * np.sign(found[0] * expected[0]), expected, atol=1e-5)


@pytest.mark.parametrize("bandwidth", [1e4, 1e300])
def test_a_wide_kernel_gives_pca(X, bandwidth):
    found = truemap.KernelPCA(bandwidth=bandwidth).fit_transform(X)
    np.testing.assert_allclose(found, truemap.PCA().fit_transform(X), atol=1e-4)


def test_a_kernel_that_reaches_no_other_row_gets_a_note(X):
    with pytest.warns(truemap.TruemapWarning, match="Raise the bandwidth"):
        truemap.KernelPCA(bandwidth=1e-3).fit(X)
