"""The methods on the neighbour graph, against scikit-learn, dense algebra and a general solver."""

import re

import numpy as np
import pytest
from cvxopt import matrix, solvers
from scipy.linalg import eigh, null_space, orthogonal_procrustes, subspace_angles
from scipy.sparse import diags, identity, triu
from scipy.sparse.csgraph import shortest_path
from scipy.sparse.linalg import eigsh
from scipy.spatial import procrustes
from scipy.spatial.distance import pdist, squareform
from sklearn import manifold
from sklearn.base import clone
from sklearn.datasets import load_iris, make_s_curve
from sklearn.neighbors import kneighbors_graph

import truemap

METHODS = [
    truemap.Isomap,
    truemap.LTSA,
    truemap.DiffusionMap,
    truemap.MVU,
    truemap.LLE,
    truemap.HessianLLE,
    truemap.LaplacianEigenmap,
]

# In radians. Patches that differ by one point turn the axes by up to 0.03, and a wrong axis lies at
# a right angle. The tests against each method's definition hold it to rounding.
SAME_PLANE = 0.1


@pytest.fixture(scope="module")
def curve():
    return make_s_curve(600, noise=0.01, random_state=0)[0]


def links(points, k):
    graph = kneighbors_graph(points, k, mode="distance")
    return graph.maximum(graph.T)


def figure(name, model):
    return float(re.search(rf"{name} ([\d.e+-]*\d)", model.summary_)[1])


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_isomap_equals_scikit_learns(curve, metric):
    expected = manifold.Isomap(n_neighbors=12, n_components=3, metric=metric).fit_transform(curve)
    found = truemap.Isomap(3, metric=metric).fit_transform(curve)
    np.testing.assert_allclose(found * np.sign(found[0] * expected[0]), expected, atol=1e-4)


def test_ltsa_spans_the_plane_of_scikit_learns(curve):
    peer = manifold.LocallyLinearEmbedding(n_neighbors=12, method="ltsa", eigen_solver="dense")
    # Its patches leave out the point itself, so the two differ a little.
    angles = subspace_angles(truemap.LTSA().fit_transform(curve), peer.fit_transform(curve))
    assert angles.max() < SAME_PLANE


def test_ltsa_equals_its_definition(curve):
    cost = np.zeros((len(curve), len(curve)))
    for patch in np.argsort(squareform(pdist(curve)))[:, :13]:
        tangents = np.linalg.svd(curve[patch] - curve[patch].mean(axis=0))[0][:, :2]
        cost[np.ix_(patch, patch)] += np.eye(13) - 1 / 13 - tangents @ tangents.T
    expected = eigh(cost, subset_by_index=(1, 2))[1]
    assert procrustes(expected, truemap.LTSA().fit_transform(curve))[2] < 1e-10


@pytest.mark.parametrize("k", [8, 12])
def test_lle_equals_scikit_learns(curve, k):
    peer = manifold.LocallyLinearEmbedding(n_neighbors=k, eigen_solver="dense")
    found = truemap.LLE(n_neighbors=k).fit_transform(curve)
    assert procrustes(peer.fit_transform(curve), found)[2] < 1e-8


def test_lle_places_new_rows_near_where_scikit_learn_does(curve):
    peer = manifold.LocallyLinearEmbedding(n_neighbors=12, eigen_solver="dense").fit(curve[:500])
    placed = truemap.LLE().fit(curve[:500]).transform(curve[500:])
    assert procrustes(peer.transform(curve[500:]), placed)[2] < 1e-3


def test_hessian_lle_spans_the_plane_of_scikit_learns(curve):
    peer = manifold.LocallyLinearEmbedding(n_neighbors=12, method="hessian", eigen_solver="dense")
    # Its patches leave out the point itself, and it charges for more than the quadratic part.
    angles = subspace_angles(truemap.HessianLLE().fit_transform(curve), peer.fit_transform(curve))
    assert angles.max() < SAME_PLANE


