"""Maps by label and by feature, and plots at the widths of a journal's columns."""

import itertools
import re

import anndata
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from matplotlib import pyplot as plt
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

import truemap

pytestmark = pytest.mark.filterwarnings("ignore::truemap.TruemapWarning", "ignore:Glyph")

GROUP = np.arange(480) % 8
CENTERS = 14.0 * np.array([place for place in np.ndindex(3, 3) if place != (1, 1)])
BLOBS = CENTERS[GROUP] + np.random.default_rng(0).normal(size=(480, 2))
KINDS = np.array([f"CD{number}+/CD45RA+ Naive T cell" for number in range(8)])[GROUP]
GENES = pd.DataFrame({"CD3D": (GROUP == 2) * 5.0, "NKG7": BLOBS[:, 0]})


@pytest.fixture(scope="module")
def cells():
    labels = {"cell_type": KINDS, "batch": GROUP % 2, "depth": BLOBS[:, 1]}
    return truemap.check(BLOBS, BLOBS, labels=labels, features=GENES)


def new_axes(width=7, height=None, layout="constrained"):
    return FigureCanvasAgg(Figure((width, height or width), layout=layout)).figure.subplots()


def colors_of(ax):
    """Each row's, whatever order they are drawn in."""
    dots = ax.collections[0]
    drawn = dict(zip(map(tuple, dots.get_offsets().data), dots.get_facecolors(), strict=True))
    return np.array([to_hex(drawn[tuple(point)]) for point in BLOBS])


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def boxes_of(texts):
    return [Text.get_window_extent(text) for text in texts if text.get_text()]


def assert_legible(ax):
    """All text is inside the figure, at 6 points or more, and clear of all other text."""
    ax.figure.canvas.draw()
    texts = [each for each in ax.get_children() if isinstance(each, Text)]
    texts += [axis.label for each in (ax, *ax.child_axes) for axis in (each.xaxis, each.yaxis)]
    texts += ax.get_legend().findobj(Text) if ax.get_legend() else []
    assert min(text.get_fontsize() for text in texts) >= 6
    page = ax.figure.bbox.padded(1)
    for box in boxes_of(texts):
        assert page.contains(*box.p0)
        assert page.contains(*box.p1)
    for first, second in itertools.combinations(boxes_of(texts), 2):
        assert not first.padded(-0.5).overlaps(second.padded(-0.5))


@pytest.mark.parametrize(
    "color", ["cell_type", "island", "cluster", KINDS, GROUP, pd.Categorical(GROUP / 2)]
)
def test_each_group_has_one_color_of_its_own(cells, color):
    colors = colors_of(cells.plot(new_axes(), color=color))
    assert len(set(colors)) == len(set(zip(colors, GROUP, strict=True))) == 8


def test_islands_and_clusters_differ_where_the_map_misleads():
    rows = np.random.default_rng(0).normal(size=(900, 2)) + CENTERS[np.arange(900) % 3]
    torn = rows + np.outer((rows[:, 1] < 7) & (rows[:, 0] > 0), [20, 0])
    found = truemap.check(rows, torn)
    assert legend_of(found.plot(new_axes(), color="island")) == [*"0123"]
    ax = found.plot(new_axes(), color="cluster", findings=True)
    assert legend_of(ax) == [*"012", "Belong together"]
    (line,) = ax.lines
    np.testing.assert_array_equal(line.get_xydata()[:2], torn[found.findings[0].joins[0]])
    real = [finding for finding in found.findings if not finding.fault]
    assert not found.plot(new_axes(), findings=real).lines
    assert found.plot(new_axes(), findings=found.findings[0]).lines


def test_an_island_is_named_by_what_sets_it_apart():
    found = truemap.check(BLOBS, BLOBS, features=GENES[["CD3D"]])
    assert f"{found.island_of[2]}: CD3D" in legend_of(found.plot(new_axes(), color="island"))


def test_the_legend_has_the_colors_of_the_points_and_of_the_report(cells, root):
    ax = cells.plot(new_axes(), color="cell_type")
    keys = [to_hex(handle.get_color()) for handle in ax.get_legend().legend_handles]
    assert keys == list(colors_of(ax)[:8])
    assert all(map(str.endswith, legend_of(ax), KINDS[:8]))
    assert " ".join(keys) in (root / "viewer/src/color/palette.ts").read_text()


