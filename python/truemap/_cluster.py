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

    def __init__(self, function: Callable[..., Any], shared: tuple[Any, ...]) -> None:
        self.function = function
        self.shared = shared


def _work(job_name: str, *arguments: Any) -> Any:
    job = get_worker().plugins[job_name]
    assert isinstance(job, _Job)
    return job.function(*job.shared, *arguments)


def _call_library(dataset: Dataset, shared: Any, function_name: str, *arguments: Any) -> Any:
    # Dask runs a task on each of a worker's threads.
    run = {"seed": dataset.seed, "threads": 1}
    return getattr(_core, function_name)(dataset.prepared(run), shared, *arguments, run)


class _Session:
    """Calls a job's function on the cluster, with the shared arguments before each task's own."""

    def __init__(self, client: Client, job: _Job, run: Record) -> None:
        self._client: Any = client
        self._job = job
        self._name = f"truemap-{uuid.uuid4().hex}"
        self._on_progress: Callable[[str, float], None] | None = run["on_progress"]

    def __enter__(self) -> Self:
        self._client.register_plugin(self._job, name=self._name)
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.unregister_worker_plugin(self._name)

    def call(self, stage: str, tasks: Sequence[tuple[Any, ...]]) -> list[Any]:
        futures = [
            self._client.submit(_work, self._name, *arguments, pure=False) for arguments in tasks
        ]
        results = {}
        try:
            for future in as_completed(futures, loop=self._client.loop):
                results[future.key] = future.result()
                if self._on_progress:
                    self._on_progress(stage, len(results) / len(futures))
        finally:
            self._client.cancel(futures)
        return [results[future.key] for future in futures]

    def row_ranges(self, rows: int) -> list[Record]:
        threads = max(1, sum(self._client.nthreads().values()))
        count = min(rows, threads * _RANGES_PER_THREAD)
        ends = [rows * part // count for part in range(count + 1)]
        return [{"begin": begin, "end": end} for begin, end in itertools.pairwise(ends)]


def check(
    client: Client, dataset: Dataset, embedding: Floats, options: Record, run: Record
) -> Record:
    data = dataset.prepared(run)
    with _Session(client, _Job(_call_library, (dataset, embedding)), run) as session:
        ranges = session.row_ranges(len(dataset))
        surveys = session.call("Finding neighbours", [("survey_rows", options, r) for r in ranges])
        calibration = _core.calibrate(data, embedding, options, np.vstack(surveys), run)
        scores = session.call("Checking", [("score_rows", calibration, r) for r in ranges])
    return _core.merge_scores(data, embedding, options, calibration, np.vstack(scores), run)


def sweep(client: Client, dataset: Dataset, options: Record, run: Record) -> Record:
    tasks = [("make_entry", position) for position in range(_core.count_entries(options))]
    with _Session(client, _Job(_call_library, (dataset, options)), run) as session:
        return _core.merge_entries(session.call("Sweeping", tasks))


def stability(client: Client, dataset: Dataset, options: Record, run: Record) -> Record:
    _core.validate_stability(options)
    tasks = [("refit_neighbors", position) for position in range(options["runs"])]
    with _Session(client, _Job(_call_library, (dataset, options)), run) as session:
        lists = session.call("Refitting", tasks)
    return _core.merge_refits(options, lists, run)


def refits(
    client: Client, refit: Callable[[int], Floats], seeds: Sequence[int], run: Record
) -> list[Floats]:
    with _Session(client, _Job(refit, ()), run) as session:
        return session.call("Refitting", [(seed,) for seed in seeds])
