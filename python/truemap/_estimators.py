"""A scikit-learn estimator for each method."""

from __future__ import annotations

import os
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from truemap import _core
from truemap._arrays import Floats, Table, as_rows, own_index
from truemap._dataset import Dataset
from truemap._placing import Placement, column_names_of, placement_of
from truemap._run import Record, Seed, running, warn

# The library's options that scikit-learn's custom gives another name.
PARAMETER_NAMES = {"neighbors": "n_neighbors"}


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
        The same seed gives the same bits on any number of threads.
    n_jobs : int or None, default=-1
        Threads. -1 is one for each processor.
    verbose : bool, default=False
        Draw a progress bar on standard error.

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

    def fit(self, X: Table, y: object = None, *, neighbor_graph: Table = None) -> Self:
        """Make the map of `X`. `y` is ignored. A fit that fails leaves the last one in place.

        `neighbor_graph` takes the place of the method's neighbour search: an array with each row's
        neighbours by position, or a square sparse matrix whose stored entries are the links.
        """
        shape: tuple[int, ...] = getattr(X, "shape", ())
        if len(shape) == 2 and (shape[0] < 2 or shape[1] == 0):
            check_array(X, accept_sparse=True, ensure_min_samples=2)  # In scikit-learn's words.
        with running(self.random_state, self.n_jobs, self.verbose) as run:
            dataset, options = self._prepare(X, neighbor_graph, run)
            data = dataset.prepared(run)
            result = _core.make_map(data, options, run)
            origin = {"annotations": {"ids": [] if dataset.index is None else dataset.ids()}}
            model = _core.make_model(data, options, result, origin, run)
        warn([*data.notes, *result["notes"]])
        validate_data(self, X, skip_check_array=True, ensure_2d=False)
        self._keep_fit(model, result, dataset.rows.shape[1])
        return self

    def fit_transform(self, X: Table, y: object = None, *, neighbor_graph: Table = None) -> Floats:
        """`fit`, and return the map."""
        return self.fit(X, neighbor_graph=neighbor_graph).embedding_

    def transform(self, X: Table) -> Floats:
        """Put new rows on the map, which stays as it is. A fitted row lands on its own position.

        Named columns are matched by name. With `metric="precomputed"`, a new row holds its
        distances to the fitted rows.
        """
        coordinates: Floats = self._place(X, {"score": False})["coordinates"]
        return coordinates

    def place(self, X: Table, k: int | None = None) -> Placement:
        """`transform`, with each point's scores among its `k` nearest fitted ones. None is 12."""
        return placement_of(self._place(X, {"k": k}), own_index(X))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a model file, for `truemap.load` or `truemap place`. It holds the fitted rows."""
        check_is_fitted(self)
        _core.save_model(self._model, str(Path(path).absolute()))

    def _keep_fit(self, model: _core.Model, result: Record, features: int) -> None:
        self._model = model
        self.n_features_in_: int = features
        self.embedding_: Floats = result["coordinates"]
        self.summary_: str = result["summary"]
        self.points_: dict[str, NDArray[Any]] = {
            column["name"]: column["values"].astype(int if column["groups"] else float)
            for column in result["columns"]
        }

    def _place(self, X: Table, options: Record) -> Record:
        check_is_fitted(self)
        rows, names, index = as_rows(X), column_names_of(X), own_index(X)
        if not names and rows.shape[1] != self.n_features_in_:
            raise ValueError(  # In scikit-learn's words.
                f"X has {rows.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        row_names = [] if index is None else [str(name) for name in index]
        options = {**options, "column_names": names, "row_names": row_names}
        with running(_core.DEFAULT_SEED, self.n_jobs, self.verbose) as run:
            found = _core.place(self._model, rows, options, run)
        warn(found["notes"])
        return found

    def _prepare(self, X: Table, graph: Table, run: Record) -> tuple[Dataset, Record]:
        """The data, and the library's options for its map."""
        dataset = Dataset(X, self.metric, self.standardize, self.pca, self.geodesic, run, graph)
        names = next(info["options"] for info in _core.methods() if info["name"] == self.method)
        options = {name: getattr(self, PARAMETER_NAMES.get(name, name)) for name in names}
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


