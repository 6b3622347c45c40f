import pickle
import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial import procrustes
from scipy.spatial.distance import pdist, squareform
from sklearn import decomposition, manifold
from sklearn.base import clone
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import truemap
from truemap import _core


def test_each_method_of_the_library_has_an_estimator(estimators):
    assert sorted(e.method for e in estimators) == sorted(m["name"] for m in _core.methods())


def test_an_estimator_has_the_options_of_its_method_and_no_others(Estimator):
    (options,) = [m["options"] for m in _core.methods() if m["name"] == Estimator.method]
    own = Estimator().get_params().keys() - truemap.MapEstimator().get_params().keys()
    assert {name.removeprefix("n_") for name in own} == set(options)


@pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_scikit_learns_checks(Estimator):
    check_estimator(Estimator())


def test_ends_a_pipeline_clones_and_pickles(Estimator, X):
    pipeline = make_pipeline(StandardScaler(), Estimator(3, random_state=4))
    expected = clone(pipeline[-1]).fit_transform(StandardScaler().fit_transform(X))
    assert expected.shape == (len(X), 3)
    np.testing.assert_array_equal(pipeline.fit_transform(X), expected)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(pipeline))[-1].embedding_, expected)


def test_a_plane_in_space_is_recovered(Estimator):
    # Evenly filled: a grid or a kernel would squeeze thin tails by as much as chance made them.
    Y = np.random.default_rng(0).random((150, 2))
    tilt = np.linalg.qr(np.random.default_rng(1).normal(size=(4, 4)))[0][:2]
    # These keep a plane only roughly: their own tests have their exact answers.
    rough = {"isomap": 0.01, "mvu": 0.01, "ltsa": 0.01, "diffusion-map": 0.5}
    rough |= {"lle": 0.01, "hessian-lle": 0.01, "laplacian-eigenmap": 0.2, "kernel-pca": 0.1}
    rough |= {"som": 0.1, "gtm": 0.1, "gplvm": 0.05, "rank": 0.05}
    limit = rough.get(Estimator.method, 1e-4)
    assert procrustes(Y, Estimator().fit_transform(Y @ tilt))[2] < limit


def test_pca_and_classical_scaling_equal_scikit_learns_pca(X):
    expected = np.abs(decomposition.PCA(2).fit_transform(X))
    scaling = truemap.ClassicalMDS(metric="precomputed")
    for Y in truemap.PCA().fit_transform(X), scaling.fit_transform(squareform(pdist(X))):
        np.testing.assert_allclose(np.abs(Y), expected, atol=1e-4)


@pytest.mark.parametrize(
    "change",
    [
        {"tradeoff": 0.9},
        {"n_neighbors": 7},
        {"radius": 1.5},
        {"weight": "sigmoid"},
        {"metric": "manhattan"},
        {"standardize": True},
        {"pca": 3},
        {"random_state": 1},
        {"init": np.random.default_rng(2).normal(size=(120, 2))},
    ],
    ids=lambda change: next(iter(change)),
)
def test_each_parameter_reaches_the_library(X, change):
    changed = truemap.LocalMDS(**change).fit_transform(X)
    assert not np.array_equal(changed, truemap.LocalMDS().fit_transform(X))


@pytest.mark.parametrize("n_jobs", [None, 1, 3, -2, -100])
def test_threads_do_not_change_the_bits(X, n_jobs):
    maps = [truemap.LocalMDS(n_jobs=n).fit_transform(X) for n in (n_jobs, -1)]
    np.testing.assert_array_equal(*maps)


@pytest.mark.parametrize("source", [np.random.RandomState, np.random.default_rng])
def test_a_seed_is_drawn_from_a_generator(X, source):
    first, same, other = (truemap.LocalMDS(random_state=source(s)).fit(X) for s in (1, 1, 2))
    np.testing.assert_array_equal(first.embedding_, same.embedding_)
    assert not np.array_equal(first.embedding_, other.embedding_)


