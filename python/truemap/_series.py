"""What a sweep and a comparison share: several checked maps of one data set."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from truemap import _core
from truemap._arrays import Floats, Table
from truemap._dataset import Dataset
from truemap._diagnosis import Diagnosis
from truemap._report import Report, annotations_of, page_options
from truemap._run import Record, running

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False)
class SweepEntry:
    """One map of a sweep or a comparison. `tradeoff` is None unless it is on a sweep's curve."""

    name: str
    method: str
    tradeoff: float | None
    summary: str
    diagnosis: Diagnosis

    @property
    def embedding(self) -> Floats:
        return self.diagnosis.embedding


class Series:
    def __init__(self, record: Record, dataset: Dataset, options: Record, n_jobs: int | None):
        self.entries = [
            SweepEntry(
                entry["name"],
                entry["method"],
                entry["tradeoff"],
                entry["map"]["summary"],
                Diagnosis.from_record(
                    entry["diagnosis"], dataset, entry["map"]["coordinates"], n_jobs
                ),
            )
            for entry in record["entries"]
        ]
        self._record = record
        self._dataset = dataset
        self._check_options = options["check"]
        self._n_jobs = n_jobs

    def to_frame(self) -> DataFrame:
        """A pandas DataFrame with the scores of each map."""
        import pandas as pd

        rows = [
            {"method": entry.method, "tradeoff": entry.tradeoff}
            | {name: v for name, v in vars(entry.diagnosis).items() if isinstance(v, float | bool)}
            for entry in self.entries
        ]
        return pd.DataFrame(rows, index=[entry.name for entry in self.entries])

    def report(
        self, *, labels: Table = None, ids: Table = None, title: str = "", embed_data: bool = True
    ) -> Report:
        """The page that shows these maps. The parameters are those of `report`."""
        annotations = annotations_of(self._dataset, labels, ids)
        options = page_options(self._dataset, title, embed_data, self._check_options)
        with running(self._dataset.seed, self._n_jobs) as run:
            data = self._dataset.prepared(run)
            page = _core.report_sweep if "suggested" in self._record else _core.report_comparison
            return Report(page(data, self._record, annotations, options, run))


def method_list(methods: str | Sequence[str]) -> list[str]:
    return methods.split(",") if isinstance(methods, str) else list(methods)


def notes_of(record: Record) -> list[str]:
    entries = record["entries"]
    of_maps = [f"{entry['method']}: {note}" for entry in entries for note in entry["map"]["notes"]]
    return of_maps + [note for entry in entries for note in entry["diagnosis"]["notes"]]
