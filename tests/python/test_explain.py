import pickle

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import roc_auc_score

import truemap

pytestmark = pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")

KINDS = np.repeat(["few", "some", "most"], [20, 30, 70])


@pytest.fixture(scope="module")
def labelled(X, Y):
    return truemap.check(X, Y, labels=KINDS)


@pytest.fixture(scope="module")
def counts():
    """With ties, zeros, negative values, a constant column and one that marks a group."""
    values = np.random.default_rng(0).poisson(0.4, (120, 40)) * np.resize([1.0, -1, 0.5], 40)
    values[:, 5] = 0
    values[:, 7] = KINDS == "few"
    return values


@pytest.mark.parametrize("form", [np.asarray, np.float32, sparse.csr_array, sparse.csc_matrix])
@pytest.mark.parametrize(("inside", "against"), [("few", None), ("most", None), ("some", "few")])
def test_areas_and_means_are_scikit_learns(labelled, counts, form, inside, against):
    found = pd.DataFrame(labelled.explain(inside, against, features=form(counts)))
    first = inside == KINDS
    second = ~first if against is None else against == KINDS
    for row in found.itertuples():
        values = counts[:, row.feature]
        assert row.auc == pytest.approx(
            roc_auc_score(first[first | second], values[first | second])
        )
        assert row.mean_inside == pytest.approx(values[first].mean())
        assert row.mean_outside == pytest.approx(values[second].mean())
    assert sorted(found["feature"]) == list(range(40))
    assert (found["auc"] - 0.5).abs().is_monotonic_decreasing


def test_rows_in_any_form_are_the_same_rows(X, Y):
    frame = pd.DataFrame(X, columns=list("abcde"), index=[f"c{row}" for row in range(120)])
    found = truemap.check(frame, Y, labels=KINDS)
    mask = pd.Series(KINDS == "few", frame.index)
    forms = [
        "few",
        range(20),
        mask.to_numpy(),
        mask.iloc[::-1],
        list(frame.index[:20]),
        [0, *range(20)],
    ]
    for form in forms:
        pd.testing.assert_frame_equal(
            pd.DataFrame(found.explain(form)), pd.DataFrame(found.explain("few"))
        )
    assert set(found.explain("few")["feature"]) == set("abcde")


def test_a_missing_value_counts_for_neither_side(labelled):
    values = np.where(np.arange(120) % 3 == 0, np.nan, np.arange(120.0) % 25)
    known = ~np.isnan(values)
    found = labelled.explain("few", features=np.column_stack([np.full(120, np.nan), values]))
    assert found["auc"][0] == pytest.approx(roc_auc_score(KINDS[known] == "few", values[known]))
    assert list(found["feature"]) == [1, 0]
    assert np.isnan(found["auc"][1])


def test_texts_are_explained_by_their_words(X, Y):
    texts = [
        f"{'“Größe”, FONTS' if kind == 'few' else 'games'}: a tool—no.{row}"
        for row, kind in enumerate(KINDS)
    ]
    found = truemap.check(X, Y, labels=KINDS, features=texts)
    words = pd.DataFrame(found.explain("few")).set_index("feature")["auc"]
    assert dict(words.head(3)) == {"größe": 1, "fonts": 1, "games": 0}
    assert words["tool"] == 0.5
    assert "a" not in words
    assert list(found.groups["features"])[-1] == "größe, fonts"


def test_anndata_is_explained_by_its_genes_and_keeps_its_findings(X, Y, counts, tmp_path):
    cells = anndata.AnnData(sparse.csr_matrix(counts), obsm={"X_pca": X.copy(), "X_umap": Y.copy()})
    cells.var_names = [f"gene{column}" for column in range(40)]
    cells.obs["kind"] = KINDS
    options = {"use_rep": "X_pca", "groupby": "kind"}
    found = truemap.tl.diagnose(cells, **options)
    assert found.explain("few")["feature"][0] == "gene7"

    truemap.tl.check(cells, **options)
    truemap.tl.check(cells, use_rep="X_pca", key_added="plain")
    cells.write_h5ad(tmp_path / "cells.h5ad")
    saved = anndata.read_h5ad(tmp_path / "cells.h5ad")
    stored = saved.uns["umap_findings"]
    assert list(stored["findings"]["text"]) == [finding.text for finding in found.findings]
    assert stored["groups"].set_index("name").loc["few", "features"] == "gene7"
    assert list(saved.obs["umap_island"].cat.codes) == list(found.island_of)
    assert list(saved.obs["umap_cluster"].cat.codes) == list(found.cluster_of)
    assert "plain_island" not in saved.obs
    assert saved.uns["plain_findings"]["clusters"] == stored["clusters"]


def test_an_anndata_is_joined_by_its_names_and_left_out_of_a_pickle(X, Y, counts):
    cells = anndata.AnnData(np.tile(counts, 100))
    frame = pd.DataFrame(X, cells.obs_names).iloc[::-1]
    found = truemap.check(frame, Y, labels=KINDS[::-1], features=cells)
    strongest = pd.DataFrame(found.explain("few")).iloc[0]
    assert (strongest["feature"], strongest["auc"]) == ("7", 1)
    assert len(pickle.dumps(found)) < cells.X.nbytes / 10


def test_a_name_is_looked_for_among_the_groups_first(X, Y):
    found = truemap.check(X, Y, labels={"age": np.arange(120), "kind": np.repeat([1, 2], 60)})
    assert list(found.explain("1")["auc"]) == list(found.explain(range(60))["auc"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"rows": []}, "no rows to explain"),
        ({"rows": range(120)}, "no other rows"),
        ({"rows": [120]}, "no point 120"),
        ({"rows": "few", "against": [0, 50]}, "overlap"),
        ({"rows": (KINDS == "few").astype(int)}, "True and False"),
        ({"rows": "many"}, "no label"),
        ({"rows": [True, False]}, "the mask has 2 rows"),
        ({"rows": "few", "features": np.ones((7, 2))}, "7 rows"),
    ],
)
def test_bad_input_is_named(labelled, arguments, words):
    with pytest.raises(ValueError, match=words):
        labelled.explain(**arguments)