def test_hessian_lle_equals_its_definition(curve):
    cost = np.zeros((len(curve), len(curve)))
    for patch in np.argsort(squareform(pdist(curve)))[:, :13]:
        u, v = np.linalg.svd(curve[patch] - curve[patch].mean(axis=0))[0].T[:2]
        bends = np.linalg.qr(np.column_stack([np.ones(13), u, v, u * u, u * v, v * v]))[0][:, 3:]
        cost[np.ix_(patch, patch)] += bends @ bends.T
    expected = eigh(cost, subset_by_index=(1, 2))[1]
    assert procrustes(expected, truemap.HessianLLE().fit_transform(curve))[2] < 1e-10


def test_the_laplacian_eigenmap_equals_scikit_learns(curve):
    # It counts a point among its own neighbours.
    expected = manifold.SpectralEmbedding(3, n_neighbors=13, random_state=0).fit_transform(curve)
    assert procrustes(expected, truemap.LaplacianEigenmap(3).fit_transform(curve))[2] < 1e-10


def test_a_given_graph_is_followed_where_rows_have_duplicates(curve):
    # Every other one of the nearest, which no search would find.
    graph = np.argsort(squareform(pdist(curve)))[:, 1:25:2]
    expected = truemap.Isomap().fit_transform(curve, neighbor_graph=graph)
    twins = np.r_[:600, :40]
    links_to_twins = np.where(graph < 20, graph + 600, graph)[twins]
    found = truemap.Isomap().fit_transform(curve[twins], neighbor_graph=links_to_twins)
    assert procrustes(expected[twins], found)[2] < 1e-10
    assert procrustes(expected, truemap.Isomap().fit_transform(curve))[2] > 1e-6


@pytest.mark.parametrize(
    ("bandwidth", "alpha", "time", "k"), [(None, 1, 1, 20), (0.3, 0, 0, 10), (0.4, 0.5, 7, 599)]
)
def test_the_diffusion_map_equals_a_dense_one(curve, bandwidth, alpha, time, k):
    model = truemap.DiffusionMap(
        3, n_neighbors=k, bandwidth=bandwidth, density_normalization=alpha, diffusion_time=time
    ).fit(curve)
    lengths = links(curve, k).toarray()
    kernel = np.exp(-((lengths / figure("bandwidth", model)) ** 2)) * (lengths > 0) + np.eye(600)
    kernel /= np.outer(*2 * [kernel.sum(axis=1) ** alpha])
    values, modes = eigh(kernel / kernel.sum(), np.diag(kernel.sum(axis=1) / kernel.sum()))
    expected = (modes * values**time)[:, -2:-5:-1]
    expected -= expected.mean(axis=0)
    found = model.embedding_
    np.testing.assert_allclose(found * np.sign(found[0] * expected[0]), expected, atol=1e-4)


def test_the_diffusion_map_of_a_cloud_too_dense_to_factorise_equals_arpacks():
    cloud = np.random.default_rng(0).normal(size=(5000, 10))
    model = truemap.DiffusionMap(bandwidth=3, density_normalization=0).fit(cloud)
    kernel = links(cloud, 20)
    kernel.data = np.exp(-((kernel.data / 3) ** 2))
    kernel += identity(5000)
    scale = diags(np.ravel(kernel.sum(axis=1)) ** -0.5)
    values, vectors = eigsh(scale @ kernel @ scale, 3, which="LA", v0=cloud[:, 0])
    expected = (scale @ vectors * values * np.sqrt(kernel.sum()))[:, [1, 0]]
    expected -= expected.mean(axis=0)
    found = model.embedding_
    np.testing.assert_allclose(found * np.sign(found[0] * expected[0]), expected, atol=1e-4)


