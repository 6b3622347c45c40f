import pickle
import subprocess

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn import decomposition
from sklearn.datasets import load_digits
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import truemap

NEW = np.random.default_rng(1).normal(size=(15, 5))


def frame_of(rows):
    return pd.DataFrame(rows, columns=list("abcde"), index=[f"r{i}" for i in range(len(rows))])


@pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")
def test_a_file_and_a_pickle_hold_the_same_model(Estimator, X, tmp_path):
    model = Estimator(standardize=True, pca=4, random_state=3).fit(X)
    model.save(tmp_path / "m.truemap")
    pickled = pickle.dumps(model)
    assert (tmp_path / "m.truemap").read_bytes() in pickled
    for copy in truemap.load(tmp_path / "m.truemap"), pickle.loads(pickled):
        assert type(copy) is Estimator
        assert copy.get_params() == model.get_params()
        np.testing.assert_array_equal(copy.transform(NEW), model.transform(NEW))
        np.testing.assert_array_equal(copy.embedding_, model.embedding_)
        np.testing.assert_array_equal(copy.transform(X), model.embedding_)


def test_the_command_and_python_read_each_others_models(X, native_command, tmp_path):
    def run(*arguments):
        subprocess.run([native_command, *arguments, "-q"], cwd=tmp_path, check=True)

    frame_of(X).to_csv(tmp_path / "old.csv", index_label="id")
    frame_of(NEW).to_csv(tmp_path / "new.csv", index_label="id")
    model = truemap.LocalMDS(n_neighbors=9, weight="step").fit(frame_of(X))
    expected = model.transform(frame_of(NEW))
    model.save(tmp_path / "python.truemap")
    run("place", "python.truemap", "new.csv", "-o", "placed.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "placed.npy"), expected)

    run("map", "old.csv", "--neighbors=9", "--weight=step", "--save=command.truemap", "-o", "m.csv")
    loaded = truemap.load(tmp_path / "command.truemap")
    assert loaded.get_params() == model.get_params()
    assert list(loaded.feature_names_in_) == list("abcde")
    np.testing.assert_array_equal(loaded.transform(frame_of(NEW)), expected)


def test_projections_equal_scikit_learns(X):
    theirs = make_pipeline(StandardScaler(), decomposition.PCA(2)).fit(X)
    old, new = theirs[0].transform(X), theirs[0].transform(NEW)
    expected = np.abs(theirs.transform(NEW))
    projected = truemap.PCA(standardize=True).fit(X).transform(NEW)
    np.testing.assert_allclose(np.abs(projected), expected, atol=1e-6)
    scaling = truemap.ClassicalMDS(metric="precomputed").fit(cdist(old, old))
    np.testing.assert_allclose(np.abs(scaling.transform(cdist(new, old))), expected, atol=1e-4)


@pytest.mark.parametrize(
    "model",
    [
        truemap.PatchMDS(),
        truemap.Isomap(landmarks=50),
        truemap.LTSA(),
        truemap.MVU(),
        truemap.Sammon(geodesic=10),
        truemap.ClassicalMDS(geodesic=10),
    ],
    ids=repr,
)
def test_new_rows_lie_as_well_on_an_unrolled_sheet_as_the_fitted_ones(model, tmp_path):
    chart = np.random.default_rng(0).uniform(0, [5, 2], size=(1400, 2))
    points = np.column_stack([np.cos(chart[:, 0]), np.sin(chart[:, 0]), chart[:, 1]])
    model.fit(points[:400]).save(tmp_path / "m.truemap")
    loaded = truemap.load(tmp_path / "m.truemap")
    assert loaded.get_params() == model.get_params()
    np.testing.assert_equal(loaded.points_, model.points_)

    to_chart = LinearRegression().fit(model.embedding_, chart[:400])
    errors = np.linalg.norm(to_chart.predict(loaded.transform(points)) - chart, axis=1)
    # Interpolating between points 0.16 apart, on a bend of radius 1, errs by about 0.16² / 8.
    assert errors[400:].mean() - 0.003 < 1.3 * errors[:400].mean() < 0.15


def test_columns_are_matched_by_name_and_others_refused(X):
    model = truemap.Sammon().set_output(transform="pandas").fit(frame_of(X))
    new = frame_of(NEW)
    pd.testing.assert_frame_equal(model.transform(new[list("ecabd")]), model.transform(new))
    with pytest.raises(ValueError, match="lack 'e' and have 'f' too"):
        model.transform(new.rename(columns={"e": "f"}))
    with pytest.raises(ValueError, match="X has 4 features, but Sammon is expecting 5"):
        model.transform(NEW[:, :4])
    with pytest.warns(truemap.TruemapWarning, match="matched by position"):
        model.transform(NEW)


def test_the_form_of_the_rows_does_not_change_the_bits(X):
    model = truemap.LocalMDS().fit(X)
    rows = NEW.astype(np.float32)
    for form in rows, np.asfortranarray(rows), rows.tolist(), sparse.coo_array(rows):
        np.testing.assert_array_equal(model.transform(form), model.transform(rows.astype(float)))


def test_the_model_outlives_changes_to_the_data_and_the_parameters(X):
    rows = X.copy()
    model = truemap.LocalMDS().fit(rows)
    expected = model.transform(NEW)
    rows[:] = 0
    model.embedding_[:] = 0
    np.testing.assert_array_equal(model.set_params(metric="cosine").transform(NEW), expected)


def test_place_scores_each_point(X):
    model = truemap.LocalMDS().fit(frame_of(X))
    new = frame_of(np.vstack([NEW / 2, np.full(5, 40)]))
    with pytest.warns(truemap.TruemapWarning, match=r"Unlike any fitted row: 1 of 16.*r15"):
        found = model.place(new, k=6)
    with pytest.warns(truemap.TruemapWarning, match=r"Unlike any fitted row: 1 of 16.*r15"):
        np.testing.assert_array_equal(found.coordinates, model.transform(new))
    assert list(new.index[found.unfamiliar]) == ["r15"]
    np.testing.assert_array_equal(found.to_frame(familiarity=True).familiarity, found.familiarity)
    np.testing.assert_array_equal(found.nearest, cdist(new, X).argmin(axis=1))
    added = truemap.check(
        np.vstack([X, new[:1]]), np.vstack([model.embedding_, found.coordinates[:1]]), k=6
    )
    for score in "trustworthiness", "continuity":
        assert found.to_frame().loc["r0", score] == pytest.approx(added.points[score][-1])


def test_digits_that_the_fit_never_saw_are_unfamiliar():
    rows, digit = load_digits(return_X_y=True)
    model = truemap.PCA().fit(rows[digit < 5])
    # Familiarity goes by the rows alone, so neither the map nor a seed can move this share.
    with pytest.warns(truemap.TruemapWarning, match="Unlike any fitted row.*so many"):
        assert model.place(rows[digit >= 5]).unfamiliar.mean() > 0.85
    with pytest.warns(truemap.TruemapWarning, match="Unlike any fitted row.*so many"):
        model.transform(rows[digit >= 5])


def test_a_map_is_a_step_before_a_classifier(X):
    pipeline = make_pipeline(truemap.LocalMDS(), KNeighborsClassifier())
    assert cross_val_score(pipeline, X * [5, 1, 1, 1, 1], X[:, 0] > 0, cv=3).min() > 0.85


def test_errors_are_pythons_own(X, tmp_path):
    path = tmp_path / "m.truemap"
    with pytest.raises(NotFittedError):
        truemap.PCA().save(path)
    with pytest.raises(FileNotFoundError):
        truemap.load(path)
    model = truemap.PCA().fit(X)
    with pytest.raises(OSError, match="absent"):
        model.save(tmp_path / "absent" / "m.truemap")
    model.save(path)
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ValueError, match="cut short"):
        truemap.load(path)
    with pytest.raises(ValueError, match="altered"):
        pickle.loads(pickle.dumps(model).replace(b"projection.axes", b"projection.axis"))


