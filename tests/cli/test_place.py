"""Saving a model, and placing new rows on its map."""

import csv
import gzip
import io
import json

import numpy as np
import pytest

ROWS = np.random.default_rng(0).normal(size=(70, 3)).round(4) * [1, 100, 1]
FITTED = 60


def read(text):
    return list(csv.DictReader(io.StringIO(text)))


def positions(text):
    return [(row["x"], row["y"]) for row in read(text)]


@pytest.fixture
def write(tmp_path):
    """Writes some rows of the table, with some of its columns, and returns the file's name."""

    def table(name, rows, columns="name,a,b,c,kind"):
        with (tmp_path / name).open("w", newline="") as file:
            writer = csv.DictWriter(file, columns.split(","), extrasaction="ignore")
            writer.writeheader()
            for row in rows:
                cells = dict(zip("abc", ROWS[row], strict=True))
                writer.writerow({"name": f"r{row}", "kind": "xy"[row % 2], "d": row % 7, **cells})
        return name

    return table


@pytest.fixture
def new(write):
    return write("new.csv", range(FITTED, len(ROWS)))


@pytest.fixture
def model(truemap, write):
    old = write("old.csv", range(FITTED))
    truemap("map", old, "--standardize", "-o", "map.csv", "--save", "m.truemap")
    return "m.truemap"


def test_the_fitted_rows_give_the_map_again(truemap, model, tmp_path):
    saved = (tmp_path / model).read_bytes()
    assert truemap("place", model, "old.csv").stdout == (tmp_path / "map.csv").read_text()
    assert (tmp_path / model).read_bytes() == saved


def test_every_output_of_place(truemap, model, new, tmp_path):
    outputs = ["-o", "placed.csv", "--points", "p.csv", "--plot", "p.svg", "--report", "p.html"]
    done = truemap("place", model, new, "--json", "-k", 5, *outputs)
    placed, points = (read((tmp_path / name).read_text()) for name in ("placed.csv", "p.csv"))
    assert list(placed[0]) == ["id", "x", "y", "kind"]
    assert [row["id"] for row in placed] == [f"r{row}" for row in range(FITTED, len(ROWS))]

    scaled = ROWS / ROWS[:FITTED].std(axis=0)
    nearest = np.linalg.norm(scaled[FITTED:, None] - scaled[:FITTED], axis=2).argmin(axis=1)
    assert [row["nearest"] for row in points] == [f"r{row}" for row in nearest]
    found = json.loads(done.stdout)
    assert (found["n"], found["fitted"], found["k"]) == (10, FITTED, 5)
    for score in "trustworthiness", "continuity":
        assert found["maps"][0][score] == pytest.approx(np.mean([float(r[score]) for r in points]))
    assert "Placed 10 rows on the local-mds map of 60 rows." in done.stderr
    assert "placed" in (tmp_path / "p.svg").read_text()
    assert (tmp_path / "p.html").read_text().lower().startswith("<!doctype html>")


def test_a_row_off_the_principal_components_is_unfamiliar(truemap, tmp_path):
    (tmp_path / "old.csv").write_text("a,b,c\n1,2,0\n2,1,0\n3,5,0\n4,3,0\n6,6,0\n")
    (tmp_path / "new.csv").write_text("name,a,b,c\nnear,3,4,0\noff,3,4,1000000\n")
    truemap("map", "old.csv", "--pca", 2, "-o", "map.csv", "--save", "m.truemap")
    outputs = ["-o", "placed.csv", "--json", "--points", "p.csv", "--familiarity"]
    done = truemap("place", "m.truemap", "new.csv", *outputs)
    assert json.loads(done.stdout)["maps"][0]["unfamiliar_points"] == ["off"]
    assert "Unlike any fitted row: 1 of 2 new rows" in done.stderr
    familiarity = [float(row["familiarity"]) for row in read((tmp_path / "p.csv").read_text())]
    assert familiarity == pytest.approx([1, 0], abs=1e-6)


def test_one_row_in_any_order_of_columns_lands_as_in_its_batch(truemap, model, new, write):
    batch = positions(truemap("place", model, new).stdout)
    for columns in "c,kind,a,name,b", "b,c,a":
        one = write("one.csv", [FITTED + 3], columns)
        assert positions(truemap("place", model, one).stdout) == [batch[3]]


