"""The figures of `--plot`, read back as XML."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

SVG = "{http://www.w3.org/2000/svg}"
GRID = np.indices((20, 20)).reshape(2, -1).T + np.random.default_rng(0).random((400, 2)) / 10


def words(figure):
    return [element.text for element in figure.iter(f"{SVG}text")]


def first_panel(figure):
    """The fill and the corners of each cell of the two-way map."""
    elements = list(figure)
    start = next(
        i for i, element in enumerate(elements) if element.text == "Tears and false neighbours"
    )
    cells = []
    for element in elements[start + 2 :]:
        if element.tag != f"{SVG}path":
            break
        for cell in element.get("d").split("M")[1:]:
            corners = np.array(re.findall(r"[\d.]+", cell), dtype=float).reshape(-1, 2)
            cells.append((tuple(bytes.fromhex(element.get("fill")[1:])), corners))
    return cells


@pytest.fixture
def plot(truemap, tmp_path):
    def run(data, points, name="map.npy"):
        np.save(tmp_path / "data.npy", data)
        with (tmp_path / name).open("wb") as file:
            np.save(file, points)
        truemap("check", "data.npy", name, "--plot", "plot.svg")
        return ElementTree.parse(tmp_path / "plot.svg").getroot()

    return run


def test_a_perfect_map_is_white(plot):
    cells = first_panel(plot(GRID, 3 * GRID))
    assert [color for color, _ in cells] == [(255, 255, 255)] * 400


def test_a_tear_is_green_along_its_edges(plot):
    torn = GRID + np.outer(GRID[:, 0] >= 10, [15, 0])
    cells = first_panel(plot(GRID, torn))
    places = np.array([corners[:, 0].mean() for _, corners in cells])
    green = np.array([g > r + 20 and g > b + 20 for (r, g, b), _ in cells])
    assert green.sum() >= 40
    assert np.all(np.abs(places[green] - places.mean()) < 0.3 * np.ptp(places))


def test_a_fold_is_purple(plot):
    folded = np.column_stack([np.abs(GRID[:, 0] - 9.8), GRID[:, 1]])
    colors = [color for color, _ in first_panel(plot(GRID, folded))]
    assert sum(r > g + 20 and b > g + 20 for r, g, b in colors) > 200
    assert not any(g > r + 20 for r, g, _ in colors)


@pytest.mark.parametrize(
    ("points", "count"),
    [(np.zeros((400, 2)), 1), (np.floor(GRID[:, [0, 0]]), 20), (np.floor(GRID / 2), 100)],
    ids=["collapsed", "collinear", "duplicates"],
)
def test_each_distinct_place_gets_a_cell(plot, points, count):
    cells = first_panel(plot(GRID, points))
    assert len(cells) == count
    assert all(np.ptp(corners, axis=0).min() > 3 for _, corners in cells)


@pytest.mark.parametrize(("axes", "note"), [(1, "one axis"), (3, "first two")])
def test_other_dimensions_say_how_they_are_drawn(plot, axes, note):
    assert note in " ".join(words(plot(GRID, GRID[:, [0, 1, 1]][:, :axes])))


def test_names_and_labels_stay_text(truemap, plot, tmp_path):
    name = '<b a="1">&amp;\'\x01\udcff'
    assert any(text.startswith(name[:-2]) for text in words(plot(GRID, GRID, name + ".npy")))

    labels = ["</text><script>", "]]>&\x1b\uffff"]
    lines = [f"{x},{y},{labels[int(x > 10)]}" for x, y in GRID]
    (tmp_path / "data.csv").write_text("\n".join(["a,b,group", *lines]))
    truemap("map", "data.csv", "-m", "pca", "--plot", "plot.svg")
    shown = words(ElementTree.parse(tmp_path / "plot.svg").getroot())
    assert {labels[0], "]]>&\ufffd\ufffd"} <= set(shown)


def test_a_sweep_has_its_curve_and_insets(truemap, box, tmp_path):
    truemap("sweep", box, "--steps", 3, "--also", "pca", "--plot", "sweep.svg")
    shown = words(ElementTree.parse(tmp_path / "sweep.svg").getroot())
    assert sum(text.startswith("T ") for text in shown) == 4
    assert {"pca", "λ = 1", "The data", "Tear pressure", "False-neighbour pressure"} <= set(shown)
    assert any(text.endswith("suggested") for text in shown)


def test_a_few_points_are_named(truemap, tmp_path):
    (tmp_path / "towns.csv").write_text("id,a,b\nAyr,0,1\nEly,5,2\nRye,6,0\nWick,1,9\n")
    truemap("map", "towns.csv", "--plot", "plot.svg")
    shown = words(ElementTree.parse(tmp_path / "plot.svg").getroot())
    assert {"Ayr", "Ely", "Rye", "Wick"} <= set(shown)
