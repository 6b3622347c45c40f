"""Python, the wheel's command and the native command give the same bits and the same words."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import truemap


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