def test_an_array_is_matched_by_position(truemap, model, new, tmp_path):
    np.save(tmp_path / "new.npy", ROWS[FITTED:])
    done = truemap("place", model, "new.npy")
    assert positions(done.stdout) == positions(truemap("place", model, new).stdout)
    assert "matched by position" in done.stderr


def test_the_fits_choice_of_columns_holds_for_new_rows(truemap, write):
    old = write("old.csv", range(FITTED), "name,a,b,c,d")
    made = truemap("map", old, "--columns", "a,c", "--label", "d", "--save", "m.truemap")
    assert truemap("place", "m.truemap", old).stdout == made.stdout


@pytest.mark.parametrize(
    ("columns", "words"), [("name,a,b", "lack 'c'"), ("name,a,b,c,d", "have 'd' too")]
)
def test_other_columns_are_refused(refused, model, write, columns, words):
    assert words in refused("place", model, write("other.csv", [1, 2], columns), "-o", "out.csv")


def test_a_missing_value_takes_the_fitted_mean_when_asked(truemap, refused, model, tmp_path):
    (tmp_path / "gap.csv").write_text("name,a,b,c\nr,1,,2\n")
    (tmp_path / "mean.csv").write_text(f"name,a,b,c\nr,1,{ROWS[:FITTED, 1].mean()},2\n")
    assert "--missing" in refused("place", model, "gap.csv")
    filled, expected = (
        np.array(positions(truemap("place", model, name, "--missing", "mean").stdout), float)
        for name in ("gap.csv", "mean.csv")
    )
    np.testing.assert_allclose(filled, expected, atol=1e-4)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data[:-100], "cut short"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "altered"),
        (lambda data: data[:8] + b"\2" + data[9:], "version 2"),
        (lambda data: b"id,x,y\n", "not a truemap model"),
    ],
)
def test_a_damaged_model_is_refused(refused, model, new, tmp_path, damage, words):
    (tmp_path / model).write_bytes(damage((tmp_path / model).read_bytes()))
    message = refused("place", model, new, "-o", "out.csv")
    assert model in message
    assert words in message


def test_a_model_may_be_compressed_or_piped(truemap, model, new, tmp_path):
    expected = truemap("place", model, new, encoding=None).stdout
    (tmp_path / "m.gz").write_bytes(gzip.compress((tmp_path / model).read_bytes()))
    assert truemap("place", "m.gz", new, encoding=None).stdout == expected
    piped = truemap("map", "old.csv", "--standardize", "--save", "-", encoding=None).stdout
    assert truemap("place", "-", new, input=piped, encoding=None).stdout == expected


def test_bad_usage_is_refused(refused, model, new):
    assert "{method}" in refused("map", new, "-m", "pca,cca", "--save", "x.truemap", status=2)
    assert "--standardize" in refused("place", model, new, "--standardize", status=2)
    assert "input" in refused("place", model, new, "-o", model)


def test_each_method_and_a_sweep_save_their_own_map(truemap, write, tmp_path):
    old = write("old.csv", range(FITTED))
    truemap("map", old, "-m", "pca,sammon", "-o", "{method}.csv", "--save", "{method}.truemap")
    truemap("sweep", old, "--steps", 3, "-o", "best.csv", "--save", "best.truemap")
    for name in "pca", "sammon", "best":
        expected = (tmp_path / f"{name}.csv").read_text()
        assert truemap("place", f"{name}.truemap", old).stdout == expected


def test_distances_to_the_fitted_rows_are_matched_by_id(truemap, refused, tmp_path):
    distances = np.linalg.norm(ROWS[:12, None] - ROWS[:12], axis=2)

    def write_matrix(name, rows, columns):
        lines = [["", *(f"r{c}" for c in columns)]]
        lines += [[f"r{r}", *map(str, distances[r, columns])] for r in rows]
        (tmp_path / name).write_text("".join(",".join(line) + "\n" for line in lines))

    write_matrix("old.csv", range(12), list(range(12)))
    write_matrix("new.csv", [4, 7], list(range(11, -1, -1)))
    made = positions(truemap("map", "old.csv", "--distances", "--save", "m.truemap").stdout)
    assert positions(truemap("place", "m.truemap", "new.csv").stdout) == [made[4], made[7]]
    assert "among all points" in refused("place", "m.truemap", "new.csv", "--plot", "p.svg")
