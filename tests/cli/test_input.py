"""Files as other programs write them, through the command."""

import csv
import gzip
import io
import json
import os
import resource
import subprocess

import numpy as np
import pytest
from scipy import sparse
from scipy.io import mmwrite
from scipy.spatial.distance import pdist, squareform

ROWS = np.random.default_rng(0).integers(0, 9, size=(30, 6)).astype(float)


def as_csv(rows):
    return "".join(",".join(map(repr, row)) + "\n" for row in rows.tolist())


@pytest.fixture
def mapped(truemap):
    return lambda *args, **options: truemap("map", *args, "-m", "sammon", **options).stdout


@pytest.fixture
def clean(mapped, tmp_path):
    (tmp_path / "clean.csv").write_text(as_csv(ROWS))
    return mapped("clean.csv")


@pytest.mark.parametrize(
    "kind", ["f2", "f4", "f8", "g", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"]
)
@pytest.mark.parametrize(("byte_order", "order"), [("<", "C"), (">", "F")])
def test_npy_of_every_real_type_gives_the_same_map(
    mapped, clean, tmp_path, kind, byte_order, order
):
    np.save(
        tmp_path / "rows.npy", np.array(ROWS, np.dtype(kind).newbyteorder(byte_order), order=order)
    )
    assert mapped("rows.npy") == clean


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
@pytest.mark.parametrize("order", "CF")
def test_npy_images_are_flattened(mapped, clean, tmp_path, version, order):
    with (tmp_path / "rows.npy").open("wb") as file:
        np.lib.format.write_array(file, np.array(ROWS.reshape(30, 2, 3), order=order), version)
    assert mapped("rows.npy") == clean


@pytest.mark.parametrize("values", [np.float16([6e-8, -2e-5, 0.1, -3, 65504]), ROWS[:5, 0] > 4])
def test_npy_halves_and_booleans_are_read_exactly(mapped, tmp_path, values):
    rows = np.column_stack([values, values[::-1]])
    np.save(tmp_path / "narrow.npy", rows)
    np.save(tmp_path / "wide.npy", rows.astype(float))
    assert mapped("narrow.npy") == mapped("wide.npy")


@pytest.mark.parametrize(
    ("kind", "words"),
    [(complex, "complex"), (object, "Python objects"), (str, "text"), ("f8,f8", "structured")],
)
def test_npy_of_other_types_is_refused(refused, tmp_path, kind, words):
    np.save(tmp_path / "rows.npy", ROWS.astype(kind))
    assert words in refused("map", "rows.npy")


def test_gzip_and_standard_input_give_the_same_map(mapped, clean, tmp_path):
    packed = gzip.compress(as_csv(ROWS).encode())
    (tmp_path / "rows.csv.gz").write_bytes(packed)
    array = io.BytesIO()
    np.save(array, ROWS)
    assert mapped("rows.csv.gz") == clean
    for content in (as_csv(ROWS).encode(), packed, array.getvalue()):
        assert mapped("-", input=content, encoding=None).decode() == clean


def test_a_gzip_file_that_is_cut_short_is_refused(refused, tmp_path):
    (tmp_path / "rows.csv.gz").write_bytes(gzip.compress(as_csv(ROWS).encode())[:-12])
    assert "cut short" in refused("map", "rows.csv.gz")


@pytest.mark.parametrize("form", [np.array, sparse.coo_array])
def test_matrix_market_gives_the_same_map(mapped, clean, tmp_path, form):
    mmwrite(tmp_path / "rows.mtx", form(ROWS))
    mmwrite(tmp_path / "columns.mtx", form(ROWS.T))
    assert mapped("rows.mtx") == clean
    assert mapped("columns.mtx", "--transpose") == clean


def test_scipy_dissimilarities_give_the_same_map_in_every_form(mapped, tmp_path):
    pairs = pdist(ROWS)
    np.save(tmp_path / "square.npy", squareform(pairs))
    np.save(tmp_path / "condensed.npy", pairs)
    np.savetxt(tmp_path / "square.txt", squareform(pairs))
    np.savetxt(tmp_path / "condensed.txt", pairs)
    mmwrite(tmp_path / "symmetric.mtx", squareform(pairs), precision=17)
    assert len({mapped(file.name, "--distances") for file in tmp_path.iterdir()}) == 1


@pytest.mark.parametrize(
    "metric",
    [
        "euclidean",
        "minkowski",
        "cityblock",
        "cosine",
        "correlation",
        "jaccard",
        "hamming",
        "braycurtis",
    ],
)
def test_metrics_agree_with_scipy(truemap, tmp_path, metric):
    rows = (ROWS > 2).astype(float) if metric == "jaccard" else ROWS
    np.save(tmp_path / "rows.npy", rows)
    np.save(tmp_path / "pairs.npy", pdist(rows, metric))
    np.save(tmp_path / "map.npy", np.random.default_rng(1).normal(size=(30, 2)))
    ours, theirs = (
        json.loads(truemap("check", data, "map.npy", "--json", "--scale", 1, *options).stdout)
        for data, *options in [("rows.npy", "--metric", metric), ("pairs.npy", "--distances")]
    )
    assert ours["sigma"] == pytest.approx(theirs["sigma"], rel=1e-5)
    assert ours["maps"][0]["sammon_stress"] == pytest.approx(
        theirs["maps"][0]["sammon_stress"], rel=1e-5
    )


def test_ids_come_back_unchanged_or_guarded_and_still_join(truemap, tmp_path):
    ids = ["007", "=1+1", "-5", "@home", "a,b", *(f"{row:04}" for row in range(25))]
    with (tmp_path / "rows.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [["id", *"abcdef"], *([i, *r] for i, r in zip(ids, ROWS.tolist(), strict=True))]
        )
    made = truemap("map", "rows.csv", "--label", "f", "-o", "map.csv", "--json")
    header, *lines = (tmp_path / "map.csv").read_text().splitlines()
    assert [row[0] for row in csv.reader(lines[:5])] == ["007", "'=1+1", "-5", "'@home", "a,b"]
    (tmp_path / "map.csv").write_text("\n".join([header, *reversed(lines)]))
    checked = truemap("check", "rows.csv", "map.csv", "--label", "f", "--json")
    scores = [json.loads(run.stdout)["maps"][0]["trustworthiness"] for run in (made, checked)]
    assert scores[0] == scores[1]


def limited(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


@pytest.mark.parametrize("piece", [b"0,1\n", b"0,", b"\n", b"x", b"# a\n"])
@pytest.mark.caps_memory
def test_a_gzip_bomb_is_refused_in_a_gigabyte(refused, tmp_path, piece):
    member = gzip.compress(piece * (2**24 // len(piece)))
    (tmp_path / "bomb.csv.gz").write_bytes(gzip.compress(b"a,b\n1,2\n") + member * 500)
    cap = limited(resource.RLIMIT_AS, 10**9)
    assert "limit" in refused("map", "bomb.csv.gz", preexec_fn=cap)
    with subprocess.Popen(["cat", tmp_path / "bomb.csv.gz"], stdout=subprocess.PIPE) as cat:
        assert "limit" in refused("map", "-", stdin=cat.stdout, preexec_fn=cap)


@pytest.mark.parametrize(("rows", "words"), [(10**12, "limit"), (10**8, "ends before")])
@pytest.mark.caps_memory
def test_a_header_that_claims_too_much_is_refused_in_a_gigabyte(refused, tmp_path, rows, words):
    with (tmp_path / "claim.npy").open("wb") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (rows, 50)}
        np.lib.format.write_array_header_1_0(file, header)
    assert words in refused("map", "claim.npy", preexec_fn=limited(resource.RLIMIT_AS, 10**9))


@pytest.mark.usefixtures("clean")
def test_a_write_that_runs_out_of_room_leaves_the_earlier_file(truemap, tmp_path):
    (tmp_path / "map.csv").write_text("earlier")
    little_room = limited(resource.RLIMIT_FSIZE, 100)
    done = truemap("map", "clean.csv", "-o", "map.csv", status=1, preexec_fn=little_room)
    assert "cannot write map.csv" in done.stderr
    assert (tmp_path / "map.csv").read_text() == "earlier"
    assert sorted(os.listdir(tmp_path)) == ["clean.csv", "map.csv"]


@pytest.mark.usefixtures("clean")
def test_a_closed_pipe_is_a_clear_error(truemap):
    reading, writing = os.pipe()
    os.close(reading)
    done = truemap("map", "clean.csv", status=1, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert "the pipe was closed" in done.stderr


def test_standard_streams_that_are_files_are_not_replaced(truemap, refused, clean, tmp_path):
    with (tmp_path / "clean.csv").open() as data:
        assert "overwrite the input" in refused("map", "-", "-o", "clean.csv", stdin=data)
    with (tmp_path / "log").open("w+") as log:
        truemap("map", "clean.csv", "-m", "sammon", "-o", "/dev/stdout", stdout=log)
        log.seek(0)
        assert log.read() == clean


def test_ids_cannot_drive_a_terminal(truemap, tmp_path):
    (tmp_path / "rows.csv").write_text("id,a,b\n\x1b[2Jp,1,2\nq,3,5\nr,4,1\n")
    ours, theirs = os.openpty()
    truemap("map", "rows.csv", stdout=theirs)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal:
        while b"\nq," not in shown:
            shown += terminal.read(1000)
    assert b"\\x1b[2Jp," in shown
