"""Places the rows of a Dask array or DataFrame partition by partition."""

from __future__ import annotations

import re
from typing import Any

import dask
import numpy as np

from truemap._arrays import Table, counts_by_partition
from truemap._placing import Placer, placement_of
from truemap._run import Record


def _place_part(placer: Placer, rows: Table, number: int) -> tuple[Record, Any] | None:
    if rows.shape[0] == 0:
        return None
    try:
        return placer(rows), getattr(rows, "index", None)
    except ValueError as error:
        raise ValueError(f"partition {number}: {error}") from error


def _tasks(placer: Placer, table: Table) -> list[Any]:
    """The placer is one key of the graph, so each worker gets it once, and again if it is lost."""
    shared = dask.delayed(placer, traverse=False)
    parts = (
        table.rechunk({1: -1}).to_delayed().flat if hasattr(table, "chunks") else table.to_delayed()
    )
    return [dask.delayed(_place_part)(shared, rows, number) for number, rows in enumerate(parts)]


def _merged_notes(notes: dict[int, list[str]]) -> list[str]:
    """Notes that differ only in their numbers are told once."""
    alike: dict[str, list[tuple[int, str]]] = {}
    for number, own in notes.items():
        for note in own:
            alike.setdefault(re.sub(r"[\d.,]+|\(.*?\)", "", note), []).append((number, note))
    return [
        f"In {len(found)} of {len(notes)} partitions, as in partition {found[0][0]}: {found[0][1]}"
        for found in alike.values()
    ]


def place(placer: Placer, table: Table) -> tuple[Record, Any]:
    """The `Placement` of all rows, and a frame's index. Only the results come to this process."""
    done = dask.compute(*_tasks(placer, table))
    parts = {number: part for number, part in enumerate(done) if part is not None}
    if not parts:
        raise ValueError("there are no rows to place")
    records, indexes = zip(*parts.values(), strict=True)
    whole = {
        name: np.concatenate([record[name] for record in records])
        for name, value in records[0].items()
        if isinstance(value, np.ndarray)
    }
    notes = _merged_notes({number: record["notes"] for number, (record, _) in parts.items()})
    index = None if indexes[0] is None else indexes[0].append(list(indexes[1:]))
    if index is not None and counts_by_partition(index):
        index = None
    return records[0] | whole | {"notes": notes}, index


def _frame_of(part: tuple[Record, Any] | None, first_row: int, empty: Table) -> Table:
    if part is None:
        return empty
    frame = placement_of(*part).to_frame(familiarity=True)
    if part[1] is None:
        frame.index += first_row
    return frame


def place_lazily(placer: Placer, table: Table, empty: Table) -> Table:
    """A Dask DataFrame with the columns of `empty`."""
    import dask.dataframe as dd

    tasks = _tasks(placer, table)
    if hasattr(table, "chunks"):
        first_rows = np.cumsum([0, *table.chunks[0][:-1]])
        if np.isnan(first_rows).any():
            raise ValueError("the array's rows cannot be numbered: call its compute_chunk_sizes()")
    else:
        first_rows = np.zeros(len(tasks), int)
        empty = empty.set_axis(table._meta.index)
    frames = [
        dask.delayed(_frame_of)(task, int(first), empty)
        for task, first in zip(tasks, first_rows, strict=True)
    ]
    return dd.from_delayed(frames, meta=empty)
