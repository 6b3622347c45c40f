import inspect
import os
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster

import truemap
from truemap import _command

ROOT = Path(__file__).resolve().parents[2]
ESTIMATORS = [
    member
    for _, member in inspect.getmembers(truemap, inspect.isclass)
    if issubclass(member, truemap.MapEstimator) and hasattr(member, "method")
]


@pytest.fixture(scope="session")
def estimators():
    return ESTIMATORS


@pytest.fixture(scope="session", params=ESTIMATORS)
def Estimator(request):
    return request.param


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def native_command():
    return ROOT / os.environ.get("TRUEMAP_BUILD", "build/release") / "truemap"


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.fixture(scope="session")
def X():
    """Rows without ties. Like `Y`, they are read-only, so a test fails if they are written to."""
    return read_only(np.random.default_rng(0).normal(size=(120, 5)))


@pytest.fixture(scope="session")
def Y(X):
    """A map with both faults."""
    return read_only(X[:, :2].copy())


@pytest.fixture(scope="session")
def found(X, Y):
    return truemap.check(X, Y)


@pytest.fixture(scope="session")
def swept(X):
    return truemap.sweep(X, steps=4, also=["pca", "sammon"])


@pytest.fixture(scope="session")
def assert_same():
    """Asserts that two diagnoses have the same bits."""

    def compare(first, second):
        public = [{k: v for k, v in vars(d).items() if k[0] != "_"} for d in (first, second)]
        np.testing.assert_equal(*public)

    return compare


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    # Even without a dashboard, the scheduler opens an HTTP port, by default on every interface.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **options
    ) as c:
        yield c


@pytest.fixture(scope="module")
def client(cluster):
    with Client(cluster) as connected:
        yield connected


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Gives the command's output, or its message where it is to fail."""
    monkeypatch.chdir(tmp_path)

    def run(*args, status=0):
        monkeypatch.setattr("sys.argv", ["truemap", *args])
        returned = _command.main()
        out, err = capfd.readouterr()
        assert returned == status, err
        return err if status else out

    return run
