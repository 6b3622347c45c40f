"""Sparse rows with far more columns than entries. A number for each of so many columns would take
16 GB, so these tests could not pass if the cost followed the columns."""

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist

import truemap

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WIDEST = 2**31 - 1
RANDOM = np.random.default_rng(0)
NARROW = RANDOM.random((70, 150)) * (RANDOM.random((70, 150)) < 0.15)
NARROW[:60, ::10] = 0  # The last ten rows have features that the others lack.
OLD = slice(60)
NEW = slice(60, None)


def spread_over(columns):
    rows = sparse.csr_array(NARROW)
    places = np.linspace(0, columns - 1, NARROW.shape[1]).astype(np.int64)
    return sparse.csr_array((rows.data, places[rows.indices], rows.indptr), (len(NARROW), columns))


def assert_same_shape(found, expected):
    np.testing.assert_allclose(pdist(found), pdist(expected), atol=1e-5 * np.ptp(expected))


def test_every_method_maps_saves_and_places(Estimator, tmp_path):
    rows = spread_over(WIDEST)
    model = Estimator().fit(rows[OLD])
    model.save(tmp_path / "model.truemap")
    assert (tmp_path / "model.truemap").stat().st_size < 100 * rows.nnz
    placed = truemap.load(tmp_path / "model.truemap").transform(rows)
    np.testing.assert_array_equal(placed, model.transform(rows))


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("options", [{}, {"standardize": True}, {"pca": 5, "standardize": True}])
@pytest.mark.parametrize("Linear", [truemap.PCA, truemap.ClassicalMDS])
def test_empty_columns_change_no_map_and_no_placement(Linear, metric, options):
    rows = spread_over(WIDEST)
    found = Linear(metric=metric, **options).fit(rows[OLD]).place(rows)
    expected = Linear(metric=metric, **options).fit(NARROW[OLD]).place(NARROW)
    assert_same_shape(found.coordinates, expected.coordinates)
    np.testing.assert_allclose(found.remoteness[NEW], expected.remoteness[NEW], rtol=1e-4)
    np.testing.assert_allclose(found.familiarity[NEW], expected.familiarity[NEW], rtol=1e-4)


@pytest.mark.parametrize("metric", ["correlation", "hamming"])
def test_empty_columns_still_count_where_the_metric_counts_them(metric):
    rows = spread_over(20_000)
    found = truemap.check(rows, NARROW[:, 1:3], metric=metric)
    expected = truemap.check(pdist(rows.toarray(), metric), NARROW[:, 1:3], metric="precomputed")
    assert found.sammon_stress == pytest.approx(expected.sammon_stress, rel=1e-5)
    assert found.sigma == pytest.approx(expected.sigma)


def test_explanations_keep_the_columns_numbers():
    rows = spread_over(WIDEST)
    found = truemap.check(rows, NARROW[:, 1:3]).explain(np.arange(60, 70))
    expected = truemap.check(NARROW, NARROW[:, 1:3]).explain(np.arange(60, 70))
    places = np.linspace(0, WIDEST - 1, NARROW.shape[1]).astype(np.int64)
    assert found["feature"][0] == places[expected["feature"][0]]
    assert len(found["auc"]) == NARROW.any(axis=0).sum()
    np.testing.assert_array_equal(found["auc"][:50], expected["auc"][:50])


def test_a_report_with_findings_is_made(tmp_path):
    truemap.report(spread_over(WIDEST), NARROW[:, 1:3], labels=["a", "b"] * 35).save(
        tmp_path / "page.html"
    )
    assert f'"columns":{WIDEST}' in (tmp_path / "page.html").read_text()
