"""The formats that the package's command reads beyond the native one's."""

import zipfile

import anndata
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import sparse

from truemap import _command

ROWS = np.random.default_rng(0).normal(size=(30, 4)).astype(np.float32)
FRAME = pd.DataFrame(ROWS, [f"{row:03}" for row in range(30)], list("abcd"))
FRAME["kind"] = pd.Categorical(["u", "v", "=w"] * 10)


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Gives the command's output, or its message where it is to fail."""
    monkeypatch.chdir(tmp_path)

    def run(*args, status=0):
        monkeypatch.setattr("sys.argv", ["truemap", *args])
        returned = _command.main()
        out, err = capfd.readouterr()
        assert returned == status, err
        return err if status else out

    return run


@pytest.fixture
def clean(run):
    FRAME.astype(dict.fromkeys("abcd", float)).to_csv("clean.csv")
    return run("map", "clean.csv")


def test_parquet_tables_and_vectors_give_the_map_of_the_csv(run, clean):
    FRAME.rename_axis("cell").to_parquet("table.parquet")
    FRAME[["kind"]].assign(size=range(30), vector=list(ROWS)).to_parquet("vectors.parquet")
    assert run("map", "table.parquet") == clean
    assert run("map", "vectors.parquet") == clean


def test_parquet_types_decide_what_is_a_label(run):
    FRAME.assign(kind=["1", "2", "3"] * 10).to_parquet("t.parquet")
    assert run("map", "t.parquet").startswith("id,x,y,kind\n")


def test_parquet_faults_are_named(run):
    pd.DataFrame({"v": [[1.0, 2], None, [3, 4], [5, 7]]}).to_parquet("null.parquet")
    pd.DataFrame({"v": [1.0, None, 3, 5]}).to_parquet("blank.parquet")
    pd.DataFrame({"v": [[1.0, 2], [3]], "w": [[1], [2]]}).to_parquet("two.parquet")
    assert "row 2, column 1; give --missing" in run("map", "null.parquet", status=1)
    assert "row 2, column 'v'; give --missing" in run("map", "blank.parquet", status=1)
    assert "one of 'v', 'w'" in run("map", "two.parquet", status=1)
    assert "row 2, column 'v': the vector has 1" in run("map", "two.parquet:v", status=1)


def test_a_sheet_is_read_like_a_csv(run):
    rows = [[row, row * row / 8, row % 7 - 0.5, "uv"[row % 2]] for row in range(30)]
    book = openpyxl.Workbook()
    sheet = book.create_sheet("my data")
    for row in [["Results"], [], ["id", "a", "b", "kind"], *rows]:
        sheet.append(row)
    for cell in sheet["A"]:
        cell.number_format = "000"
    book.save("one.xlsx")
    twin = pd.DataFrame(rows, FRAME.index, ["id", "a", "b", "kind"]).drop(columns="id")
    twin.to_csv("twin.csv")
    assert run("map", "one.xlsx") == run("map", "twin.csv")

    book.active.append(["notes"])
    sheet["B9"] = "oops"
    book.save("two.xlsx")
    assert "one of 'Sheet', 'my data'" in run("map", "two.xlsx", status=1)
    assert "line 9, column 'a': 'oops'" in run("map", "two.xlsx:my data", status=1)


def test_npz_arrays_give_the_map_of_the_npy(run):
    np.save("rows.npy", ROWS)
    np.savez_compressed("both.npz", X=ROWS, y=FRAME["kind"].to_numpy(str))
    sparse.save_npz("sparse.npz", sparse.csc_array(ROWS))
    expected = run("map", "rows.npy")
    assert run("map", "both.npz:X") == expected
    assert run("map", "sparse.npz") == expected
    assert run("map", "both.npz:X", "--metadata", "both.npz:y").splitlines()[1].endswith(",u")
    assert "one of 'X', 'y'" in run("map", "both.npz", status=1)


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, sparse.csc_matrix])
def test_h5ad_gives_the_map_of_the_csv(run, clean, form):
    obs = FRAME[["kind"]].assign(size=pd.array([None, *range(29)], "Int64"))
    with anndata.settings.override(allow_write_nullable_strings=True):
        cells = anndata.AnnData(form(ROWS), obs, obsm={"X_pca": ROWS, "X_umap": ROWS[:, :2]})
        cells.write_h5ad("cells.h5ad")
    assert run("map", "cells.h5ad") == clean
    assert run("map", "cells.h5ad:obsm/X_pca") == clean
    assert run("map", "cells.h5ad", "--label", "size").splitlines()[2].endswith(",0")
    assert '"X_umap"' in run("check", "cells.h5ad:X_pca", "cells.h5ad:X_umap", "--json")
    assert "'X_pca'" in run("map", "cells.h5ad:pca", status=1)
    assert "no column 'Kind'" in run("map", "cells.h5ad", "--label", "Kind", status=1)


def test_damaged_and_oversized_files_get_one_line(run, tmp_path):
    for name, start in {
        "a.xlsx": b"PK\3\4",
        "a.parquet": b"PAR1\x15",
        "a.h5ad": b"\x89HDF",
    }.items():
        (tmp_path / name).write_bytes(start + bytes(99))
        assert "cannot be read as" in run("map", name, status=1)
    np.savez_compressed("bomb.npz", np.zeros(5_000_000))
    assert "limit" in run("map", "bomb.npz", status=1)
    with zipfile.ZipFile("claim.npz", "w") as archive, archive.open("X.npy", "w") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**12, 50)}
        np.lib.format.write_array_header_1_0(file, header)
    assert "memory" in run("map", "claim.npz", status=1)
