"""What `map`, `check` and `sweep` write, and where."""

import csv
import json

import numpy as np
import pytest

POINT_COLUMNS = (
    "map,id,x,y,trustworthiness,continuity,false_neighbor_pressure,tear_pressure,pressure"
)
MAP_KEYS = {
    "name",
    "scale",
    "trustworthiness",
    "continuity",
    "false_neighbor_stress",
    "tear_stress",
    "sammon_stress",
    "neighbors_kept",
    "distance_spearman",
    "estimated",
    "intervals",
}


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_map_goes_to_standard_output_and_the_summary_to_standard_error(truemap, box):
    done = truemap("map", box, "--details")
    lines = done.stdout.splitlines()
    assert lines[0] == "id,x,y,face"
    assert [line.split(",")[0] for line in lines[1:]] == [str(i) for i in range(1, 522)]
    for words in ("521 rows", "Trustworthiness", "Continuity", "Neighbours kept", "Scale"):
        assert words in done.stderr
    assert "Median stretch" in done.stderr
    assert "Worst points" in done.stderr
    assert "\x1b" not in done.stderr


@pytest.mark.parametrize(("axes", "names"), [(1, "x"), (3, "x,y,z"), (4, "x1,x2,x3,x4")])
def test_axes_are_named(truemap, digits, axes, names):
    assert truemap("map", digits, "-m", "pca", "-d", axes).stdout.startswith(f"id,{names},digit\n")


def test_quiet_says_nothing(truemap, box):
    done = truemap("map", box, "-m", "pca", "-o", "map.csv", "--quiet")
    assert done.stdout == done.stderr == ""


def test_npy_and_csv_hold_the_same_bits(truemap, box, tmp_path):
    for name in ("map.npy", "map.csv"):
        truemap("map", box, "-m", "pca", "-o", name)
    written = [[float(row["x"]), float(row["y"])] for row in rows(tmp_path / "map.csv")]
    assert np.load(tmp_path / "map.npy").tolist() == written


def test_json_and_points_agree_with_a_later_check(truemap, box, tmp_path):
    options = ["--json", "-k", 7, "--sigma", 0.3, "--scale", 2]
    done = truemap("map", box, "-m", "pca,cca", "-o", "{method}.csv", "--points", "p.csv", *options)
    made = json.loads(done.stdout)
    assert (made["n"], made["k"], made["sigma"]) == (521, 7, 0.3)
    assert isinstance(made["notes"], list)
    checked = json.loads(truemap("check", box, "pca.csv", "cca.csv", *options).stdout)
    assert (tmp_path / "p.csv").read_text().startswith(POINT_COLUMNS + "\n")
    points = rows(tmp_path / "p.csv")
    for name, first, second in zip(("pca", "cca"), made["maps"], checked["maps"], strict=True):
        assert {key: first[key] for key in MAP_KEYS} == {key: second[key] for key in MAP_KEYS}
        assert (first["name"], first["scale"]) == (name, 2)
        assert (first["estimated"], first["intervals"]) == (False, {})
        own = [row for row in points if row["map"] == name]
        assert [row["x"] for row in own] == [row["x"] for row in rows(tmp_path / f"{name}.csv")]
        for score in ("trustworthiness", "continuity"):
            assert np.mean([float(row[score]) for row in own]) == pytest.approx(first[score])
        for fault in ("tear", "false_neighbor"):
            total = sum(float(row[f"{fault}_pressure"]) for row in own)
            assert total == pytest.approx(first[f"{fault}_stress"])


def test_check_prints_its_summary_and_tells_maps_of_one_name_apart(truemap, box, tmp_path):
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()
        truemap("map", box, "-m", "pca", "-d", 3, "-o", f"{folder}/map.csv")
    done = truemap("check", box, "a/map.csv", "b/map.csv")
    assert "\na/map.csv: " in done.stdout
    assert "\nb/map.csv: " in done.stdout
    assert done.stderr == ""


def test_sampled_figures_are_marked(truemap, digits):
    lines = truemap("map", digits, "-m", "pca").stderr.splitlines()
    assert "~" in next(line for line in lines if "Distance order" in line)
    assert "~" not in next(line for line in lines if "Trustworthiness" in line)


def test_init_is_used_and_joined_by_id(truemap, tmp_path):
    truemap("generate", "swiss-roll", "-n", 300, "-o", "roll.csv", "--chart", "chart.csv")
    header, *lines = (tmp_path / "chart.csv").read_text().splitlines()
    (tmp_path / "reversed.csv").write_text("\n".join([header, *reversed(lines)]))

    def mapped(*options):
        return truemap("map", "roll.csv", *options).stdout

    assert mapped("--init", "chart.csv") == mapped("--init", "reversed.csv") != mapped()


def test_the_papers_open_box(truemap, box):
    command = f"sweep {box} --also dd-hds,isomap --weight step --radius 0.35 --sigma 0.35 --scale 1"
    found = json.loads(truemap(*command.split(), "--json", "-o", "best.csv").stdout)
    maps = found["maps"]
    assert [each.get("tradeoff") for each in maps] == [i / 20 for i in range(21)] + [None] * 2
    cca, middle, crushed, dd_hds, isomap = (maps[i] for i in (0, 10, 20, 21, 22))
    assert cca["false_neighbor_stress"] < 0.05 * cca["tear_stress"]
    assert crushed["tear_stress"] < 0.05 * crushed["false_neighbor_stress"]
    assert isomap["false_neighbor_stress"] > 5 * isomap["tear_stress"]
    for balanced in (middle, dd_hds):
        assert max(balanced["tear_stress"], balanced["false_neighbor_stress"]) < 200

    best = max(maps[:21], key=lambda each: each["trustworthiness"] + each["continuity"])
    assert found["suggested"]["tradeoff"] == best["tradeoff"]
    written = json.loads(truemap("check", box, "best.csv", "--json").stdout)["maps"][0]
    assert written["continuity"] == best["continuity"]


@pytest.mark.parametrize("job", ["map -m local-mds,dd-hds,sammon,pca", "sweep --steps 2"])
def test_any_number_of_threads_gives_the_same_bytes(truemap, digits, tmp_path, job):
    (tmp_path / "some.csv").write_text("\n".join(digits.read_text().splitlines()[:702]))

    def results(threads, seed=5):
        outputs = ["--json", "--points", "points.csv", "--plot", "plot.svg"]
        done = truemap(*job.split(), "some.csv", *outputs, "--seed", seed, "--threads", threads)
        return done.stdout, *((tmp_path / name).read_bytes() for name in outputs[2::2])

    assert results(1) == results(2) == results(7) != results(2, seed=6)
