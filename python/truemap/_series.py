"""What a sweep and a comparison share: several checked maps of one data set."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from truemap import _core
from truemap._arrays import Floats, Table
from truemap._dataset import Dataset
from truemap._diagnosis import Diagnosis
from truemap._report import Report, make_page, page_annotations, page_options, text_and_features
from truemap._run import Record, running

if TYPE_CHECKING:
    from pandas import DataFrame

# 29 MB for each map, at the default k.
_MOST_ROWS_WITH_LISTS = 100_000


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
                each["name"],
                each["method"],
                each["tradeoff"],
                each["summary"],
                Diagnosis.from_record(
                    each["diagnosis"], dataset, each["coordinates"], n_jobs, each
                ),
            )
            for each in record["maps"]
        ]
        self._record = record
        self._dataset = dataset
        self._check_options = options["check"]
        self._n_jobs = n_jobs

    def __setstate__(self, state: Record) -> None:
        vars(self).update(state)
        if "entries" in self._record:  # As the first release pickled it.
            self._record["maps"] = [entry | entry["map"] for entry in self._record.pop("entries")]

    def to_frame(self) -> DataFrame:
        """A pandas DataFrame with the scores of each map."""
        import pandas as pd

        rows = [
            {"method": entry.method, "tradeoff": entry.tradeoff} | entry.diagnosis._numbers()
            for entry in self.entries
        ]
        return pd.DataFrame(rows, index=[entry.name for entry in self.entries])

    def report(
        self,
        *,
        labels: Table = None,
        ids: Table = None,
        title: str = "",
        embed_data: bool = True,
        findings: bool = True,
        text: Table = None,
        features: Table = None,
    ) -> Report:
        """The page that shows these maps. The parameters are those of `report`."""
        text, features = text_and_features(text, features)
        annotations = page_annotations(self._dataset, labels, ids, text)
        options = page_options(self._dataset, title, embed_data, findings, self._check_options)
        with running(self._dataset.seed, self._n_jobs) as run:
            return make_page(self._dataset, self._record, annotations, options, features, run)


def method_list(methods: str | Sequence[str]) -> list[str]:
    return methods.split(",") if isinstance(methods, str) else list(methods)


def check_for_series(dataset: Dataset, options: Record) -> Record:
    """With the neighbour lists, which save `report` a second check, where they are small."""
    return options | {"keep_neighbors": len(dataset) <= _MOST_ROWS_WITH_LISTS}


def map_options(dataset: Dataset, parameters: Record) -> Record:
    """The library's options for these parameters."""
    names = {_core.parameter_name(name): name for name in _core.map_options()}
    for unknown in parameters.keys() - names.keys():
        raise TypeError(f"no method has the parameter {unknown!r}")
    if parameters.get("init") is not None:
        parameters = parameters | {"init": dataset.map_of(parameters["init"])}
    return {names[parameter]: value for parameter, value in parameters.items()}
