"""What the command takes from an h5ad file's obs, and from a packed file."""

import gzip
import io
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import pytest

ROWS = np.random.default_rng(0).normal(size=(30, 4)).astype(np.float32)
BARCODES = [f"AAC{row}-1" for row in range(30)]


def write(obs, **members):
    with anndata.settings.override(allow_write_nullable_strings=True):
        anndata.AnnData(ROWS, obs, **members).write_h5ad("cells.h5ad")


def table(text):
    return pd.read_csv(io.StringIO(text), index_col=0, dtype=str, keep_default_na=False)


@pytest.mark.parametrize("name", [None, "barcode"])
def test_an_obs_without_columns_keeps_its_barcodes(run, name):
    write(pd.DataFrame(index=pd.Index(BARCODES, name=name)))
    kinds = pd.Series([f"kind {row % 7}" for row in range(30)], BARCODES, name="kind")
    kinds.sample(frac=1, random_state=0).to_csv("meta.csv")
    by_name = ["--id", name] if name else []
    made = table(run("map", "cells.h5ad", "-m", "pca", "--metadata", "meta.csv", *by_name))
    assert list(made["kind"].items()) == list(kinds.items())


@pytest.mark.parametrize("source", ["cells.h5ad", "cells.h5ad:obs"])
def test_categories_are_labels_even_where_numbers_name_them(run, source):
    labels = {
        "leiden": pd.Categorical([1, 2, 10] * 10),
        "dose": pd.Categorical([0.5, 1.5, None] * 10),
        "doublet": pd.array([True, False, None] * 10, "boolean"),
    }
    write(pd.DataFrame({**labels, "a": ROWS[:, 0], "b": ROWS[:, 1]}, BARCODES))
    made = table(run("map", source, "-m", "pca"))
    assert made.iloc[:3, 2:].to_dict("list") == {
        "leiden": ["1", "2", "10"],
        "dose": ["0.5", "1.5", ""],
        "doublet": ["True", "False", ""],
    }


def test_long_whole_numbers_keep_their_digits(run):
    write(pd.DataFrame({"spot": 2**60 + np.arange(30)}, BARCODES))
    made = table(run("map", "cells.h5ad", "-m", "pca", "--label", "spot"))
    assert list(made["spot"]) == [str(2**60 + row) for row in range(30)]


def test_columns_of_obs_can_be_the_data_of_a_check(run):
    write(pd.DataFrame(ROWS[:, :2], BARCODES, ["a", "b"]), obsm={"X_umap": ROWS[:, :2]})
    told = run("check", "cells.h5ad", "cells.h5ad:X_umap", "--columns", "a,b", "--json")
    assert '"trustworthiness": 1.0' in told


def test_raw_has_the_names_of_its_own_genes(run):
    cells = anndata.AnnData(ROWS, var=pd.DataFrame(index=list("abcd")))
    cells.raw = cells
    cells[:, ["a", "b"]].copy().write_h5ad("cells.h5ad")
    cells[:, ["c", "d"]].copy().write_h5ad("other.h5ad")
    chosen = run("map", "cells.h5ad:raw/X", "-m", "pca", "--columns", "c,d")
    assert chosen == run("map", "other.h5ad", "-m", "pca")


def test_a_packed_file_is_read_as_the_plain_one(run):
    write(pd.DataFrame({"kind": pd.Categorical(["u", "v"] * 15)}, BARCODES))
    packed = gzip.compress(Path("cells.h5ad").read_bytes())
    Path("cells.h5ad.gz").write_bytes(packed)
    Path("short.h5ad.gz").write_bytes(packed[:-100])
    assert run("map", "cells.h5ad.gz", "-m", "pca") == run("map", "cells.h5ad", "-m", "pca")
    assert "ended before" in run("map", "short.h5ad.gz", status=1)
