"""Rounding error must not become a feature, and a small real spread must stay one."""

import numpy as np
import pytest
from scipy import sparse

import truemap

PLANE = np.random.default_rng(0).normal(size=(200, 2))
SIGNS = np.where(PLANE[:, 0] > 0, 1.0, -1.0)
SHARES = np.random.default_rng(1).dirichlet(np.ones(30), 200)
ROUNDED = {
    "a sum of shares": SHARES.sum(axis=1),
    "the same in single precision": SHARES.astype(np.float32).sum(axis=1),
    "15 digits": np.where(SIGNS > 0, 1.00000000000001, 0.999999999999999),
    "a huge constant": 1e20 * SHARES.sum(axis=1),
    "what cancelling leaves": SHARES.sum(axis=1) - 1,
}
REAL = {
    "a large unit": 1.6e-19 * SIGNS,
    "a large offset": 1e9 + 1e-3 * SIGNS,
    "large counts": 1e15 + SIGNS,
}


def with_column(column):
    assert np.ptp(column) > 0
    return np.column_stack([PLANE, column])


@pytest.mark.parametrize("column", ROUNDED.values(), ids=ROUNDED)
@pytest.mark.parametrize("empty_columns", [0, 100])
def test_standardizing_takes_rounding_error_as_constant(column, empty_columns, tmp_path):
    rows = np.column_stack([with_column(column), np.zeros((200, empty_columns))])
    rows = sparse.csr_array(rows) if empty_columns else rows
    with pytest.warns(UserWarning, match="only by rounding error in column 3"):
        model = truemap.PCA(standardize=True).fit(rows)
    expected = truemap.PCA(standardize=True).fit_transform(PLANE)
    np.testing.assert_allclose(model.embedding_, expected, atol=1e-7)
    model.save(tmp_path / "model.truemap")
    assert truemap.load(tmp_path / "model.truemap").place(rows).remoteness.max() == 0


@pytest.mark.parametrize("column", REAL.values(), ids=REAL)
def test_standardizing_keeps_a_small_real_spread(column):
    found = truemap.PCA(3, standardize=True).fit_transform(with_column(column))
    # It would be 2 without the column. The mean of such large counts is itself rounded.
    assert found.var(axis=0).sum() == pytest.approx(3, rel=0.01)


@pytest.mark.parametrize("options", [{}, {"pca": 4}])
def test_a_column_far_from_zero_does_not_drown_sparse_rows(options):
    near = np.column_stack([PLANE, sparse.random(200, 200, 0.05, random_state=0).toarray()])
    far = near + np.eye(202)[1] * 1.7e9
    found, expected = (truemap.PCA(**options).fit(rows[:150]).place(rows) for rows in (far, near))
    # The offset itself rounds the column to 2e-7.
    np.testing.assert_allclose(found.coordinates, expected.coordinates, atol=1e-5)
    np.testing.assert_allclose(found.familiarity, expected.familiarity, atol=0.02)


def test_rows_that_differ_only_by_rounding_are_refused():
    with pytest.raises(ValueError, match="equal but for rounding error"):
        truemap.PCA().fit(np.column_stack([SHARES.sum(axis=1), SHARES[:, ::-1].sum(axis=1)]))


def test_a_row_of_rounding_error_has_no_correlation():
    rows = np.random.default_rng(0).normal(size=(30, 3))
    model = truemap.Sammon(metric="correlation").fit(rows)
    rows[4] = 0.1 + 0.2, 0.3, 0.3
    for use in (model.transform, model.fit):
        with pytest.raises(ValueError, match="row 5, whose values are all equal but for rounding"):
            use(rows)


@pytest.mark.parametrize("options", [{"standardize": True}, {"pca": 2}])
def test_the_mean_has_no_direction_once_the_columns_are_centred(options):
    rows = np.array([[0.1, 0.7], [0.2, 0.4], [0.3, 0.1], [0.1, 0.1], [0.3, 0.7]])
    with pytest.raises(ValueError, match="cosine distance is undefined for row 2"):
        truemap.Sammon(metric="cosine", **options).fit(rows)


def test_rounding_error_explains_nothing():
    rows = with_column(ROUNDED["15 digits"])
    found = truemap.check(rows, PLANE).explain(SIGNS > 0)
    auc = dict(zip(found["feature"], found["auc"], strict=True))
    assert (auc[0], auc[2]) == (1, 0.5)