def test_a_rounded_copy_of_a_fitted_row_lands_on_its_position(X):
    model = truemap.CurvilinearComponentAnalysis().fit(X)
    np.testing.assert_array_equal(model.transform(X.round(6).astype("f4")), model.embedding_)


def test_numbered_columns_with_other_numbers_are_refused(X):
    model = truemap.PCA().fit(pd.DataFrame(X, columns=list("12345")))
    with pytest.raises(ValueError, match="other columns"):
        model.transform(pd.DataFrame(NEW, columns=list("72398")))


@pytest.mark.filterwarnings("ignore:Unlike any fitted row")
@pytest.mark.parametrize("metric", ["euclidean", "bray-curtis"])
def test_a_large_model_finds_its_rows_and_places_each_alone(metric):
    rows = np.random.default_rng(0).uniform(size=(12_000, 2))
    rows[:2000] = rows[0]
    old, new = rows[:10_500], rows[10_500:]
    model = truemap.LocalMDS(metric=metric, n_jobs=7).fit(old)
    np.testing.assert_array_equal(model.transform(old), model.embedding_)
    placed = model.place(new)
    assert min(placed.trustworthiness.mean(), placed.continuity.mean()) > 0.999
    model.set_params(n_jobs=1)
    np.testing.assert_array_equal(model.transform(new[::-7]), placed.coordinates[::-7])
