"""Maps from one end of the trade-off to the other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from truemap import _core
from truemap._arrays import Floats, Table
from truemap._check import Scale, check_options
from truemap._dataset import Dataset
from truemap._diagnosis import Diagnosis
from truemap._report import Report, annotations_of, page_options
from truemap._run import Record, Seed, running, warn

if TYPE_CHECKING:
    from distributed import Client
    from matplotlib.axes import Axes
    from pandas import DataFrame


@dataclass(frozen=True, eq=False)
class SweepEntry:
    """One map of a sweep. `tradeoff` is None for the methods of `also`."""

    name: str
    method: str
    tradeoff: float | None
    summary: str
    diagnosis: Diagnosis

    @property
    def embedding(self) -> Floats:
        return self.diagnosis.embedding


class Sweep:
    """What `sweep` makes.

    Attributes
    ----------
    entries : list of SweepEntry
        By rising λ, then the methods of `also`. The maps are aligned with each other.
    suggested : SweepEntry
        The entry on the curve with the highest mean of trustworthiness and continuity.
    """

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
        self.suggested: SweepEntry = self.entries[record["suggested"]]
        self._record = record
        self._dataset = dataset
        self._check_options = options["check"]
        self._n_jobs = n_jobs

    def __repr__(self) -> str:
        return f"Sweep({len(self.entries)} maps, suggested={self.suggested.name!r})"

    def to_frame(self) -> DataFrame:
        """A pandas DataFrame with the scores of each map."""
        import pandas as pd

        rows = [
            {"method": entry.method, "tradeoff": entry.tradeoff}
            | {name: v for name, v in vars(entry.diagnosis).items() if isinstance(v, float | bool)}
            for entry in self.entries
        ]
        return pd.DataFrame(rows, index=[entry.name for entry in self.entries])

    def plot(self, ax: Axes | None = None, *, stress: bool = False) -> Axes:
        """Draw trustworthiness against continuity or, with `stress`, the two stresses."""
        from truemap._plots import curves

        return curves.tradeoff(self, stress, ax)

    def report(
        self, *, labels: Table = None, ids: Table = None, title: str = "", embed_data: bool = True
    ) -> Report:
        """The page for this sweep, with a slider for λ. The parameters are those of `report`."""
        annotations = annotations_of(self._dataset, labels, ids)
        options = page_options(self._dataset, title, embed_data, self._check_options)
        with running(self._dataset.seed, self._n_jobs) as run:
            data = self._dataset.prepared(run)
            return Report(_core.report_sweep(data, self._record, annotations, options, run))


def sweep(
    X: Table,
    steps: int = _core.DEFAULT_SWEEP_STEPS,
    *,
    also: str | Sequence[str] = (),
    method: str = _core.DEFAULT_METHOD,
    n_components: int = _core.DEFAULT_DIMENSIONS,
    weight: str | None = None,
    n_neighbors: int | None = None,
    radius: float | None = None,
    locality: float | None = None,
    init: Table = None,
    engine: str | None = None,
    neighbor_graph: Table = None,
    k: int | None = None,
    sigma: float | None = None,
    scale: Scale = "auto",
    sample: str | int = "auto",
    metric: str = _core.DEFAULT_METRIC,
    standardize: bool = False,
    pca: int | None = None,
    geodesic: bool | int = False,
    random_state: Seed = _core.DEFAULT_SEED,
    n_jobs: int | None = -1,
    verbose: bool = False,
    client: Client | None = None,
) -> Sweep:
    """Make and check a map of `X` at each of `steps` values of λ from 0 to 1, and suggest one.

    Parameters
    ----------
    also : str or sequence of str
        Other methods to set beside the curve, by the command's names, such as "dd-hds".
    method : str, default="local-mds"
        The method to sweep.
    client : distributed.Client, optional
        Spread the maps over this Dask cluster. The result is the same.

    The other parameters are those of `LocalMDS` and `check`.
    """
    with running(random_state, n_jobs, verbose) as run:
        dataset = Dataset(X, metric, standardize, pca, geodesic, run, neighbor_graph)
        data = dataset.prepared(run)
        options = {
            "steps": steps,
            "also": also.split(",") if isinstance(also, str) else list(also),
            "map": {
                "method": method,
                "dimensions": n_components,
                "weight": weight,
                "neighbors": n_neighbors,
                "radius": radius,
                "locality": locality,
                "init": None if init is None else dataset.map_of(init),
                "engine": engine,
            },
            "check": check_options(k, sigma, scale, sample),
        }
        if client is None:
            record = _core.sweep(data, options, run)
        else:
            from truemap import _cluster

            record = _cluster.sweep(client, dataset, options, run)
    results = [entry[part] for entry in record["entries"] for part in ("map", "diagnosis")]
    warn([*data.notes, *(note for result in results for note in result["notes"])])
    return Sweep(record, dataset, options, n_jobs)
