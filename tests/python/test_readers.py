"""The formats that the package's command reads beyond the native one's."""

import zipfile

import anndata
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist, squareform

ROWS = np.random.default_rng(0).normal(size=(30, 4)).astype(np.float32)
FRAME = pd.DataFrame(ROWS, [f"{row:03}" for row in range(30)], list("abcd"))
FRAME["kind"] = pd.Categorical(["u", "v", "=w"] * 10)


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
    for kind in (pd.Categorical([1, 2, 3] * 10), pd.Categorical([0.5, 2] * 15), [True, False] * 15):
        FRAME.assign(kind=kind).to_parquet("t.parquet")
        assert run("map", "t.parquet", "--decimal", "comma").startswith("id,x,y,kind\n")


@pytest.mark.parametrize(
    "index",
    [
        FRAME.index,
        pd.RangeIndex(1001, 1031),
        pd.RangeIndex(30, name="cell"),
        pd.Index(np.arange(30) + 2**60 + 1, name="cell"),
    ],
)
def test_parquet_keeps_every_kind_of_index(run, index):
    FRAME.set_axis(index).to_parquet("table.parquet")
    pd.DataFrame({"vector": list(ROWS)}, index).to_parquet("vectors.parquet")
    for name in ("table.parquet", "vectors.parquet"):
        for options in [(), ("--id", "cell")][: 2 if index.name else 1]:
            lines = run("map", name, "-m", "pca", *options).splitlines()[1:]
            assert [line.split(",")[0] for line in lines] == list(map(str, index))


def test_parquet_numbers_beside_vectors_are_noted_and_can_be_chosen(run, clean):
    FRAME.assign(vector=list(ROWS * ROWS), x=ROWS[:, 0], y=ROWS[:, 1]).to_parquet("t.parquet")
    said = run("check", "t.parquet", "t.parquet")
    assert "without the 6 number columns 'a'" in said
    assert "2 coordinates ('x', 'y')" in said
    assert run("map", "t.parquet", "--columns", "a:d") == clean


def test_a_parquet_folder_is_read_in_the_order_of_its_parts(run, clean, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "_SUCCESS").touch()
    for part in range(15):
        FRAME[2 * part : 2 * part + 2].to_parquet(f"parts/part.{part}.parquet")
    assert run("map", "parts") == clean
    FRAME.assign(year=[2020, 2021] * 15).to_parquet("split", partition_cols=["year"])
    assert run("map", "split").startswith("id,x,y,kind,year\n")


def test_parquet_distances_are_matched_by_name(run):
    distances = pd.DataFrame(squareform(pdist(ROWS)), FRAME.index, FRAME.index)
    distances.to_csv("d.csv")
    distances.iloc[:, ::-1].to_parquet("d.parquet")
    assert run("map", "d.parquet", "--distances") == run("map", "d.csv", "--distances")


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
    sheet["D4"] = " u "
    book.save("noted.xlsx")
    assert run("map", "noted.xlsx") == run("map", "twin.csv")

    book.active.append(["version", 2])
    sheet["B9"] = "oops"
    book.save("two.xlsx")
    assert "one of 'Sheet', 'my data'" in run("map", "two.xlsx", status=1)
    assert "line 9, column 'a': 'oops'" in run("map", "two.xlsx:my data", status=1)


def save_sheet(rows, *merged):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save("sheet.xlsx")


def test_only_a_sheets_texts_have_a_decimal_mark(run):
    def with_cell(cell, *options, status=0):
        save_sheet([["a", "b"], [1.125, 2], [3.5, cell], [2.25, 7], [0, 1]])
        return run("map", "sheet.xlsx", "-m", "pca", *options, status=status)

    assert with_cell("4,401", "--decimal", "comma") == with_cell(4.401)
    assert with_cell("4,401", "--decimal", "point") == with_cell(4401)
    assert "may be a fraction or over a thousand" in with_cell("4,401", status=1)


def test_a_merged_cell_stands_for_each_of_its_rows(run):
    rows = [["Title"], ["kind", "a", "b"], ["u", 1, 2], [None, 3, 1], ["v", 5, 9], [None, 7, 7]]
    save_sheet(rows, "A1:C1", "A3:A4", "A5:A6")
    lines = run("map", "sheet.xlsx", "-m", "pca").splitlines()
    assert [line.split(",")[-1] for line in lines] == ["kind", "u", "u", "v", "v"]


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


def test_a_mostly_empty_array_is_within_the_unpacking_limit(run):
    np.savez_compressed("one-hot.npz", np.eye(1000)[np.arange(2200) % 4])
    run("map", "one-hot.npz", "--columns", "1-4", "-m", "pca", "-o", "map.csv")
    assert len(pd.read_csv("map.csv")) == 2200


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
