"""Maps from one end of the trade-off to the other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from truemap import _core
from truemap._arrays import Table
from truemap._check import Scale, check_options
from truemap._dataset import Dataset
from truemap._run import Record, Seed, running, warn
from truemap._series import Series, SweepEntry, check_for_series, map_options, method_list

if TYPE_CHECKING:
    from distributed import Client
    from matplotlib.axes import Axes


class Sweep(Series):
    """What `sweep` makes.

    Attributes
    ----------
    entries : list of SweepEntry
        By rising λ, then the methods of `also`. The maps are aligned with each other.
    suggested : SweepEntry
        The entry on the curve with the highest mean of trustworthiness and continuity.
    """

    def __init__(self, record: Record, dataset: Dataset, options: Record, n_jobs: int | None):
        super().__init__(record, dataset, options, n_jobs)
        self.suggested: SweepEntry = self.entries[record["suggested"]]

    def __repr__(self) -> str:
        return f"Sweep({len(self.entries)} maps, suggested={self.suggested.name!r})"

    def plot(self, ax: Axes | None = None, *, stress: bool = False) -> Axes:
        """Draw trustworthiness against continuity or, with `stress`, the two stresses."""
        from truemap._plots import tradeoff

        return tradeoff.sweep(self.entries, self.suggested, stress, ax)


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
    **parameters: Any,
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

    The other parameters are those of `check` and of the estimators.
    """
    with running(random_state, n_jobs, verbose) as run:
        dataset = Dataset(X, metric, standardize, pca, geodesic, run, neighbor_graph)
        data = dataset.prepared(run)
        parameters |= {"n_components": n_components, "weight": weight, "n_neighbors": n_neighbors}
        parameters |= {"radius": radius, "locality": locality, "init": init, "engine": engine}
        options = {
            "steps": steps,
            "also": method_list(also),
            "map": {"method": method, **map_options(dataset, parameters)},
            "check": check_for_series(dataset, check_options(k, sigma, scale, sample)),
        }
        if client is None:
            record = _core.sweep(data, options, run)
        else:
            from truemap import _cluster

            record = _cluster.sweep(client, dataset, options, run)
    warn(_core.notes_of(data, record))
    return Sweep(record, dataset, options, n_jobs)
