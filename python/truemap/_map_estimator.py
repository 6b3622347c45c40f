"""The base of the estimators: fitting, placing and saving."""

from __future__ import annotations

import os
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_is_fitted

from truemap import _core
from truemap._arrays import (
    Floats,
    Table,
    column_names,
    columns_of,
    in_memory,
    is_partitioned,
    own_index,
)
from truemap._dataset import Dataset
from truemap._placing import Placement, Placer, no_placement, placement_of
from truemap._run import Record, Seed, running, warn


def options_of(method: str) -> dict[str, str]:
    """The library's name for each option of a method, by its parameter's."""
    (names,) = (info["options"] for info in _core.methods() if info["name"] == method)
    return {_core.parameter_name(name): name for name in names}


# The dataclass writes the __init__ that scikit-learn reads parameters from.
@dataclass(eq=False, repr=False)
class MapEstimator(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """What all methods share. A method is a subclass with its name and a field for each option.

    Parameters
    ----------
    n_components : int, default=2
        The map's dimensions.
    metric : str, default="euclidean"
        Or "manhattan", "cosine", "correlation", "jaccard", "hamming", "bray-curtis", or
        "precomputed" for a dissimilarity matrix.
    standardize : bool, default=False
        Give each column the same spread first.
    pca : int, optional
        Reduce the rows to this many principal components first.
    geodesic : bool or int, default=False
        Measure along the shortest path through each point's so many nearest neighbours. True is 12.
    random_state : int, RandomState, Generator or None, default=0
        The same seed gives the same bits on any number of threads, and on AVX2 as on AVX-512.
    n_jobs : int or None, default=-1
        Threads. -1 is one for each processor.
    verbose : bool, default=False
        Draw a progress bar on standard error.
    keep_rows : bool, default=True
        Keep a copy of the rows, which `transform`, `place` and `save` need.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
        The map, centred. It is in the data's units if the method keeps distances.
    summary_ : str
        How the map was made and why the run ended.
    points_ : dict of ndarray of shape (n_samples,)
        What the method found out about each point, by name. Most methods leave it empty.
    """

    method: ClassVar[str]

    n_components: int = _core.DEFAULT_DIMENSIONS
    _: KW_ONLY
    metric: str = _core.DEFAULT_METRIC
    standardize: bool = False
    pca: int | None = None
    geodesic: bool | int = False
    random_state: Seed = _core.DEFAULT_SEED
    n_jobs: int | None = -1
    verbose: bool = False
    keep_rows: bool = True

    def fit(self, X: Table, y: object = None, *, neighbor_graph: Table = None) -> Self:
        """Make the map of `X`. `y` is ignored. A fit that fails leaves the last one in place.

        `neighbor_graph` takes the place of the method's neighbour search: each row's neighbours by
        position, or a square adjacency matrix. A DataFrame is matched to `X` by its index.
        """
        X = in_memory(X)
        shape: tuple[int, ...] = getattr(X, "shape", ())
        if len(shape) == 2 and (shape[0] < 2 or shape[1] == 0):
            check_array(X, accept_sparse=True, ensure_min_samples=2)  # In scikit-learn's words.
        with running(self.random_state, self.n_jobs, self.verbose) as run:
            dataset, options = self._prepare(X, neighbor_graph, run)
            notes = dataset.prepared(run).notes
            result = _core.make_map(dataset.prepared(run), options, run)
            model = None
            if self.keep_rows:
                origin = {"annotations": {"ids": [] if dataset.index is None else dataset.ids()}}
                model = _core.make_model(dataset.spend(run), options, result, origin, run)
        warn([*notes, *result["notes"]])
        self._index = dataset.index
        self._keep_feature_names(X)
        self._keep_fit(model, result, dataset.rows.shape[1])
        return self

    def fit_transform(self, X: Table, y: object = None, *, neighbor_graph: Table = None) -> Floats:
        """`fit`, and return the map."""
        return self.fit(X, neighbor_graph=neighbor_graph).embedding_

    def transform(self, X: Table) -> Floats:
        """Put new rows on the map, which stays as it is. A fitted row lands on its own position.

        Named columns are matched by name. With `metric="precomputed"`, a new row holds its
        distances to the fitted rows. Warns if chance does not explain the rows that are unlike
        any fitted one. A Dask array or DataFrame is placed where its partitions are.
        """
        coordinates: Floats = self._place(X, {"score": False})[0]["coordinates"]
        return coordinates

    def place(self, X: Table, k: int | None = None) -> Placement:
        """`transform`, with each point's scores among its `k` nearest fitted ones. None is 12."""
        return placement_of(*self._place(X, {"k": k}))

    def place_lazily(self, X: Table, k: int | None = None) -> Table:
        """`place` for a Dask array or DataFrame, as a Dask DataFrame that is not yet computed.

        It has the columns of `Placement.to_frame` and `familiarity`, and gives no warnings.
        """
        if not is_partitioned(X):
            raise TypeError("place_lazily takes a Dask array or DataFrame: use place for others")
        from truemap import _partitions

        placer = self._placer({"k": k}, 1, False)
        return _partitions.place_lazily(placer, X, no_placement(self.embedding_.shape[1]))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a model file, for `truemap.load` or `truemap place`. It holds the fitted rows."""
        _core.save_model(self._kept_model(), str(Path(path).absolute()))

    def _kept_model(self) -> _core.Model:
        check_is_fitted(self)
        if self._model is None:
            raise ValueError("placing and saving need the fitted rows: fit with keep_rows=True")
        return self._model

    def _keep_fit(self, model: _core.Model | None, result: Record, features: int) -> None:
        self._model = model
        self.n_features_in_: int = features
        self.embedding_: Floats = result["coordinates"]
        self.summary_: str = result["summary"]
        self._notes: list[str] = result["notes"]
        self.points_: dict[str, NDArray[Any]] = {
            column["name"]: column["values"].astype(int if column["groups"] else float)
            for column in result["columns"]
        }

    def _keep_feature_names(self, X: Table) -> None:
        """As scikit-learn does, except that it refuses names of mixed types."""
        if any(isinstance(key, str) for key in columns_of(X)) and (names := column_names(X)):
            self.feature_names_in_: NDArray[Any] = np.array(names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _told(self) -> Record:
        """What the fit adds to a checked map."""
        columns = [
            {"name": name, "values": values.astype(float), "groups": values.dtype.kind == "i"}
            for name, values in self.points_.items()
        ]
        notes = getattr(self, "_notes", [])  # An older pickle has none.
        names = {"name": self.method, "method": self.method}
        return names | {"summary": self.summary_, "notes": notes, "columns": columns}

    def _placer(self, options: Record, n_jobs: int | None, verbose: bool) -> Placer:
        name = type(self).__name__
        return Placer(self._kept_model(), name, self.n_features_in_, options, n_jobs, verbose)

    def _place(self, X: Table, options: Record) -> tuple[Record, Any]:
        """The library's `Placement`, and the rows' index."""
        if is_partitioned(X):
            from truemap import _partitions

            # Dask runs a task on each of a worker's threads.
            found, index = _partitions.place(self._placer(options, 1, False), X)
        else:
            X = in_memory(X)
            found, index = self._placer(options, self.n_jobs, self.verbose)(X), own_index(X)
        warn(found["notes"])
        return found, index

    def _prepare(self, X: Table, graph: Table, run: Record) -> tuple[Dataset, Record]:
        """The data, and the library's options for its map."""
        dataset = Dataset(X, self.metric, self.standardize, self.pca, self.geodesic, run, graph)
        options = {name: getattr(self, own) for own, name in options_of(self.method).items()}
        if options.get("init") is not None:
            options["init"] = dataset.map_of(options["init"])
        return dataset, {"method": self.method, "dimensions": self.n_components, **options}

    @property
    def _n_features_out(self) -> int:
        return int(self.embedding_.shape[1])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        precomputed = self.metric == "precomputed"
        tags.input_tags.pairwise = precomputed
        tags.input_tags.allow_nan = precomputed
        tags.input_tags.sparse = not precomputed
        return tags
