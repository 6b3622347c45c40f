import os
import signal
from pathlib import Path

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import truemap
from truemap._placing import Placer

pytestmark = pytest.mark.filterwarnings("ignore:.*matched by position")

NEW = np.random.default_rng(5).normal(size=(90, 5))
FRAME = pd.DataFrame(NEW, [f"row {row:02}" for row in range(90)], list("abcde"))


@pytest.fixture(scope="module")
def model():
    old = np.random.default_rng(4).normal(size=(150, 5))
    return truemap.LocalMDS().fit(pd.DataFrame(old, columns=FRAME.columns))


@pytest.mark.parametrize(
    ("spread", "whole"),
    [
        (da.from_array(NEW, ((40, 0, 50), 2)), NEW),
        (dd.from_pandas(FRAME.iloc[:, ::-1], 3), FRAME),
    ],
)
def test_partitions_get_the_bits_of_rows_in_memory(client, model, spread, whole):
    np.testing.assert_array_equal(model.transform(spread), model.transform(whole), strict=True)
    expected = model.place(whole, k=5).to_frame(familiarity=True)
    for found in (
        model.place(spread, k=5).to_frame(familiarity=True),
        model.place_lazily(spread, k=5).compute(),
    ):
        assert list(found.index) == list(expected.index)
        pd.testing.assert_frame_equal(found.set_axis(expected.index), expected, check_exact=True)


@pytest.mark.parametrize("method", ["transform", "place"])
def test_the_model_goes_to_each_worker_once(client, model, tmp_path, monkeypatch, method):
    log = tmp_path / "log"

    def arrive(fields):
        with log.open("a") as file:
            print(os.getpid(), file=file)
        return Placer(*fields)

    monkeypatch.setattr(Placer, "__reduce__", lambda self: (arrive, (tuple(vars(self).values()),)))
    client.wait_for_workers(2)
    getattr(model, method)(da.from_array(NEW, (3, 5)))
    arrivals = log.read_text().split()
    counts = [arrivals.count(str(pid)) for pid in client.run(os.getpid).values()]
    assert max(counts) == 1


def test_notes_and_errors_name_their_partition(model):
    with pytest.warns(truemap.TruemapWarning, match="In 2 of 3 partitions, as in partition 1"):
        model.transform(da.from_array(NEW + 50 * (np.arange(90) >= 30)[:, None], (30, 5)))
    with pytest.raises(ValueError, match=r"partition 2: .*row 70"):
        model.transform(dd.from_pandas(FRAME.assign(a=FRAME["a"].drop("row 70")), 3))
    with pytest.raises(TypeError, match="use place"):
        model.place_lazily(NEW)


def test_places_more_rows_than_a_worker_has_room_for_and_survives_its_loss(tmp_path):
    limit, shape, parts = 600e6, (400, 4000), 60
    assert parts * np.prod(shape) * 8 > limit

    def part(number):
        return np.random.default_rng(number).random(shape)

    def part_or_death(block_id):
        if block_id[0] == parts // 2 and not Path(tmp_path, "killed").exists():
            Path(tmp_path, "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return part(block_id[0])

    model = truemap.LocalMDS().fit(part(parts)[:60])
    rows = da.map_blocks(
        part_or_death, chunks=((shape[0],) * parts, shape[1:]), meta=np.empty((0, 0))
    )
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(memory_limit=limit, **options) as cluster, Client(cluster):
        positions = model.transform(rows)
    assert (tmp_path / "killed").exists()
    expected = np.vstack([model.transform(part(number)) for number in range(parts)])
    np.testing.assert_array_equal(positions, expected)