@pytest.mark.parametrize(
    "points",
    [make_s_curve(100, random_state=1)[0], np.random.default_rng(0).normal(size=(50, 20))],
    ids=["sheet", "cloud"],
)
@pytest.mark.filterwarnings("ignore:The data spreads along only")
def test_mvu_reaches_the_optimum_of_a_semidefinite_solver(points):
    graph = triu(links(points, 6)).tocoo()
    # CVXOPT's dual is the problem itself, for a Gram matrix in a basis of the centred vectors.
    basis = null_space(np.ones((1, len(points))))
    ends = basis[graph.row] - basis[graph.col]
    solved = solvers.sdp(
        matrix(graph.data**2),
        Gl=matrix(-np.eye(len(ends))),
        hl=matrix(np.zeros(len(ends))),
        Gs=[matrix(-np.einsum("ei,ej->ije", ends, ends).reshape(-1, len(ends)))],
        hs=[matrix(-np.eye(len(points) - 1))],
    )
    assert solved["status"] == "optimal"
    optimum = np.trace(solved["zs"][0])
    model = truemap.MVU(20, n_neighbors=6).fit(points)
    assert figure("sum of squares of", model) == pytest.approx(optimum, rel=0.001)
    assert (model.embedding_**2).sum() == pytest.approx(optimum, rel=0.001)
    spans = np.linalg.norm(model.embedding_[graph.row] - model.embedding_[graph.col], axis=1)
    assert (spans - graph.data).max() < 0.02 * graph.data.mean()


@pytest.mark.parametrize("Method", METHODS)
def test_iris_is_bridged_with_a_note_and_keeps_every_row(Method):
    rows, species = load_iris(return_X_y=True)
    with pytest.warns(truemap.TruemapWarning) as notes:
        Y = Method().fit_transform(rows)
    assert any("2 pieces, of 99 and 50 points" in str(note.message) for note in notes)
    assert Y.shape == (150, 2)
    nearest = np.argsort(squareform(pdist(Y)))[species == 0, 1]
    assert np.mean(species[nearest] == 0) > 0.9


@pytest.mark.parametrize(("geodesic", "k"), [(True, 12), (7, 7)])
def test_geodesic_distances_are_scipys_shortest_paths(curve, geodesic, k):
    paths = shortest_path(links(curve, k))
    paths = np.minimum(paths, paths.T)
    Y = truemap.Sammon(geodesic=geodesic).fit_transform(curve)
    expected = truemap.Sammon(metric="precomputed").fit_transform(paths)
    np.testing.assert_allclose(Y @ orthogonal_procrustes(Y, expected)[0], expected, atol=0.01)
    found = truemap.check(curve, Y, geodesic=geodesic)
    from_paths = truemap.check(paths, Y, metric="precomputed")
    for score in "trustworthiness", "continuity", "tear_stress", "sammon_stress":
        assert getattr(found, score) == pytest.approx(getattr(from_paths, score), rel=1e-4)


@pytest.mark.parametrize(
    "model",
    [
        # Thirty more rows bend the map of LLE anew, so its placing is compared with a peer's.
        *(Method() for Method in METHODS if Method is not truemap.LLE),
        truemap.Isomap(landmarks=50),
        truemap.LocalMDS(geodesic=10),
        truemap.ClassicalMDS(geodesic=10),
    ],
    ids=repr,
)
@pytest.mark.parametrize("metric", ["euclidean", "precomputed"])
def test_new_points_land_where_a_fit_with_them_puts_them(curve, model, metric, tmp_path):
    model = clone(model).set_params(metric=metric)
    rows = curve if metric == "euclidean" else squareform(pdist(curve))
    whole = model.fit_transform(rows)
    rows = rows if metric == "euclidean" else rows[:, :570]
    model.fit(rows[:570]).save(tmp_path / "sheet.model")
    loaded = truemap.load(tmp_path / "sheet.model")
    assert loaded.get_params() == model.get_params()
    placed = loaded.transform(rows[570:])
    np.testing.assert_array_equal(placed, model.transform(rows[570:]))

    def with_ones(points):
        return np.column_stack([points, np.ones(len(points))])

    to_whole = np.linalg.lstsq(with_ones(model.embedding_), whole[:570])[0]
    assert np.linalg.norm(with_ones(placed) @ to_whole - whole[570:]) < 0.1 * np.linalg.norm(
        whole[570:]
    )


def test_ltsa_names_an_outlier_that_takes_an_axis(curve):
    with pytest.warns(truemap.TruemapWarning, match="Row 601 lies off the sheet"):
        truemap.LTSA().fit(np.vstack([curve, [100, 0, 0]]))


def test_a_diffusion_that_has_mixed_gets_a_note(curve):
    with pytest.warns(truemap.TruemapWarning, match="Lower the diffusion time"):
        truemap.DiffusionMap(diffusion_time=10**6).fit(curve)