def test_a_palette_is_by_name_or_in_order(cells):
    for palette in {1: "red", 0: "blue"}, ["blue", "red"]:
        colors = colors_of(cells.plot(new_axes(), color="batch", palette=palette))
        assert list(colors[:2]) == ["#0000ff", "#ff0000"]
    assert colors_of(cells.plot(new_axes(), color="CD3D", palette="gray"))[2] == "#ffffff"


def test_groups_beyond_the_colors_are_gray_and_counted(cells):
    names = [None if row < 5 else f"g{row % 40}" for row in range(480)]
    ax = cells.plot(new_axes(), color=names)
    assert len(set(colors_of(ax))) == 31
    assert legend_of(ax)[-1] == "10 smaller groups, No value"


@pytest.mark.parametrize("form", ["frame", "dense", "sparse", "backed", "own", "obs"])
def test_a_feature_is_found_by_name_in_the_order_of_the_rows(cells, form, tmp_path):
    genes = GENES.rename(index=str)
    shuffled = genes.sample(frac=1, random_state=0)
    adata = anndata.AnnData(shuffled)
    if form != "dense":
        adata.X = scipy.sparse.csr_matrix(adata.X)
    adata.write(tmp_path / "genes.h5ad")
    features = {
        "frame": shuffled,
        "backed": anndata.read_h5ad(tmp_path / "genes.h5ad", backed="r"),
        "own": None,
        "obs": anndata.AnnData(np.zeros((480, 1)), shuffled),
    }.get(form, adata)
    ax = truemap.check(genes, BLOBS, features=features).plot(new_axes(), color="NKG7")
    expected = cells.plot(new_axes(), color=BLOBS[:, 0])
    np.testing.assert_array_equal(colors_of(ax), colors_of(expected))
    assert ax.child_axes[0].get_ylabel() == "NKG7"
    assert ax.child_axes[0].get_ylim() == pytest.approx(np.quantile(BLOBS[:, 0], [0, 1]))


def test_an_amount_without_a_value_is_told_apart(cells):
    ax = cells.plot(new_axes(), color=np.where(GROUP == 0, np.nan, BLOBS[:, 0]))
    assert legend_of(ax) == ["No value"]
    assert set(colors_of(ax)[GROUP == 0]).isdisjoint(colors_of(ax)[GROUP > 0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"color": "nkg7"}, "Try 'NKG7'"),
        ({"color": [1, 2]}, "480 rows"),
        ({"labels": "depth"}, "holds amounts"),
        ({"color": "cell_type", "palette": ["red"]}, "1 colours for 8 groups"),
        ({"color": np.full(480, np.inf)}, "no finite value"),
        ({"fault_range": 0}, "above 0"),
        ({"width": 3.5}, "without ax"),
    ],
)
def test_what_cannot_be_drawn_is_refused(cells, options, message):
    with pytest.raises(ValueError, match=message):
        cells.plot(new_axes(), **options)


def test_a_hard_map_gets_a_fitted_scale_and_says_so(cells):
    noise = np.random.default_rng(0).normal(size=(480, 10))
    hard = truemap.check(noise, noise[:, :2])
    fitted, usual = (hard.plot(new_axes(3.5), fault_range=each) for each in (None, 0.1))
    black = [(ax.collections[0].get_facecolors()[:, :3] < 0.1).all(1) for ax in (fitted, usual)]
    assert black[0].mean() < 0.1 < 0.5 < black[1].mean()
    assert "fitted" in fitted.get_legend().get_title().get_text()
    assert "Faithful" not in legend_of(fitted)
    assert_legible(fitted)
    for ax in usual, cells.plot(new_axes()):
        assert ax.get_legend().get_title().get_text() == ""
    assert "0.7" in cells.plot(new_axes(), fault_range=0.3).get_legend().get_title().get_text()


