"""Python, the wheel's command and the native command give the same bits and the same words."""

import inspect
import json
import re
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

import truemap
from truemap import _core


@pytest.fixture
def run(native_command, tmp_path, X, Y):
    """Runs the native command beside X.npy, X.csv and Y.npy."""
    np.save(tmp_path / "X.npy", X)
    np.save(tmp_path / "Y.npy", Y)
    pd.DataFrame(X, columns=list("abcde")).to_csv(tmp_path / "X.csv", index=False)

    def call(arguments, program=(native_command,)):
        command = [*program, *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)

    return call


def test_each_method(run, tmp_path, Estimator, X):
    run(f"map X.csv -m {Estimator.method} --seed 3 -o map.npy").check_returncode()
    expected = Estimator(random_state=3).fit_transform(X)
    np.testing.assert_array_equal(np.load(tmp_path / "map.npy"), expected)


def test_a_check(run, tmp_path, X, Y):
    done = run("check X.npy Y.npy -k 7 --metric cosine --json --points points.csv")
    found = truemap.check(X, Y, k=7, metric="cosine")
    (scores,) = json.loads(done.stdout)["maps"]
    shared = {name for name, value in vars(found).items() if isinstance(value, float)} & set(scores)
    assert len(shared) >= 8
    assert {name: scores[name] for name in shared} == {name: vars(found)[name] for name in shared}
    points = pd.read_csv(tmp_path / "points.csv", float_precision="round_trip")
    pd.testing.assert_frame_equal(
        points.drop(columns=["map", "id"]), found.to_frame(), check_exact=True
    )


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        ("map X.npy -m som", lambda X: [truemap.check(X, truemap.SOM().fit(X))]),
        (
            "map X.npy --sample 30",
            lambda X: [truemap.check(X, truemap.LocalMDS().fit(X), sample=30)],
        ),
        (
            "sweep X.npy --steps 3 --also pca",
            lambda X: [entry.diagnosis for entry in truemap.sweep(X, 3, also="pca").entries],
        ),
    ],
)
def test_to_dict_is_the_maps_object_in_json(run, X, arguments, call):
    assert [found.to_dict() for found in call(X)] == json.loads(run(f"{arguments} --json").stdout)[
        "maps"
    ]


def test_to_dict_of_an_array_lacks_only_the_files_name(run, tmp_path, X, Y):
    frame = pd.DataFrame(X, columns=list("abcde"), index=[f"cell{row}" for row in range(len(X))])
    frame.to_csv(tmp_path / "named.csv")
    (printed,) = json.loads(run("check named.csv Y.npy --json").stdout)["maps"]
    assert truemap.check(frame, Y).to_dict() == printed | {"name": "map", "summary": ""}


def notes_on(page):
    return json.loads(re.search(r'id="manifest">(.*?)</script>', page)[1])["notes"]


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        (
            "map few.npy -m isomap --neighbors 2",
            lambda X: truemap.report(X, truemap.Isomap(n_neighbors=2).fit(X)),
        ),
        (
            "sweep few.npy --steps 2 --also isomap --neighbors 2",
            lambda X: truemap.sweep(X, 2, also="isomap", n_neighbors=2).report(),
        ),
        (
            "map few.npy -m isomap,pca --neighbors 2",
            lambda X: truemap.compare(X, "isomap,pca", n_neighbors=2).report(),
        ),
    ],
)
def test_the_command_python_and_both_pages_have_the_same_notes(run, tmp_path, arguments, call):
    # Two far groups of few rows: a note from the method, and one from the check.
    rows = np.random.default_rng(0).normal(size=(16, 3)) + 100 * (np.arange(16) % 2)[:, np.newaxis]
    np.save(tmp_path / "few.npy", rows)
    done = run(f"{arguments} --json --report page.html")
    printed = sorted(json.loads(done.stdout)["notes"])
    assert any("k was lowered" in note for note in printed)
    assert any("pieces" in note for note in printed)
    assert sorted(re.findall(r"(?m)^Note: (.*)", done.stderr)) == printed
    assert sorted(notes_on((tmp_path / "page.html").read_text())) == printed
    with warnings.catch_warnings(record=True, action="always") as caught:
        page = call(rows)
    assert sorted({str(warning.message) for warning in caught}) == printed
    assert sorted(notes_on(page.html)) == printed


def test_a_message_spells_an_option_as_its_caller_does(run, tmp_path, X):
    rows = X[:15] * [1000, 1, 1, 1, 1]
    np.save(tmp_path / "few.npy", rows)
    told = run("map few.npy").stderr
    assert "pass --standardize." in told
    assert " --neighbors was lowered" in told
    with pytest.warns(truemap.TruemapWarning) as caught:
        truemap.LocalMDS().fit(rows)
    warned = " ".join(str(warning.message) for warning in caught)
    assert "pass standardize=True." in warned
    assert " n_neighbors was lowered" in warned
    assert "--" not in warned

    assert "--patch-size is not used by pca" in run("map X.npy -m pca --patch-size 9").stderr
    with pytest.raises(ValueError, match=r"^n_components must be at least 1, not 0"):
        truemap.PCA(0).fit(X)


def test_every_option_reaches_the_command_and_python(run):
    options = _core.map_options() | _core.check_options() | _core.data_options()
    flags = set(re.findall(r"(?m)(?:^  |,)--?([\w-]+)", run("map --help").stdout))
    assert flags >= {name.replace("_", "-") for name in options}
    for function in (truemap.check, truemap.report, truemap.sweep, truemap.compare):
        parameters = inspect.signature(function).parameters.keys()
        assert parameters >= _core.check_options().keys() | _core.data_options().keys()
    for function in (truemap.mend, truemap.MapEstimator):
        assert inspect.signature(function).parameters.keys() >= _core.data_options().keys()


def test_a_sweep(run, tmp_path, swept):
    run("sweep X.npy --steps 4 --also pca,sammon -o map.npy").check_returncode()
    np.testing.assert_array_equal(np.load(tmp_path / "map.npy"), swept.suggested.embedding)


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        ("check X.npy Y.npy -k 500", lambda X, Y: truemap.check(X, Y, k=500)),
        ("map X.npy --tradeoff 2", lambda X, _: truemap.LocalMDS(tradeoff=2).fit(X)),
        ("map X.npy --pca 0", lambda X, _: truemap.LocalMDS(pca=0).fit(X)),
    ],
)
def test_a_refusal(run, X, Y, arguments, call):
    with pytest.raises(ValueError, match=r"\d") as refusal:
        call(X, Y)
    assert str(refusal.value) in run(arguments).stderr


@pytest.mark.parametrize("arguments", ["map X.csv --json", "map none.csv", "map", "--version"])
def test_the_wheels_command_is_the_native_one(run, arguments):
    native, wheel = run(arguments), run(arguments, [sys.executable, "-m", "truemap"])
    assert (wheel.returncode, wheel.stdout) == (native.returncode, native.stdout)
    assert wheel.stderr.splitlines()[:1] == native.stderr.splitlines()[:1]