def test_a_data_frame_keeps_its_names_and_index(X):
    frame = pd.DataFrame(X, columns=list("abcde"), index=[f"cell{i}" for i in range(len(X))])
    model = truemap.Sammon().set_output(transform="pandas")
    Y = model.fit_transform(frame)
    assert list(model.feature_names_in_) == list("abcde")
    assert list(Y.columns) == ["sammon0", "sammon1"]
    assert Y.index.equals(frame.index)
    np.testing.assert_array_equal(Y, truemap.Sammon().fit_transform(X))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"tradeoff": 2}, ValueError, "tradeoff"),
        ({"tradeoff": "high"}, TypeError, "tradeoff must be a number, not 'high'"),
        ({"n_neighbors": 2.5}, TypeError, "neighbors must be a whole number, not 2.5"),
        ({"n_neighbors": 10**20}, ValueError, "neighbors is out of range"),
        ({"random_state": -1}, ValueError, "seed is out of range"),
        ({"metric": "euclid"}, ValueError, "euclid"),
        ({"metric": len}, TypeError, "metric must be text"),
        ({"n_jobs": 0}, ValueError, "n_jobs must not be 0"),
        ({"init": np.zeros((3, 2))}, ValueError, "3"),
    ],
)
def test_a_bad_option_is_refused_and_the_last_fit_is_kept(X, options, error, words):
    model = truemap.LocalMDS().fit(X)
    before = model.embedding_
    with pytest.raises(error, match=words):
        model.set_params(**options).fit(X[:, :4])
    assert model.embedding_ is before
    assert model.n_features_in_ == 5


@pytest.mark.parametrize("engine", ["exact", "multilevel"])
def test_forty_copies_of_a_row_leave_dd_hds_as_trustworthy_on_the_others(engine):
    wine = StandardScaler().fit_transform(load_wine().data)
    scores = []
    for seed in range(5):
        rows = np.vstack([wine, np.tile(wine[40 * seed], (40, 1))])
        found = truemap.DDHDS(engine=engine, random_state=seed).fit_transform(rows)
        scores.append(truemap.check(wine, found[: len(wine)]).trustworthiness)
    # Without copies it is 0.914, and the median of five seeds has a deviation of 0.005.
    assert np.median(scores) > 0.89


def test_the_progress_bar_is_drawn_only_when_asked_for(X, capsys):
    truemap.LocalMDS().fit(X)
    assert capsys.readouterr() == ("", "")
    truemap.LocalMDS(verbose=True).fit(X)
    out, err = capsys.readouterr()
    assert out == ""
    assert err.count("\r[") >= 2
    assert err.endswith("\n")
    assert "100%" in err.split("\r")[-1]


def test_the_progress_of_a_fit_by_levels_never_starts_again(capsys):
    rows = np.random.default_rng(0).normal(size=(8000, 3))
    truemap.LocalMDS(verbose=True).fit(rows)
    shown = [int(share) for share in re.findall(r"(\d+)%", capsys.readouterr().err)]
    assert shown == sorted(shown)


@pytest.mark.parametrize("options", [{}, {"pca": 3}, {"geodesic": True}])
def test_a_fit_outlives_changes_to_its_rows(X, options):
    rows = X.copy()
    fitted = truemap.LocalMDS(**options).fit(rows)
    rows[:] = 0
    np.testing.assert_array_equal(fitted.transform(X), fitted.embedding_)


def test_without_its_rows_a_fit_gives_the_map_alone(X, tmp_path):
    wide = np.tile(X, 40)
    bare = truemap.LocalMDS(keep_rows=False).fit(wide)
    np.testing.assert_array_equal(bare.embedding_, truemap.LocalMDS().fit_transform(wide))
    assert len(pickle.dumps(bare)) < wide.nbytes / 10
    with pytest.raises(ValueError, match="keep_rows=True"):
        bare.transform(wide)
    with pytest.raises(ValueError, match="keep_rows=True"):
        bare.save(tmp_path / "model.truemap")


