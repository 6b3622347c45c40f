import numpy as np
import pytest
from scipy.spatial import Delaunay
from scipy.spatial.distance import pdist, squareform

import truemap


def area_and_thinness(corners):
    sides = corners[1:] - corners[0]
    area = np.sqrt(np.linalg.det(sides @ sides.T)) / 2
    return area, 2 * area / pdist(corners).max() ** 2


def test_it_agrees_with_scipys_triangles(X, Y):
    ratios = [[] for _ in X]
    for triangle in Delaunay(Y).simplices:
        in_map, thinness = area_and_thinness(3 * Y[triangle])
        for point in triangle if thinness >= 0.05 else []:
            ratios[point].append(np.log(in_map / area_and_thinness(X[triangle])[0]))
    expected = [np.mean(own) if own else np.nan for own in ratios]
    np.testing.assert_allclose(truemap.check(X, Y, scale=3).area_distortion(), expected, atol=1e-4)


def test_a_stretched_grid_with_twins_has_one_known_value():
    grid = np.indices((9, 9)).reshape(2, -1).T.astype(float)
    grid = np.vstack([grid, grid[:5]])
    found = truemap.check(grid, 1e9 + grid * [2, 3], scale=1).area_distortion()
    np.testing.assert_allclose(found, np.log(6), atol=1e-5)


def test_flat_triangles_and_broken_ones_have_no_value(X, Y):
    on_a_line = np.column_stack([Y[:, 0], 2 * Y[:, 0]])
    assert np.isnan(truemap.check(X, on_a_line, scale=1).area_distortion()).all()
    # Squared distances along a line break every triangle inequality.
    broken = squareform(pdist(Y[:, :1], "sqeuclidean"))
    assert np.isnan(truemap.check(broken, Y, metric="precomputed").area_distortion()).all()


def test_it_colours_a_report_of_flat_maps_alone(X, Y):
    assert '"name":"area_distortion"' in truemap.report(X, Y, areas=True).html
    with pytest.raises(ValueError, match="2 axes, not 3"):
        truemap.report(X, X[:, :3], areas=True)