@dataclass(eq=False, repr=False, kw_only=True)
class StressEstimator(MapEstimator):
    """A method that moves the points until weighted distances fit. See also `MapEstimator`.

    Parameters
    ----------
    weight : {"step", "sigmoid", "inverse"}, optional
        How a pair's weight falls with its distance, in place of the method's own way.
    n_neighbors : int, optional
        The step weight ends at each point's distance to this neighbour. None is 20, or fewer
        where there are too few rows. Raising it keeps longer distances.
    radius : float, optional
        One end of the step for all points, in the data's units, in place of `n_neighbors`.
    locality : float, optional
        The sigmoid weight's final locality, above 0 and up to 1. None is 0.1.
    init : array-like of shape (n_samples, n_components), optional
        The map to start from, in place of PCA or classical scaling.
    engine : {"auto", "exact", "multilevel"}, default="auto"
        "exact" weighs all pairs, and "multilevel" takes near-linear time. "auto" is exact up to
        5,000 rows.
    """

    weight: str | None = None
    n_neighbors: int | None = None
    radius: float | None = None
    locality: float | None = None
    init: Table = None
    engine: str = "auto"


@dataclass(eq=False, repr=False, kw_only=True)
class LocalMDS(StressEstimator):
    """Local MDS: keeps short distances, with a dial between false neighbours and tears.

    Parameters
    ----------
    tradeoff : float, default=0.3
        λ, from 0 to 1. Raising it gives fewer tears and more false neighbours.

    The other parameters are those of `StressEstimator` and `MapEstimator`.
    """

    method = "local-mds"
    tradeoff: float = _core.DEFAULT_TRADEOFF


class DDHDS(StressEstimator):
    """DD-HDS: weighs pairs that are close in either space. See `StressEstimator` for parameters."""

    method = "dd-hds"


class Sammon(StressEstimator):
    """Sammon's mapping: avoids tears. See `StressEstimator` for parameters."""

    method = "sammon"


class CurvilinearComponentAnalysis(StressEstimator):
    """CCA: avoids false neighbours. See `StressEstimator` for parameters."""

    method = "cca"


@dataclass(eq=False, repr=False, kw_only=True)
class RankMap(MapEstimator):
    """Local MDS on neighbour ranks, then mended: for when neighbours matter more than distances.

    Parameters
    ----------
    tradeoff : float, default=0.5
        From 0 to 1. Raising it gives fewer tears and more false neighbours.

    `n_neighbors`, `init` and `engine` are those of `StressEstimator`, and the other parameters
    those of `MapEstimator`.
    """

    method = "rank"
    tradeoff: float = _core.DEFAULT_RANK_TRADEOFF
    n_neighbors: int | None = None
    init: Table = None
    engine: str = "auto"


class ClassicalMDS(MapEstimator):
    """Classical scaling, for any metric or matrix. See `MapEstimator` for parameters."""

    method = "classical-mds"


class PCA(MapEstimator):
    """The leading principal components. See `MapEstimator` for parameters."""

    method = "pca"


@dataclass(eq=False, repr=False, kw_only=True)
class PatchMDS(MapEstimator):
    """Unrolls a curved sheet with its true lengths, even under noise, from overlapping patches.

    Parameters
    ----------
    patches : {"diffusion", "cover", "clusters"}, default="diffusion"
        How the patches are chosen.
    patch_size : int, optional
        K, the points in a patch. None tries several sizes and keeps the one that fits best.
    overlap : float, optional
        The share of a patch that it borrows from others, between 0 and 1. None is 2/3.
    n_neighbors : int, optional
        Of the graph that patches diffuse on. None is 12.

    The other parameters are those of `MapEstimator`. `points_` has each point's "patch" and that
    patch's "patch_residual".
    """

    method = "patch-mds"
    patches: str = "diffusion"
    patch_size: int | None = None
    overlap: float | None = None
    n_neighbors: int | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class Isomap(MapEstimator):
    """Isomap: classical scaling of the shortest paths along the data. See also `MapEstimator`.

    Parameters
    ----------
    n_neighbors : int, optional
        How many nearest neighbours each point is linked to. None is 12.
    landmarks : int, optional
        Find paths from only so many random points. None is all up to 10,000 rows, and then 200.
    """

    method = "isomap"
    n_neighbors: int | None = None
    landmarks: int | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class LTSA(MapEstimator):
    """Local tangent space alignment, whose axes all have the same spread. See also `MapEstimator`.

    Parameters
    ----------
    n_neighbors : int, optional
        A tangent space is fitted to each point and so many nearest. None is 12, or twice
        `n_components` if that is more.
    """

    method = "ltsa"
    n_neighbors: int | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class DiffusionMap(MapEstimator):
    """The slowest modes of a random walk on the data. See also `MapEstimator`.

    Parameters
    ----------
    n_neighbors : int, optional
        How many nearest neighbours the walk can step to. None is 20.
    bandwidth : float, optional
        The distance at which the kernel falls to 1/e. None chooses it, and `summary_` tells it.
    density_normalization : float, default=1
        From 0 to 1. At 1 the map follows the data's shape, whatever its density.
    diffusion_time : int, default=1
        The walk's steps. Raising it shrinks the later axes.
    """

    method = "diffusion-map"
    n_neighbors: int | None = None
    bandwidth: float | None = None
    density_normalization: float = _core.DEFAULT_DENSITY_NORMALIZATION
    diffusion_time: int = _core.DEFAULT_DIFFUSION_TIME