def test_a_grid_search_finds_the_trade_off_that_the_score_asks_for(X):
    rows = np.arange(len(X))
    for score, best in [("trustworthiness", 0), ("continuity", 0.8)]:
        search = GridSearchCV(
            truemap.LocalMDS(),
            {"tradeoff": [0, 0.8]},
            scoring=truemap.Scorer(score),
            cv=[(rows,) * 2],
        ).fit(X)
        assert search.best_params_ == {"tradeoff": best}
        assert search.best_score_ == getattr(
            truemap.check(X, search.best_estimator_.embedding_), score
        )


def test_the_scorer_checks_against_the_last_steps_input_and_metric(X):
    wide = X * [1, 2, 3, 4, 5]
    pipeline = make_pipeline(StandardScaler(), truemap.Sammon(metric="cosine")).fit(wide)
    found = truemap.check(pipeline[0].transform(wide), pipeline[1].embedding_, 5, metric="cosine")
    assert truemap.Scorer(k=5)(pipeline, wide) == (found.trustworthiness + found.continuity) / 2


@pytest.mark.parametrize(
    ("options", "measure"),
    [
        ({}, {}),
        ({"p": 1}, {"metric": "cityblock"}),
        ({"p": 3}, {"metric": "minkowski", "p": 3}),
        ({"metric": "cosine"}, {"metric": "cosine"}),
        ({"metric": "chebyshev"}, {"metric": "chebyshev"}),
        ({"metric": lambda a, b: np.abs(a - b).max()}, {"metric": "chebyshev"}),
    ],
)
def test_the_scorer_measures_as_isomap_does(X, options, measure):
    model = manifold.Isomap(eigen_solver="dense", **options)
    distances = squareform(pdist(X, **measure))
    known = manifold.trustworthiness(
        distances, model.fit_transform(X), n_neighbors=12, metric="precomputed"
    )
    assert truemap.Scorer("trustworthiness")(model, X) == pytest.approx(known)


def test_the_scorer_hands_on_the_classes():
    X, y = load_wine(return_X_y=True)
    model = LinearDiscriminantAnalysis()
    found = truemap.check(X, model.fit_transform(X, y))
    assert truemap.Scorer("continuity")(model, X, y) == found.continuity


@pytest.mark.parametrize(
    ("model", "pairs"),
    [
        (decomposition.KernelPCA(2, kernel="precomputed"), lambda X: X @ X.T),
        (decomposition.KernelPCA(2, kernel="precomputed"), rbf_kernel),
        (manifold.SpectralEmbedding(affinity="precomputed", random_state=0), rbf_kernel),
        (manifold.Isomap(metric="precomputed"), lambda X: squareform(pdist(X))),
    ],
)
def test_the_scorer_reads_a_matrix_of_pairs_as_the_estimator_does(X, model, pairs):
    known = manifold.trustworthiness(X, model.fit_transform(pairs(X)), n_neighbors=12)
    assert truemap.Scorer("trustworthiness")(model, pairs(X)) == pytest.approx(known)


def test_the_scorer_refuses_the_kernel_between_two_folds(X):
    with pytest.raises(ValueError, match="one split that holds all rows"):
        truemap.Scorer()(decomposition.KernelPCA(kernel="precomputed"), X[:60] @ X[60:].T)


def test_column_names_may_be_of_mixed_types(X):
    frame = pd.DataFrame(X, columns=[0, 1, 2, "mass", 4.5])
    model = truemap.PCA().fit(frame)
    assert list(model.feature_names_in_) == ["0", "1", "2", "mass", "4.5"]
    np.testing.assert_allclose(model.transform(frame.iloc[:, ::-1]), model.embedding_)
    assert not hasattr(model.fit(X), "feature_names_in_")


def test_the_scorer_refuses_a_score_that_is_better_when_lower():
    with pytest.raises(ValueError, match="tear_stress"):
        truemap.Scorer("tear_stress")
