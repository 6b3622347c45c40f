"""Times one piece of work in a process of its own."""

import multiprocessing
import os
import re
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from contenders import Contender, Outcome, Rows

THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS")
# One run of a second or two is noisy. A longer one is steady.
LEAST_SECONDS = 5

Loader = Callable[[], Rows]
Found = TypeVar("Found")


@dataclass
class Result:
    seconds: float
    megabytes: float
    outcome: Outcome


def peak_megabytes() -> float:
    """Not getrusage, whose peak a new process takes over from its parent."""
    status = Path("/proc/self/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def measure(contender: Contender, load: Loader, threads: int, least_seconds: float) -> Result:
    work = contender(load(), threads)
    times: list[float] = []
    while not times or sum(times) < least_seconds:
        start = time.perf_counter()
        outcome = work()
        times.append(time.perf_counter() - start)
    return Result(statistics.median(times), peak_megabytes(), outcome)


def run_apart(job: Callable[[], Found], threads: int = 1) -> Found:
    """In a new process, so that its memory and thread pools are its own."""
    os.environ.update(dict.fromkeys(THREAD_LIMITS, str(threads)))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(job)


def measure_apart(
    contender: Contender, load: Loader, threads: int = 1, least_seconds: float = LEAST_SECONDS
) -> Result:
    return run_apart(partial(measure, contender, load, threads, least_seconds), threads)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")
