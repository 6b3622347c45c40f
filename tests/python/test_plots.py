import dataclasses

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import truemap

pytestmark = pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")

SHEET = np.random.default_rng(0).uniform(-0.1, 0.1, (400, 2)) + list(np.ndindex(20, 20))
LEFT, MIDDLE, RIGHT = 2 * 20 + 10, 9 * 20 + 10, 17 * 20 + 10


@pytest.fixture
def ax():
    return FigureCanvasAgg(Figure(figsize=(6, 6), dpi=100)).figure.subplots()


def color_at(ax, point):
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())[::-1]
    x, y = ax.transData.transform(point).astype(int)
    return pixels[y, x, :3].astype(int)


def torn_sheet():
    """The sheet's halves are swapped and set apart, so that only the cut is at fault."""
    return SHEET + np.where(SHEET[:, :1] < 9.5, [25, 0], [0, 0])


@pytest.mark.parametrize("cells", [True, False])
def test_a_perfect_map_is_white_on_a_tinted_ground(ax, cells):
    assert truemap.check(SHEET, SHEET).plot(ax, cells=cells) is ax
    assert list(color_at(ax, SHEET[MIDDLE])) == [255, 255, 255]
    assert color_at(ax, (-0.9, -0.9)).max() < 250


def test_a_tear_is_green_and_only_at_the_cut(ax):
    torn = torn_sheet()
    truemap.check(SHEET, torn).plot(ax)
    red, green, blue = color_at(ax, torn[MIDDLE])
    assert green > max(red, blue) + 20
    assert color_at(ax, torn[RIGHT]).min() > 245


def test_a_fold_is_purple(ax):
    folded = np.abs(SHEET - [9.3, -1])
    truemap.check(SHEET, folded).plot(ax)
    red, green, blue = color_at(ax, folded[LEFT])
    assert green < min(red, blue) - 20


@pytest.mark.parametrize(("kind", "dark"), [("tear", True), ("false_neighbor", False)])
def test_a_tear_shows_in_its_own_pressure_alone(ax, kind, dark):
    torn = torn_sheet()
    truemap.check(SHEET, torn).plot_pressure(f"{kind}_pressure", ax)
    shade = color_at(ax, torn[MIDDLE]).max()
    assert shade < 100 if dark else shade > 245


def test_a_neighborhood_shades_by_distance_in_the_data_and_links_the_torn(ax):
    torn = torn_sheet()
    found = truemap.check(SHEET, torn)
    found.plot_neighborhood(MIDDLE, ax)
    across_the_cut, far = MIDDLE + 20 + 3, 0
    assert color_at(ax, torn[across_the_cut]).sum() < color_at(ax, torn[far]).sum() - 200
    ends = [line[1] for line in ax.collections[1].get_segments()]
    assert len(ends) > 0
    np.testing.assert_array_equal(ends, torn[found.neighborhood(MIDDLE).torn])


def test_the_shepard_diagram_counts_every_pair(ax, found):
    assert found.plot_shepard(ax).collections[0].get_array().sum() == 120 * 119 / 2


def test_the_curves_show_the_scores(ax, found, swept):
    assert found.plot_quality(ax).lines[1].get_xydata()[11] == pytest.approx([12, found.continuity])
    for stress, name in [(False, "continuity"), (True, "tear_stress")]:
        ax.clear()
        curve, suggested, *others = swept.plot(ax, stress=stress).lines
        assert list(curve.get_ydata()) == list(swept.to_frame()[name][:4])
        assert suggested.get_ydata() == getattr(swept.suggested.diagnosis, name)
        assert [other.get_label() for other in others] == ["pca", "sammon"]


def test_an_estimate_is_marked(ax, found):
    estimate = dataclasses.replace(found, estimated=True)
    assert "≈" not in found.plot(ax).get_title("left")
    assert estimate.plot(ax).get_title("left").count("≈") == 3
    assert "estimated" in estimate.plot_pressure(ax=ax).get_title("left")


def test_labels_stay_text(ax, found):
    found.plot(ax, labels=[r"$\nonsense$", "b", None] * 40).figure.canvas.draw()
    assert [text.get_text() for text in ax.texts] == [r"$\nonsense$", "b"]


@pytest.mark.parametrize(
    "embedding",
    [SHEET[:, 0], SHEET[:, [0, 0]], SHEET[:, [0, 1, 1]], SHEET.round() // 5, SHEET * 0],
    ids=["one axis", "collinear", "three axes", "duplicates", "collapsed"],
)
def test_an_odd_map_is_drawn_with_a_mark_for_each_point(ax, embedding):
    found = truemap.check(SHEET, embedding)
    for plot in found.plot, found.plot_pressure, lambda ax: found.plot_neighborhood(0, ax):
        ax.clear()
        assert len(plot(ax=ax).collections[0].get_facecolors()) == len(SHEET)
        ax.figure.canvas.draw()
