import os
import signal
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

import truemap


@pytest.fixture
def spy(client, tmp_path):
    """Has the workers log their calls into the extension, and gives the log as (pid, name) pairs.

    The first worker to make its second call of `die_in` is killed there.
    """
    log = tmp_path / "log"

    def install(die_in):
        from truemap import _core

        def watched(name, function):
            calls = []

            def call(*arguments):
                calls.append(name)
                with log.open("a") as file:
                    print(os.getpid(), name, file=file)
                if name == die_in and len(calls) == 2:
                    try:
                        Path(f"{log}.killed").touch(exist_ok=False)
                    except FileExistsError:
                        return function(*arguments)
                    os.kill(os.getpid(), signal.SIGKILL)
                return function(*arguments)

            return call

        originals = vars(_core).setdefault("originals", dict(vars(_core)))
        for name in "Data", "survey_points", "score_points", "make_entry":
            setattr(_core, name, watched(name, originals[name]))

    def start(die_in=None):
        client.wait_for_workers(2)
        client.run(install, die_in)
        return lambda: [tuple(line.split()) for line in log.read_text().splitlines()]

    return start


@pytest.mark.parametrize(
    ("form", "options"),
    [
        (np.asarray, {"k": 5, "scale": 2}),
        (np.asarray, {"sample": 30, "random_state": 3}),
        (sparse.csr_array, {"metric": "cosine", "pca": 3}),
    ],
)
def test_a_check_has_the_same_bits_and_prepares_the_data_once_a_worker(
    client, spy, X, Y, form, options, assert_same
):
    calls = spy()
    spread = truemap.check(form(X), Y, client=client, **options)
    assert_same(spread, truemap.check(form(X), Y, **options))
    workers = {pid for pid, name in calls() if name == "score_points"}
    assert len(workers) == 2
    assert sorted(pid for pid, name in calls() if name == "Data") == sorted(workers)


@pytest.mark.filterwarnings("ignore:The scales of the columns")
def test_many_rows_get_the_estimate_and_the_findings_of_one_machine(client, spy, assert_same):
    labels = np.arange(10_002) % 2
    rows = np.random.default_rng(1).normal(size=(len(labels), 3))
    rows[:, 2] += 20 * labels
    calls = spy()
    spread = truemap.check(rows, rows[:, :2], labels=labels, sample=1000, client=client)
    local = truemap.check(rows, rows[:, :2], labels=labels)
    assert (spread.estimated, spread.sampled_points) == (True, 1000)
    assert_same(spread, local)
    assert {name for _, name in calls()} == {"Data", "survey_points", "score_points"}
    assert "hidden-gap" in [finding.kind for finding in spread.findings]
    assert str(spread) == str(local)
    assert not truemap.check(rows, rows[:, :2], client=client).estimated


def test_bad_input_is_a_value_error_and_leaves_nothing_on_the_workers(client, spy, X, Y):
    spy()
    with pytest.raises(ValueError, match="500"):
        truemap.check(X, Y, k=500, client=client)
    plugins = client.run(lambda dask_worker: list(dask_worker.plugins))
    assert "truemap" not in str(plugins)


def test_a_check_survives_a_killed_worker(client, spy, tmp_path, X, Y, found, assert_same):
    spy(die_in="score_points")
    assert_same(truemap.check(X, Y, client=client), found)
    assert (tmp_path / "log.killed").exists()


@pytest.mark.parametrize("die_in", [None, "make_entry"])
def test_a_sweep_has_the_same_bits(client, spy, tmp_path, X, swept, die_in, assert_same):
    calls = spy(die_in)
    spread = truemap.sweep(X, steps=4, also=["pca", "sammon"], client=client)
    assert spread.suggested.name == swept.suggested.name
    for entry, expected in zip(spread.entries, swept.entries, strict=True):
        assert_same(entry.diagnosis, expected.diagnosis)
    assert len({pid for pid, _ in calls()}) == 2
    assert (tmp_path / "log.killed").exists() == (die_in is not None)
