"""Findings in the summary, JSON, the table of points and the figure, and `truemap explain`."""

import csv
import json
from xml.etree import ElementTree

import numpy as np
import pytest

KINDS = np.repeat(["B cell", "<b>", "T"], 150)


def write_table(path, header, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows([header, *rows])


@pytest.fixture
def cut(tmp_path):
    """Three groups, and a map that cuts the last in two."""
    rows = np.random.default_rng(0).normal(size=(450, 2)) + np.repeat(
        [[0, 0], [20, 0], [0, 20]], 150, axis=0
    )
    write_table(
        tmp_path / "data.csv",
        ["id", "kind", "u", "v"],
        [[f"c {i}", KINDS[i], *row] for i, row in enumerate(rows)],
    )
    np.save(tmp_path / "cut.npy", rows + np.outer((KINDS == "T") & (rows[:, 0] > 0), [20, 0]))
    return "check", "data.csv", "cut.npy"


def test_the_summary_leads_with_the_findings_and_fits_a_screen(truemap, cut):
    brief = truemap(*cut).stdout
    assert (
        brief.index("False gaps")
        < brief.index("splits 'T' into 2")
        < brief.index("Trustworthiness")
    )
    assert len(brief.splitlines()) <= 24
    assert "Sammon stress" not in brief
    whole = truemap(*cut, "--details").stdout
    assert all(
        part in whole for part in ("Sammon stress", "Worst points", "inner order", "links across")
    )
    assert "splits" not in truemap(*cut, "--no-findings").stdout


def test_json_gains_keys_and_the_points_gain_columns_on_request(truemap, tmp_path, cut):
    (plain,) = json.loads(truemap(*cut, "--json", "--no-findings").stdout)["maps"]
    (found,) = json.loads(truemap(*cut, "--json", "--islands", "--points", "points.csv").stdout)[
        "maps"
    ]
    gained = {
        "findings",
        "islands",
        "gaps",
        "groups",
        "group_distances",
        "label_doubts",
        "clusters",
        "grouped_by",
        "group_order_kept",
    }
    assert found.keys() - plain.keys() == gained
    assert (found["clusters"], len(found["islands"])) == (3, 4)
    assert [gap["verdict"] for gap in found["gaps"]].count("false") == 1
    assert {group["name"]: group["features"] for group in found["groups"]} == {
        "B cell": "",
        "<b>": "u",
        "T": "v",
    }

    points = list(csv.DictReader((tmp_path / "points.csv").read_text().splitlines()))
    assert list(points[0])[-3:] == ["pressure", "island", "cluster"]
    settled = [point for point in points[300:] if point["island"] != "-1"]
    assert [len({point[key] for point in settled}) for key in ("island", "cluster")] == [2, 1]


def test_the_figure_tells_the_findings_and_joins_the_pieces(truemap, tmp_path, cut):
    def figure(*options):
        truemap(*cut, "--plot", "map.svg", *options)
        root = ElementTree.parse(tmp_path / "map.svg").getroot()
        joins = [
            path
            for path in root.findall(".//{*}path")
            if (path.get("stroke"), path.get("stroke-width")) == ("#cc5c0a", "2")
        ]
        return " ".join(root.itertext()), len(joins)

    text, joins = figure()
    assert "splits 'T' into 2" in text
    assert joins == 1
    assert figure("--no-findings")[1] == 0


def test_a_column_of_names_is_never_the_grouping(truemap, tmp_path, cut):
    write_table(
        tmp_path / "meta.csv",
        ["id", "name", "type"],
        [[f"c {i}", f"n{i}", 1000 + i % 100] for i in range(450)],
    )
    options = "--ignore", "kind", "--metadata", "meta.csv", "--json"
    (found,) = json.loads(truemap(*cut, *options).stdout)["maps"]
    assert (found["grouped_by"], len(found["groups"])) == ("type", 100)


@pytest.mark.usefixtures("cut")
def test_a_group_and_a_list_of_its_ids_are_explained_alike(truemap, tmp_path):
    by_group = json.loads(truemap("explain", "data.csv", "--group", "T", "--json").stdout)
    assert (by_group[0]["feature"], by_group[0]["auc"]) == ("v", 1)
    ids = [f"c {i}" for i in range(300, 450)]
    (tmp_path / "bare.txt").write_text("\n".join(ids))
    write_table(tmp_path / "headed.csv", ["id"], [[name] for name in ids])
    write_table(
        tmp_path / "saved.csv", ["map", "id", "x"], [[m, name, 0.5] for m in "ab" for name in ids]
    )
    write_table(tmp_path / "pandas.csv", ["", "0"], enumerate(ids))
    write_table(tmp_path / "r.csv", ["", "x"], enumerate(ids, 1))
    for name in ("bare.txt", "headed.csv", "saved.csv", "pandas.csv", "r.csv"):
        assert (
            json.loads(truemap("explain", "data.csv", "--rows", name, "--json").stdout) == by_group
        )

    done = truemap("explain", "data.csv", "--group", "B cell", "--against", "<b>", "-o", "all.csv")
    assert "150 rows with 'kind' 'B cell' apart from 150 with '<b>'" in done.stdout
    assert (
        (tmp_path / "all.csv").read_text().startswith("feature,auc,mean_inside,mean_outside\nu,0,")
    )


def test_other_features_are_joined_by_id(truemap, tmp_path, cut):
    genes = [[f"c {i}", int(i < 150), "" if i % 7 == 0 else i % 3] for i in reversed(range(460))]
    write_table(tmp_path / "genes.csv", ["id", "=CD19", "other"], genes)
    told = truemap("explain", "data.csv", "--group", "B cell", "--features", "genes.csv", "-o", "-")
    assert told.stdout.splitlines()[1] == "'=CD19,1,1,0"
    ids, *by_gene = zip(["", "=CD19", "other"], *genes, strict=True)
    write_table(tmp_path / "wide.csv", ids, by_gene)
    turned = truemap(
        "explain", "data.csv", "--group", "B cell", "--features", "wide.csv", "-o", "-"
    )
    assert turned.stdout == told.stdout
    (found,) = json.loads(truemap(*cut, "--features", "genes.csv", "--json").stdout)["maps"]
    assert found["groups"][0]["features"] == "=CD19"


def test_text_is_explained_by_its_words_and_is_no_grouping(truemap, tmp_path):
    rows = [
        ["a red fox" if i < 30 else "a grey owl", "x" if i < 30 else "y", i % 7, i]
        for i in range(90)
    ]
    write_table(tmp_path / "notes.csv", ["note", "kind", "u", "v"], rows)
    found = json.loads(
        truemap("explain", "notes.csv", "--text", "note", "--group", "x", "--json").stdout
    )
    assert [(word["feature"], word["auc"]) for word in found] == [
        ("red", 1),
        ("fox", 1),
        ("grey", 0),
        ("owl", 0),
    ]
    (mapped,) = json.loads(
        truemap("map", "notes.csv", "-m", "pca", "--text", "note", "--json").stdout
    )["maps"]
    assert (mapped["grouped_by"], mapped["groups"][0]["features"]) == ("kind", "grey, owl")


@pytest.mark.usefixtures("cut")
@pytest.mark.parametrize(
    ("options", "words", "status"),
    [
        ((), "either --group or --rows", 2),
        (("--group", "NK"), "'kind' has '<b>', 'B cell', 'T'", 1),
        (("--group", "T", "--against", "T"), "overlap", 1),
        (("--rows", "wrong.txt"), "no row 'c 999'", 1),
        (("--group", "T", "--features", "short.npy"), "it has 3 rows", 1),
        (("--group", "T", "--text", "title"), "no column 'title'", 1),
        (("--rows", "wrong.txt", "-o", "wrong.txt"), "overwrite the input", 1),
    ],
)
def test_what_cannot_be_explained_is_refused(refused, tmp_path, options, words, status):
    (tmp_path / "wrong.txt").write_text("c 999\nc 1\n")
    np.save(tmp_path / "short.npy", np.ones((3, 2)))
    assert words in refused("explain", "data.csv", *options, status=status)
