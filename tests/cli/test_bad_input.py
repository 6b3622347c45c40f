"""Awkward data gets a correct map. Unusable data and bad usage get one line."""

import json
import resource

import numpy as np
import pytest

METHODS = ["local-mds", "dd-hds", "sammon", "cca", "pca", "classical-mds"]
TABLE = "a,b,c\n1,2,3\n4,5,7\n2,8,1\n9,3,4\n6,6,2\n"


def distances(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


def plane(count=60):
    """Points on a tilted plane, which has a perfect map."""
    return np.random.default_rng(0).random((count, 2)) @ [[1, 0.5, -1], [0.3, 1, 2]]


@pytest.fixture
def maps_of(truemap, tmp_path):
    """Maps an array, saved as CSV, with every method. Returns the maps by method and the JSON."""

    def run(values):
        np.savetxt(tmp_path / "data.csv", values, delimiter=",")
        outputs = ["-o", "{method}.npy", "--json", "--plot", "plot.svg"]
        done = truemap("map", "data.csv", "-m", ",".join(METHODS), *outputs)
        assert "null" not in done.stdout
        assert "nan" not in (tmp_path / "plot.svg").read_text()
        return {m: np.load(tmp_path / f"{m}.npy") for m in METHODS}, json.loads(done.stdout)

    return run


@pytest.mark.parametrize(
    "values",
    [
        pytest.param(np.column_stack([plane(), np.full(60, 7.5), np.zeros(60)]), id="constant"),
        pytest.param(plane(3), id="three rows"),
        pytest.param(plane() * 1e30, id="huge"),
        pytest.param(plane() * 1e-30, id="tiny"),
        pytest.param(plane() * 0.01 + 1e9, id="offset"),
    ],
)
def test_awkward_values_keep_their_distances(maps_of, values):
    true = distances(values)
    for method, points in maps_of(values)[0].items():
        assert np.abs(distances(points) - true).max() < 0.01 * true.max(), method


def test_twins_end_together(maps_of):
    values = np.random.default_rng(1).normal(size=(150, 5))
    for method, points in maps_of(np.vstack([values, values[:40]]))[0].items():
        apart = np.linalg.norm(points[:40] - points[150:], axis=1)
        assert apart.max() < 1e-3 * np.ptp(points, axis=0).max(), method


def test_a_default_k_is_lowered_with_one_note_and_a_given_k_is_not(maps_of, refused):
    found = maps_of(plane(8))[1]
    assert found["k"] < 7
    assert sum("k was lowered" in note for note in found["notes"]) == 1
    assert "12" in refused("map", "data.csv", "-k", 12)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TABLE.replace("8", "NaN"), ["missing", "line 4", "b"]),
        (TABLE.replace("8", "inf"), ["inf", "line 4", "b"]),
        (TABLE.replace("8", "eight"), ["eight", "line 4", "b"]),
        (TABLE.replace("2,8,1", "2,8"), ["line 4", "2 ", "3"]),
        ("", ["bad.csv", "empty"]),
        ("a,b\n" + "1.5,2.5\n" * 20, ["all", "equal"]),
    ],
    ids=["nan", "infinity", "text", "ragged", "empty", "equal"],
)
def test_unusable_data_is_refused(refused, tmp_path, text, words):
    (tmp_path / "bad.csv").write_text(text)
    line = refused("map", "bad.csv", "-o", "map.csv", "--plot", "map.svg", "--points", "p.csv")
    assert all(word in line for word in words), line


def test_a_map_with_the_wrong_number_of_rows_is_refused(refused, box, tmp_path):
    np.save(tmp_path / "short.npy", plane(520)[:, :2])
    for command in (["check", box, "short.npy"], ["map", box, "--init", "short.npy"]):
        line = refused(*command, "--plot", "map.svg")
        assert all(word in line for word in ("short.npy", "520", "521")), line


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))


@pytest.mark.caps_memory
def test_a_job_too_large_for_memory_is_refused(refused, tmp_path):
    np.save(tmp_path / "big.npy", plane(100_000))
    capped = {"preexec_fn": cap_memory}
    line = refused("map", "big.npy", "-d", 2000, "-o", "map.csv", "--threads", 1, **capped)
    assert "memory" in line
    assert "memory" in refused("generate", "sphere", "-n", 10**12, "-o", "sphere.csv")
    # The points fit, and it is their text that runs out of memory.
    assert "out of memory" in refused(
        "generate", "sphere", "-n", 4 * 10**6, "-o", "s.csv", **capped
    )


def test_an_input_is_never_overwritten(truemap, box, tmp_path):
    before = (tmp_path / box).read_bytes()
    for option in ("-o", "--points"):
        assert "input" in truemap("map", box, option, f"./{box}", status=1).stderr
    assert (tmp_path / box).read_bytes() == before


def test_one_bad_output_stops_them_all(refused, box):
    assert "nowhere" in refused("map", box, "-o", "map.csv", "--plot", "nowhere/map.svg")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("", "a command is needed"),
        ("draw", "'draw' is not a command"),
        ("map", "DATA"),
        ("check absent.csv", "MAP"),
        ("map absent.csv --colour red", "--colour"),
        ("map absent.csv -m umap", "umap"),
        ("map absent.csv -m pca,pca", "twice"),
        ("map absent.csv -m pca,sammon --tradeoff 0.5", "tradeoff"),
        ("map absent.csv -m pca,sammon -o map.csv", "{method}"),
        ("map absent.csv --tradeoff 1.5", "1.5"),
        ("map absent.csv --tradeoff 0,5", "needs a number"),
        ("map absent.csv --seed -1", "--seed"),
        ("map absent.csv -k 2.5", "whole number"),
        ("map absent.csv -k 0", "k "),
        ("map absent.csv -d 0", "dimension"),
        ("map absent.csv --scale nan", "scale"),
        ("map absent.csv --plot map.png", "SVG"),
        ("map absent.csv -o map.svg", "--plot"),
        ("map absent.csv --points points.npy", ".csv"),
        ("map absent.csv -o - --json", "standard output"),
        ("sweep absent.csv --steps 1", "steps"),
        ("generate torus", "swiss-roll"),
        ("generate sphere --chart chart.csv", "flat"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_read(refused, args, words):
    assert words in refused(*args.split(), status=2)


def test_a_name_cannot_drive_the_terminal(refused):
    line = refused("map", "\x1b[31m\x9b\nred\udcff.csv")
    assert "red" in line
    assert not {"\x1b", "\x9b"} & set(line)