@dataclass(eq=False, repr=False, kw_only=True)
class MVU(MapEstimator):
    """Maximum variance unfolding: spreads the points, stretching no link. See also `MapEstimator`.

    Parameters
    ----------
    n_neighbors : int, optional
        How many nearest neighbours each point is linked to. None is 12.
    """

    method = "mvu"
    n_neighbors: int | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class LLE(MapEstimator):
    """Locally linear embedding, whose axes all have the same spread. See also `MapEstimator`.

    Parameters
    ----------
    n_neighbors : int, optional
        Each point is rebuilt from so many nearest. None is 12, or twice `n_components` if that is
        more.
    """

    method = "lle"
    n_neighbors: int | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class HessianLLE(MapEstimator):
    """Hessian eigenmaps: the axes that bend least along the data. See also `MapEstimator`.

    Parameters
    ----------
    n_neighbors : int, optional
        A quadratic is fitted to each point and so many nearest: at least q (q + 3) / 2 for q
        components. None is 12, or twice that least number if it is more.
    """

    method = "hessian-lle"
    n_neighbors: int | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class LaplacianEigenmap(MapEstimator):
    """The smoothest functions on the neighbour graph. See also `MapEstimator`.

    Parameters
    ----------
    n_neighbors : int, optional
        How many nearest neighbours each point is linked to, not counting itself. None is 12, or a
        third of the rows if that is less.
    """

    method = "laplacian-eigenmap"
    n_neighbors: int | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class NonmetricMDS(MapEstimator):
    """Kruskal's scaling of the distances' order, up to 5,000 rows. See also `MapEstimator`.

    Parameters
    ----------
    init : array-like of shape (n_samples, n_components), optional
        The map to start from, in place of classical scaling.
    """

    method = "nonmetric-mds"
    init: Table = None


@dataclass(eq=False, repr=False, kw_only=True)
class KernelPCA(MapEstimator):
    """PCA under a Gaussian kernel, for up to 20,000 rows. See also `MapEstimator`.

    Parameters
    ----------
    bandwidth : float, optional
        The distance at which the kernel falls to 1/e, so scikit-learn's gamma is 1 / bandwidth².
        None is √2 times the median distance, and `summary_` tells it.
    """

    method = "kernel-pca"
    bandwidth: float | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class SOM(MapEstimator):
    """Kohonen's self-organising map, in up to 3 dimensions. See also `MapEstimator`.

    Parameters
    ----------
    grid : int, optional
        The nodes along each side. None gives about 10 √n_samples nodes in all, up to about 1,000.
    init : array-like of shape (n_samples, n_components), optional
        The grid starts on the flat projection that best follows this map, in place of PCA's.

    `points_` has each point's "node" and its "quantization_error", the distance to that node.
    """

    method = "som"
    grid: int | None = None
    init: Table = None


@dataclass(eq=False, repr=False, kw_only=True)
class GTM(MapEstimator):
    """Generative topographic mapping, in up to 3 dimensions. See also `MapEstimator`.

    Parameters
    ----------
    grid : int, optional
        The nodes along each side. None gives about 10 √n_samples nodes in all, up to about 1,000.
    init : array-like of shape (n_samples, n_components), optional
        The grid starts on the flat projection that best follows this map, in place of PCA's.
    """

    method = "gtm"
    grid: int | None = None
    init: Table = None


@dataclass(eq=False, repr=False, kw_only=True)
class GPLVM(MapEstimator):
    """The Gaussian process latent variable model, for up to 2,000 rows. See `MapEstimator`.

    Parameters
    ----------
    init : array-like of shape (n_samples, n_components), optional
        The map to start from, in place of PCA.
    """

    method = "gplvm"
    init: Table = None
