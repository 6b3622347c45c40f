import numpy as np
import pytest
from scipy.spatial import procrustes
from scipy.spatial.distance import cdist, pdist
from sklearn.datasets import load_iris, make_s_curve
from sklearn.utils.estimator_checks import check_estimator

import truemap


def s_curve(count, seed=0):
    points, turn = make_s_curve(count, random_state=seed)
    return points, np.column_stack([turn, points[:, 1]])


def error(chart, found):
    return np.sqrt(procrustes(chart, found)[2])


@pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("patches", ["cover", "clusters"])
def test_scikit_learns_checks_of_the_other_patches(patches):
    check_estimator(truemap.PatchMDS(patches=patches))


@pytest.mark.parametrize("patches", ["diffusion", "cover", "clusters"])
def test_distances_alone_unroll_a_sheet(patches):
    points, chart = s_curve(800)
    model = truemap.PatchMDS(patches=patches, metric="precomputed").fit(pdist(points))
    assert f"{patches} patches" in model.summary_
    assert error(chart, model.embedding_) < 0.02


def test_the_residual_points_at_a_bump():
    x, y = np.random.default_rng(0).uniform(-5, 5, (2, 2000))
    bump = np.exp(-(x**2) - y**2)
    found = truemap.PatchMDS().fit(np.column_stack([x, y, bump])).points_
    assert found["patch"].dtype.kind == "i"
    residual = found["patch_residual"]
    assert residual[bump > 0.3].mean() > 5 * residual[bump < 1e-6].mean()


def test_the_pieces_of_iris_are_bridged_and_stay_apart():
    X, species = load_iris(return_X_y=True)
    with pytest.warns(truemap.TruemapWarning) as notes:
        Y = truemap.PatchMDS().fit_transform(X)
    assert "99 and 50" in str(notes[0].message)
    np.testing.assert_array_equal(Y[101], Y[142])
    assert truemap.check(X, Y).trustworthiness > 0.95
    gaps = np.linalg.norm(Y[species == 0, None] - Y[species > 0], axis=2)
    assert gaps.min() > 1


def test_a_fitted_estimator_brings_its_columns_to_the_report():
    points, _ = s_curve(400)
    model = truemap.PatchMDS().fit(points)
    assert '"patch_residual"' in truemap.report(points, {"sheet": model}).html
    assert '"patch_residual"' not in truemap.report(points, {"sheet": model.embedding_}).html


@pytest.mark.parametrize("metric", ["euclidean", "precomputed"])
def test_new_points_land_on_the_chart_and_a_saved_model_does_the_same(metric, tmp_path):
    points, chart = s_curve(1500)
    rows = cdist(points, points[:1000]) if metric == "precomputed" else points
    model = truemap.PatchMDS(patches="cover", patch_size=20, overlap=0.5, metric=metric)
    Y = model.fit_transform(rows[:1000])
    placed = model.transform(rows[1000:])
    assert error(chart, np.vstack([Y, placed])) < 0.015
    np.testing.assert_allclose(model.transform(rows[:50]), Y[:50], atol=1e-5)

    model.save(tmp_path / "model")
    loaded = truemap.load(tmp_path / "model")
    assert loaded.get_params() == model.get_params()
    np.testing.assert_array_equal(loaded.transform(rows[1000:]), placed)
    np.testing.assert_equal(loaded.points_, model.points_)
