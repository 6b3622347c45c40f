"""Spreads a check by points, a sweep by λ and stability by runs over a Dask cluster."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from distributed import Client, WorkerPlugin, as_completed, get_worker
from numpy.typing import NDArray

from truemap import _core
from truemap._arrays import Floats
from truemap._dataset import Dataset
from truemap._run import Record

Points = NDArray[np.uint32]

# Enough to even out slow workers, and to lose little with one that dies.
_TASKS_PER_THREAD = 8
# A task first lays out all rows, which takes as long as scoring some dozens of points.
_POINTS_WORTH_A_TASK = 250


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

    def shares_of(self, points: Points) -> list[Points]:
        threads = max(1, sum(self._client.nthreads().values()))
        count = np.clip(
            len(points) // _POINTS_WORTH_A_TASK, 2 * threads, threads * _TASKS_PER_THREAD
        )
        return np.array_split(points, min(count, len(points)))


def check(
    client: Client, dataset: Dataset, embedding: Floats, options: Record, run: Record
) -> Record:
    with _Session(client, _Job(_call_library, (dataset, embedding)), run) as session:

        def survey(k: int, points: Points) -> Floats:
            tasks = [("survey_points", k, some) for some in session.shares_of(points)]
            return np.vstack(session.call("Finding neighbours", tasks))

        def score(calibrations: list[Record], points: Points) -> list[Floats]:
            tasks = [("score_points", calibrations, some) for some in session.shares_of(points)]
            return [np.vstack(each) for each in zip(*session.call("Checking", tasks), strict=True)]

        rounds = {"survey": survey, "score": score}
        return _core.check_by_rounds(dataset.prepared(run), embedding, options, rounds, run)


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
