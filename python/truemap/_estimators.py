"""A scikit-learn estimator for each method."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

from truemap import _core
from truemap._arrays import Table
from truemap._map_estimator import MapEstimator, options_of

_Class = TypeVar("_Class", bound=type[MapEstimator])


@dataclass_transform(eq_default=False, kw_only_default=True)
def _estimator(cls: _Class) -> _Class:
    """Every option of the method becomes a parameter. Declaring it adds its type and default."""
    declared = dict(inspect.get_annotations(cls))
    for parameter, option in options_of(cls.method).items():
        if not hasattr(cls, parameter):
            declared[parameter] = "Any"
            setattr(cls, parameter, None)
            cls.__doc__ = f"{cls.__doc__}\n\n    `{parameter}`: {_core.map_options()[option]}."
    cls.__annotations__ = declared
    dataclass(eq=False, repr=False, kw_only=True)(cls)
    return cls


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


@_estimator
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


@_estimator
class DDHDS(StressEstimator):
    """DD-HDS: weighs pairs that are close in either space. See `StressEstimator` for parameters."""

    method = "dd-hds"


@_estimator
class Sammon(StressEstimator):
    """Sammon's mapping: avoids tears. See `StressEstimator` for parameters."""

    method = "sammon"


@_estimator
class CurvilinearComponentAnalysis(StressEstimator):
    """CCA: avoids false neighbours. See `StressEstimator` for parameters."""

    method = "cca"


@_estimator
class MultiscaleMap(MapEstimator):
    """Keeps the nearest neighbours as t-SNE does, and the overall layout too. Up to 3 components.

    Parameters
    ----------
    tradeoff : float, default=0.0
        From 0 to 1. Raising it gives tighter clusters, fewer tears and more false neighbours.
    anchor : float, optional
        From 0 to 1: how firmly the overall layout is held. By default, the better the Sammon map
        fits the data, the more firmly.
    init : array-like of shape (n_samples, n_components), optional
        The layout to start from and to hold, in place of the Sammon map.

    The other parameters are those of `MapEstimator`.
    """

    method = "multiscale"
    tradeoff: float = 0.0
    anchor: float | None = None
    init: Table = None


@_estimator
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


@_estimator
class ClassicalMDS(MapEstimator):
    """Classical scaling, for any metric or matrix. See `MapEstimator` for parameters."""

    method = "classical-mds"


@_estimator
class PCA(MapEstimator):
    """The leading principal components. See `MapEstimator` for parameters."""

    method = "pca"


@_estimator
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


@_estimator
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


@_estimator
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


@_estimator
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


@_estimator
class MVU(MapEstimator):
    """Maximum variance unfolding: spreads the points, stretching no link. See also `MapEstimator`.

    Parameters
    ----------
    n_neighbors : int, optional
        How many nearest neighbours each point is linked to. None is 12.
    """

    method = "mvu"
    n_neighbors: int | None = None


@_estimator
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


@_estimator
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


@_estimator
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


@_estimator
class NonmetricMDS(MapEstimator):
    """Kruskal's scaling of the distances' order, up to 5,000 rows. See also `MapEstimator`.

    Parameters
    ----------
    init : array-like of shape (n_samples, n_components), optional
        The map to start from, in place of classical scaling.
    """

    method = "nonmetric-mds"
    init: Table = None


@_estimator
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


@_estimator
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


@_estimator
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


@_estimator
class GPLVM(MapEstimator):
    """The Gaussian process latent variable model, for up to 2,000 rows. See `MapEstimator`.

    Parameters
    ----------
    init : array-like of shape (n_samples, n_components), optional
        The map to start from, in place of PCA.
    """

    method = "gplvm"
    init: Table = None
