"""`-m all`, and the two diagnostics that are made on request."""

import csv
import json
import re
import resource
from xml.etree import ElementTree

import numpy as np
import pytest


@pytest.fixture
def cloud(tmp_path):
    rows = np.random.default_rng(0).normal(size=(60, 4))
    np.save(tmp_path / "cloud.npy", rows)
    pairs = np.linalg.norm(rows[:, None] - rows, axis=2)
    pairs[0, 1] = pairs[1, 0] = np.nan
    np.save(tmp_path / "pairs.npy", pairs)
    return "cloud.npy"


@pytest.mark.usefixtures("cloud")
def test_each_method_is_ranked_or_reported(truemap, tmp_path):
    outputs = "--json", "--plot", "all.svg", "-o", "{method}.csv"
    done = truemap("map", "pairs.npy", "--distances", "-m", "all", *outputs)
    found = json.loads(done.stdout)
    ranked = [entry["name"] for entry in found["maps"]]
    failed = found["failed"]
    listed = re.findall(r"^\S+", truemap("methods").stdout, re.MULTILINE)
    assert sorted([*ranked, *failed]) == sorted(listed)
    assert failed.keys() == {"kernel-pca", "som", "gtm", "gplvm"}
    assert all(reason in " ".join(done.stderr.split()) for reason in failed.values())

    merits = [entry["trustworthiness"] + entry["continuity"] for entry in found["maps"]]
    assert merits == sorted(merits, reverse=True)
    assert {path.stem for path in tmp_path.glob("*.csv")} == set(ranked)
    alone = truemap("map", "pairs.npy", "--distances", "-m", "isomap").stdout
    assert (tmp_path / "isomap.csv").read_text() == alone
    drawn = " ".join(ElementTree.parse(tmp_path / "all.svg").getroot().itertext())
    assert all(name in drawn for name in ranked)


def test_stability_and_areas_are_columns_of_the_points(truemap, tmp_path, cloud):
    options = "--stability", 3, "--areas", "--scale", 1, "--points", "points.csv"
    done = truemap("map", cloud, "-m", "pca,cca", *options)
    assert "estimated from 3 runs" in done.stderr
    points = list(csv.DictReader((tmp_path / "points.csv").read_text().splitlines()))
    assert {float(point["stability"]) for point in points[:60]} == {1}
    assert np.mean([float(point["stability"]) for point in points[60:]]) < 0.9
    # A projection can only shrink a triangle.
    assert max(float(point["area_distortion"]) for point in points[:60]) < 0


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_model_that_cannot_be_saved_stops_no_other(truemap, tmp_path, cloud):
    saving = "map", cloud, "-m", "all", "--save", "{method}.truemap", "--json"
    truemap(*saving)
    sizes = {path.stem: path.stat().st_size for path in tmp_path.glob("*.truemap")}
    for path in tmp_path.glob("*.truemap"):
        path.unlink()

    limit = sorted(sizes.values())[len(sizes) // 2]
    found = json.loads(truemap(*saving, preexec_fn=limit_files_to(limit)).stdout)
    fitting = {name for name, size in sizes.items() if size <= limit}
    assert {path.stem for path in tmp_path.iterdir()} == fitting | {"cloud", "pairs"}
    assert {entry["name"] for entry in found["maps"]} == sizes.keys()
    unsaved = {note.partition(":")[0] for note in found["notes"] if "No model was saved" in note}
    assert unsaved == sizes.keys() - fitting != set()

    done = truemap(*saving, preexec_fn=limit_files_to(10), status=1)
    assert "no model could be saved" in done.stderr


def test_areas_without_an_output_say_where_they_would_go(truemap, cloud):
    assert "add --points or --report" in truemap("map", cloud, "-m", "pca", "--areas").stderr


def test_areas_of_a_map_that_is_not_flat_are_refused(refused, cloud):
    assert "cloud.npy has 4" in refused("mend", cloud, cloud, "--areas")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("-m", "all,pca"), "stands alone"),
        (("-m", "all", "-o", "map.csv"), "{method}"),
        (("--stability", 1), "from 2 to 100"),
        (("--areas", "-d", 3), "2 axes"),
    ],
)
def test_bad_usage_is_refused_before_the_file_is_read(refused, options, words):
    assert words in refused("map", "absent.csv", *options, status=2)
