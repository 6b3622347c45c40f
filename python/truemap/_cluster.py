"""Spreads a check by rows, a sweep by λ and stability by runs over a Dask cluster."""

from __future__ import annotations

import itertools
import uuid
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from distributed import Client, WorkerPlugin, as_completed, get_worker

from truemap import _core
from truemap._arrays import Floats
from truemap._dataset import Dataset
from truemap._run import Record

# Enough ranges to even out slow workers, and to lose little with one that dies.
_RANGES_PER_THREAD = 8


class _Job(WorkerPlugin):
    """Holds the arguments that all tasks share, on every worker.

    As a plugin they are sent once to each worker, also to one that joins or restarts later.
    Scattered data would be lost with the workers that hold it.
    """

    def __init__(self, dataset: Dataset, shared: Any) -> None:
        self.dataset = dataset
        self.shared = shared


def _work(job_name: str, function_name: str, *arguments: Any) -> Any:
    job = get_worker().plugins[job_name]
    assert isinstance(job, _Job)
    # Dask runs a task on each of a worker's threads.
    run = {"seed": job.dataset.seed, "threads": 1}
    return getattr(_core, function_name)(job.dataset.prepared(run), job.shared, *arguments, run)


class _Session:
    """Calls the extension on the cluster, with the data and `shared` as its first arguments."""

    def __init__(self, client: Client, dataset: Dataset, shared: Any, run: Record) -> None:
        self._client: Any = client
        self._job = _Job(dataset, shared)
        self._name = f"truemap-{uuid.uuid4().hex}"
        self._on_progress: Callable[[str, float], None] | None = run["on_progress"]

    def __enter__(self) -> Self:
        self._client.register_plugin(self._job, name=self._name)
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.unregister_worker_plugin(self._name)

    def call(self, stage: str, function_name: str, tasks: Sequence[tuple[Any, ...]]) -> list[Any]:
        futures = [
            self._client.submit(_work, self._name, function_name, *arguments, pure=False)
            for arguments in tasks
        ]
        results = {}
        try:
            for future in as_completed(futures):
                results[future.key] = future.result()
                if self._on_progress:
                    self._on_progress(stage, len(results) / len(futures))
        finally:
            self._client.cancel(futures)
        return [results[future.key] for future in futures]

    def row_ranges(self) -> list[Record]:
        threads = max(1, sum(self._client.nthreads().values()))
        rows = len(self._job.dataset)
        count = min(rows, threads * _RANGES_PER_THREAD)
        ends = [rows * part // count for part in range(count + 1)]
        return [{"begin": begin, "end": end} for begin, end in itertools.pairwise(ends)]


def check(
    client: Client, dataset: Dataset, embedding: Floats, options: Record, run: Record
) -> Record:
    data = dataset.prepared(run)
    with _Session(client, dataset, embedding, run) as session:
        ranges = session.row_ranges()
        surveys = session.call("Finding neighbours", "survey_rows", [(options, r) for r in ranges])
        calibration = _core.calibrate(data, embedding, options, np.vstack(surveys), run)
        scores = session.call("Checking", "score_rows", [(calibration, r) for r in ranges])
    return _core.merge_scores(data, embedding, options, calibration, np.vstack(scores), run)


def sweep(client: Client, dataset: Dataset, options: Record, run: Record) -> Record:
    positions = [(position,) for position in range(_core.count_entries(options))]
    with _Session(client, dataset, options, run) as session:
        return _core.merge_entries(session.call("Sweeping", "make_entry", positions))


def stability(client: Client, dataset: Dataset, options: Record, run: Record) -> Record:
    _core.validate_stability(options)
    positions = [(position,) for position in range(options["runs"])]
    with _Session(client, dataset, options, run) as session:
        lists = session.call("Refitting", "refit_neighbors", positions)
    return _core.merge_refits(options, lists, run)
