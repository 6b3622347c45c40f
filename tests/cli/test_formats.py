"""Packed and binary files, as their own libraries write them."""

import bz2
import csv
import gzip
import io
import lzma
import pickle
import sqlite3
import tarfile
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from scipy.io import netcdf_file, savemat

ROWS = b"a,b\n1,2\n2,1\n8,9\n9,7\n"
KINDS = np.array(["B cell", "γδ T", "007", 'a "b",\nc'])


@pytest.fixture
def mapped(truemap, tmp_path):
    """The columns of a map, by their names. The data is `ROWS` unless a file is named."""
    (tmp_path / "rows.csv").write_bytes(ROWS)

    def run(*options, data="rows.csv"):
        lines = csv.reader(io.StringIO(truemap("map", data, "-m", "pca", *options).stdout))
        return {name: cells for name, *cells in zip(*lines, strict=True)}

    return run


@pytest.mark.parametrize(
    "labels", [KINDS, KINDS.astype(">U20"), np.char.encode(KINDS), KINDS[:, np.newaxis]]
)
def test_labels_may_be_texts_in_npy(mapped, tmp_path, labels):
    np.save(tmp_path / "labels.npy", labels)
    assert mapped("--metadata", "labels.npy")["label"] == list(KINDS)


@pytest.mark.parametrize("order", "CF")
def test_texts_in_npy_are_joined_by_their_ids(mapped, tmp_path, order):
    (tmp_path / "named.csv").write_text("id,a,b\np,1,2\nq,2,1\nr,8,9\ns,9,7\n")
    np.save(tmp_path / "labels.npy", np.column_stack([list("srqp"), KINDS]).copy(order))
    assert mapped("--metadata", "labels.npy", data="named.csv")["column_2"] == list(KINDS[::-1])


@pytest.mark.usefixtures("mapped")
def test_texts_in_npy_that_cannot_be_read_say_why(refused, tmp_path):
    np.save(tmp_path / "texts.npy", KINDS)
    np.save(tmp_path / "objects.npy", KINDS.astype(object))
    np.save(tmp_path / "latin.npy", np.array([b"a", b"Z\xfcrich", b"b", b"c"]))
    (tmp_path / "short.npy").write_bytes((tmp_path / "texts.npy").read_bytes()[:-1])
    assert "--metadata" in refused("map", "texts.npy")
    for name, words in {"objects": "astype(str)", "latin": "value 2", "short": "ends"}.items():
        assert words in refused("map", "rows.csv", "--metadata", f"{name}.npy")


@pytest.mark.parametrize("zeros", [1, 512, 10240])
def test_gzip_may_be_padded_with_zeros(mapped, refused, tmp_path, zeros):
    padded = b"".join(gzip.compress(part) + bytes(zeros) for part in (ROWS[:10], ROWS[10:]))
    (tmp_path / "rows.gz").write_bytes(padded)
    assert mapped(data="rows.gz") == mapped()
    (tmp_path / "rows.gz").write_bytes(padded + b"1,2\n")
    assert "damaged" in refused("map", "rows.gz")


def test_a_sparse_table_is_within_the_unpacking_limit(mapped, tmp_path):
    lines = [b"0," * i + b"1" + b",0" * (4999 - i) + b"\n" for i in range(4)]
    text = b"".join(line * 450 for line in lines)
    packed = gzip.compress(text)
    assert len(text) > max(2**24, 500 * len(packed))
    (tmp_path / "sparse.csv.gz").write_bytes(packed)
    assert len(mapped("--columns", "1-4", data="sparse.csv.gz")["x"]) == 1800


def save_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("create table rows (a)")


def save_archive(path):
    with tarfile.open(path, "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("counts/matrix.mtx"))


FRAME = pd.DataFrame({"a": [1.0, 2, 3]})


@pytest.mark.parametrize(
    ("words", "save"),
    [
        ("MATLAB", lambda path: savemat(path, {"X": np.eye(3)})),
        ("MATLAB", lambda path: path.write_bytes(b"MATLAB 7.3 MAT-file".ljust(512) + b"\x89HDF")),
        ("no text file", lambda path: savemat(path, {"X": np.eye(3)}, format="4")),
        ("R data", lambda path: path.write_bytes(gzip.compress(b"RDX3\nX\n\0\0\0\3"))),
        ("pickle", lambda path: path.write_bytes(pickle.dumps(FRAME))),
        ("Feather", FRAME.to_feather),
        ("Stata", lambda path: FRAME.to_stata(path, version=118)),
        ("NetCDF", lambda path: netcdf_file(path, "w").close()),
        ("SQLite", save_database),
        ("tar archive", save_archive),
        ("bzip2", lambda path: path.write_bytes(bz2.compress(ROWS, 1))),
        ("xz", lambda path: path.write_bytes(lzma.compress(ROWS))),
    ],
)
def test_another_programs_file_is_named(refused, tmp_path, words, save):
    save(tmp_path / "data.bin")
    assert words in refused("map", "data.bin")


def test_a_matlab_file_is_named_when_its_variable_is_asked_for(refused, tmp_path):
    savemat(tmp_path / "data.mat", {"X": np.eye(3)})
    assert "MATLAB" in refused("map", "data.mat:X")