PLOTS = {
    "faults": lambda found, ax: found.plot(ax, labels="cell_type", findings=True),
    "label": lambda found, ax: found.plot(ax, color="cell_type"),
    "feature": lambda found, ax: found.plot(ax, color="NKG7"),
    "pressure": lambda found, ax: found.plot_pressure(ax=ax),
    "shepard": lambda found, ax: found.plot_shepard(ax),
}


@pytest.mark.parametrize(("width", "layout"), [(3.5, "constrained"), (3.5, None), (7, "tight")])
@pytest.mark.parametrize("plot", PLOTS)
def test_a_plot_is_legible_under_a_title_of_the_users(cells, plot, width, layout):
    ax = PLOTS[plot](cells, new_axes(width, layout=layout))
    ax.set_title("Mine")
    assert_legible(ax)
    assert ax.get_title("left")


def test_a_legend_keeps_clear_of_the_color_bar_in_a_wide_plot(cells):
    ax = cells.plot_neighborhood(0, new_axes(7, 3.5))
    assert_legible(ax)
    assert not ax.get_legend().get_window_extent().overlaps(ax.child_axes[0].get_tightbbox())


def test_a_left_title_takes_the_place_of_ours(cells):
    ax = cells.plot(new_axes(3.5))
    ax.set_title("a, " * 9, loc="left")
    assert_legible(ax)
    assert ax.get_title("left") == "a, " * 9


@pytest.mark.parametrize("width", [3.5, 7])
def test_a_new_figure_has_the_width_asked_for_and_no_height_to_spare(cells, width):
    plt.switch_backend("agg")
    ax = cells.plot(color="cell_type", width=width)
    assert_legible(ax)
    plt.close(ax.figure)
    assert ax.figure.get_figwidth() == width
    assert ax.get_position().size == pytest.approx(ax.get_position(original=True).size, rel=0.03)


@pytest.mark.parametrize(("size", "written"), [(3.5, list("12345678")), (7, list(KINDS[:8]))])
def test_names_leave_the_points_in_view_or_give_way_to_numbers(cells, size, written):
    ax = cells.plot(new_axes(size), color="cell_type")
    ax.figure.canvas.draw()
    assert [text.get_text() for text in ax.texts] == written
    assert legend_of(ax)[7] == ("8: " if size == 3.5 else "") + KINDS[7]
    points = ax.transData.transform(BLOBS)
    assert sum(box.count_contains(points) for box in boxes_of(ax.texts)) <= 0.02 * len(points)
    for text, center in zip(ax.texts, CENTERS, strict=True):
        assert np.linalg.norm(text.xy - center) < 1
    assert not cells.plot(new_axes(size), color="cell_type", labels=False).texts


def test_a_users_text_stays_text_and_long_names_stay_distinct(cells):
    odd = [r"$\nonsense$ <b>", "_hidden", "שלום", "🧬 two\nlines"]
    long = [f"{'k__Bacteria;' * 9}{end}" for end in "AB"]
    long += [f"{'x' * 5000}{middle}{'x' * 5000}" for middle in "AB"]
    column = pd.Series(np.array(odd + long)[GROUP], name=r"$\bad$")
    ax = cells.plot(new_axes(3.5, 5), color=column)
    assert_legible(ax)
    shown = {re.sub(r"^\u200e?\d: ", "", text) for text in legend_of(ax)}
    assert len(shown) == 8
    assert shown >= {*odd[:3], "🧬 two lines"}
    assert_legible(cells.plot(new_axes(), color=pd.Series(BLOBS[:, 0], name=r"$\bad$")))


def test_a_narrow_figure_grows_down_for_a_long_legend():
    names = [f"HUMAN MAMMARY TUMOUR WGS {row % 24}" for row in range(480)]
    ax = truemap.check(BLOBS, BLOBS).plot(color=names, width=3.5)
    ax.figure.canvas.draw()
    legend = ax.get_legend().get_window_extent()
    assert 0 <= legend.y0 < legend.y1 <= ax.bbox.y0
    assert 0 <= legend.x0 < legend.x1 <= ax.figure.bbox.x1
    assert ax.bbox.width > 0.9 * ax.figure.bbox.width
    plt.close(ax.figure)
