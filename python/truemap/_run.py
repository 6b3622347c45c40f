"""The seed, threads, progress bar and warnings of one call."""

from __future__ import annotations

import operator
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np

from truemap import _core

Record: TypeAlias = dict[str, Any]
Seed: TypeAlias = int | np.random.RandomState | np.random.Generator | None

_BAR_WIDTH = 24


class TruemapWarning(UserWarning):
    """A note on the data or on a run: what the command prints after "Note"."""


def warn(notes: Iterable[str]) -> None:
    """Raise each note once as a warning, at the first caller outside truemap and scikit-learn."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("truemap.", "sklearn.")):
        level, frame = level + 1, frame.f_back
    for note in dict.fromkeys(notes):
        warnings.warn(note, TruemapWarning, stacklevel=level)


def _seed(random_state: Seed) -> object:
    if random_state is None:
        return int.from_bytes(np.random.bytes(8))  # noqa: NPY002 (scikit-learn's meaning of None)
    if isinstance(random_state, np.random.RandomState | np.random.Generator):
        return int.from_bytes(random_state.bytes(8))
    return random_state


def _threads(n_jobs: int | None) -> int:
    """Read `n_jobs` as joblib does: None is 1, -1 is every processor and -2 all but one."""
    count = 1 if n_jobs is None else operator.index(n_jobs)
    if count == 0:
        raise ValueError("n_jobs must not be 0: give a count, or -1 for every processor")
    return count if count > 0 else max(1, _core.available_processors() + 1 + count)


class _Progress:
    """Called during the work, which also lets Python see a Ctrl-C."""

    def __init__(self, verbose: bool) -> None:
        self._verbose = verbose
        self._line = ""

    def __call__(self, stage: str, fraction: float, time_left: str = "") -> None:
        if self._verbose and stage:
            bar = ("#" * round(fraction * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
            self._draw(f"[{bar}] {fraction:4.0%} {stage}{time_left}")

    def finish(self) -> None:
        self("Done", 1)

    def close(self) -> None:
        if self._line:
            print(file=sys.stderr)

    def _draw(self, line: str) -> None:
        if line != self._line:
            print("\r" + line.ljust(len(self._line)), end="", file=sys.stderr, flush=True)
            self._line = line


@contextmanager
def running(random_state: Seed, n_jobs: int | None, verbose: bool = False) -> Iterator[Record]:
    """Give the extension's `RunOptions`, and end the progress bar's line afterwards."""
    progress = _Progress(verbose)
    # Signals reach the main thread alone, so another has no need to take the GIL.
    watched = verbose or threading.current_thread() is threading.main_thread()
    try:
        yield {
            "seed": _seed(random_state),
            "threads": _threads(n_jobs),
            "on_progress": progress if watched else None,
        }
        progress.finish()
    finally:
        progress.close()
