"""Every method on one data set, ranked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from truemap import _core
from truemap._arrays import Table
from truemap._check import Scale, check_options
from truemap._dataset import Dataset
from truemap._run import Seed, running, warn
from truemap._series import Series, check_for_series, map_options, method_list

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Comparison(Series):
    """What `compare` makes.

    Attributes
    ----------
    entries : list of SweepEntry
        By the mean of trustworthiness and continuity, best first.
    failures : dict
        Why each of the other methods gave no map, by its name.
    """

    @property
    def failures(self) -> dict[str, str]:
        return {failure["method"]: failure["reason"] for failure in self._record["failures"]}

    def __repr__(self) -> str:
        return (
            f"Comparison({len(self.entries)} maps, best={self.entries[0].name!r}, "
            f"failed={list(self.failures)})"
        )

    def plot(self, ax: Axes | None = None, *, stress: bool = False) -> Axes:
        """Draw trustworthiness against continuity or, with `stress`, the two stresses."""
        from truemap._plots import tradeoff

        return tradeoff.comparison(self.entries, stress, ax)


def compare(
    X: Table,
    methods: str | Sequence[str] | None = None,
    *,
    n_components: int = _core.DEFAULT_DIMENSIONS,
    n_neighbors: int | None = None,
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
    **parameters: Any,
) -> Comparison:
    """Make and check a map of `X` by each method, all from one search for neighbours.

    A method that refuses the data, or fails on it, is listed in `failures` and stops no other.

    Parameters
    ----------
    methods : str or sequence of str, optional
        By the command's names, such as "dd-hds". None is every method.

    The other parameters are those of `check` and of the estimators.
    """
    if methods is not None and len(methods) == 0:
        raise ValueError("methods is empty: name some, or pass None for all")
    with running(random_state, n_jobs, verbose) as run:
        dataset = Dataset(X, metric, standardize, pca, geodesic, run, neighbor_graph)
        data = dataset.prepared(run)
        parameters |= {"n_components": n_components, "n_neighbors": n_neighbors}
        options = {
            "methods": [] if methods is None else method_list(methods),
            "map": map_options(dataset, parameters),
            "check": check_for_series(dataset, check_options(k, sigma, scale, sample)),
        }
        record = _core.compare(data, options, run)
    found = Comparison(record, dataset, options, n_jobs)
    failures = [f"{method} gave no map: {reason}" for method, reason in found.failures.items()]
    warn([*_core.notes_of(data, record), *failures])
    return found
