"""A map of an AnnData is checked against what it was made from, by `tl` and the command alike.

Each map is the first two columns of its space.
"""

import gzip
import json
import warnings
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
from scanpy_records import (
    CELLS,
    GENES,
    UMAP,
    add_graph,
    add_map,
    add_pca,
    graph_of,
    made_up_cells,
)
from scipy import sparse
from scipy.spatial.distance import cdist

import truemap

UNMATCHED = "Nothing in obsm or X gives the distances in obsp/distances"


@pytest.fixture
def adata():
    return made_up_cells()


@pytest.fixture
def command(run):
    """Checks maps of cells.h5ad, and gives the JSON or else the message."""

    def check(adata, *args, data="cells.h5ad", status=0):
        if adata is not None:
            adata.write_h5ad("cells.h5ad")
        args = [data.partition(":")[0] + arg if arg[0] == ":" else arg for arg in args]
        told = run("check", data, *args, "--json", status=status)
        return told if status else json.loads(told)

    return check


def diagnose(adata, basis, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        found = truemap.tl.diagnose(adata, basis, **options)
    return found, [str(w.message) for w in caught if w.category is truemap.TruemapWarning]


def trustworthiness(rows, embedding, **options):
    with warnings.catch_warnings(action="ignore"):
        return truemap.check(rows, embedding, **options).trustworthiness


@pytest.fixture
def expect(command):
    """Asserts that both front ends take `rows`, say `said`, and give just the `warned` warnings."""

    def check(adata, basis, rows, said, warned=(), **options):
        expected = trustworthiness(rows, adata.obsm[basis], **options)
        found, told = diagnose(adata, basis)
        printed = command(adata, f":{basis}")
        assert found.trustworthiness == printed["maps"][0]["trustworthiness"] == expected
        assert said in found.space
        assert printed["notes"][0] == found.space
        for notes in (told, printed["notes"][1:]):
            assert len(notes) == len(warned), notes
            assert all(part in note for part, note in zip(warned, notes, strict=True)), notes

    return check


@pytest.mark.parametrize("count", [2, 7, 11])
def test_the_graph_tells_how_many_components_were_taken(adata, expect, count):
    rows = adata.obsm["X_pca"][:, :count]
    add_graph(adata, rows)
    expect(adata, "X_umap", rows, f"the first {count} of the 12 columns of X_pca")


@pytest.mark.parametrize("metric", ["cosine", "correlation", "cityblock"])
def test_a_graph_without_a_record_tells_its_rows_and_metric(adata, expect, metric):
    rows = adata.obsm["X_scvi"][:, :6]
    adata.obsp["distances"] = graph_of(rows, metric)
    add_map(adata, "X_umap", rows)
    expect(adata, "X_umap", rows, "6 of the 12 columns of X_scvi", metric=metric)


@pytest.mark.parametrize(
    ("recorded", "metric", "stored"),
    [("sqeuclidean", "euclidean", np.square), ("angular", "cosine", lambda d: np.sqrt(2 * d))],
)
def test_the_lengths_of_other_searches_are_known(adata, expect, recorded, metric, stored):
    add_graph(adata, adata.obsm["X_pca"], metric=metric)
    adata.obsp["distances"].data[:] = stored(adata.obsp["distances"].data)
    adata.uns["neighbors"]["params"]["metric"] = recorded
    expect(adata, "X_umap", adata.obsm["X_pca"], f"by the {metric} metric", metric=metric)


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, sparse.csc_matrix])
def test_a_graph_of_few_genes_was_made_from_x_whatever_n_pcs_says(adata, expect, form):
    adata = adata[:, :8].copy()
    rows, adata.X = adata.X, form(adata.X)
    add_graph(adata, rows, n_pcs=5)
    add_map(adata, "X_umap", rows)
    expect(adata, "X_umap", rows, "all 8 columns of X,")


def test_a_dense_graph_and_one_of_a_subset_still_match(adata, expect):
    rows = adata.obsm["X_pca"][:, :5]
    add_graph(adata, rows)
    expect(adata[::8].copy(), "X_umap", rows[::8], "the first 5 of")
    adata.obsp["distances"] = cdist(rows, rows)
    expect(adata, "X_umap", rows, "the first 5 of")


def test_the_graph_overrules_its_record(adata, expect):
    rows = adata.obsm["X_pca"][:, :5]
    add_graph(adata, rows, n_pcs=9)
    expect(adata, "X_umap", rows, "the first 5 of", ["records the first 9 of"])
    add_graph(adata, rows, use_rep="X_renamed_since")
    expect(adata, "X_umap", rows, "the first 5 of", ["records X_renamed_since"])


def test_a_graph_that_nothing_gives_is_warned_of(adata, expect):
    add_graph(adata, adata.obsm["X_pca"][:, :5], n_pcs=5)
    adata.obsm["X_pca"] = adata.obsm["X_pca"] + adata.obsm["X_scvi"] / 50
    adata.obsm["words"] = pd.DataFrame({"a": ["u"] * CELLS}, adata.obs_names)
    adata.obsm["images"] = np.ones((CELLS, 2, 2))
    expect(adata, "X_umap", adata.obsm["X_pca"][:, :5], "uns['neighbors'] records", [UNMATCHED])


@pytest.mark.parametrize(
    ("name", "record", "key"),
    [
        ("X_umap", UMAP, "umap"),
        ("scvi_map", UMAP, None),
        ("X_umap_kept", None, None),
        ("X_diffmap", np.ones(2), "diffmap_evals"),
        ("walk", {"evals": np.ones(2)}, None),
        ("X_draw_graph_fa", {"params": {"layout": "fa"}}, "draw_graph"),
        ("graph_fr", {"params": {"layout": "fr"}}, None),
    ],
)
def test_of_several_graphs_a_map_has_the_one_it_follows(adata, expect, name, record, key):
    add_graph(adata, adata.obsm["X_pca"])
    add_graph(adata, adata.obsm["X_scvi"], "scvi", use_rep="X_scvi")
    for part in ("X_scvi", "X_pca"):
        add_map(adata, name, adata.obsm[part], record, key)
        expect(adata, name, adata.obsm[part], f"all 12 columns of {part}")


def test_graphs_that_a_map_follows_alike_are_warned_of(adata):
    rows = adata.obsm["X_pca"]
    add_graph(adata, rows)
    add_graph(adata, rows[:, :10], "fewer", n_pcs=10)
    assert "may as well come from the graph of" in diagnose(adata, "umap")[1][0]
    for options in ({"neighbors_key": "fewer"}, {"n_pcs": 10}):
        found, told = diagnose(adata, "umap", **options)
        assert (found.trustworthiness, told) == (trustworthiness(rows[:, :10], rows[:, :2]), [])
    add_graph(adata, rows, "neighbors_all")
    add_map(adata, "umap_all", rows)
    assert "the first 10 of" in diagnose(adata, "umap")[0].space
    assert "all 12" in diagnose(adata, "umap_all")[0].space
    del adata.uns["neighbors_all"]
    with pytest.raises(ValueError, match=r"no neighbour graph 'x'; it has \['neighbors', 'fewer'"):
        truemap.tl.check(adata, neighbors_key="x")


def test_the_graph_of_a_diffusion_map_must_win_clearly(adata, expect):
    rows = adata.obsm["X_pca"]
    add_graph(adata, rows)
    adata.obsm["X_diffmap"] = rows[:, :9]
    add_graph(adata, rows[:, :9], "smooth", use_rep="X_diffmap")
    expect(adata, "X_umap", rows, "all 12 columns of X_pca")
    adata.obsm["X_diffmap"] = rows[:, :2]
    add_graph(adata, rows[:, :2], "smooth", use_rep="X_diffmap")
    expect(adata, "X_umap", rows[:, :2], "all 2 columns of X_diffmap")


def test_a_later_graph_is_warned_of(adata, expect):
    add_graph(adata, adata.obsm["X_scvi"], use_rep="X_scvi")
    expect(adata, "X_umap", adata.obsm["X_scvi"], "X_scvi", ["does not follow the graph"])

    corrected = adata.obsm["X_harmony"] = adata.obsm["X_pca"] + adata.obsm["X_scvi"] / 2
    adata.obsm["X_umap_before"] = adata.obsm["X_umap"]
    add_graph(adata, corrected, use_rep="X_harmony")
    add_map(adata, "X_umap", corrected)
    expect(adata, "X_umap", corrected, "X_harmony")
    expect(adata, "X_umap_before", corrected, "X_harmony", ["much less than X_umap does"])


@pytest.mark.parametrize("name", ["X_diffmap", "X_diffmap_kept"])
def test_a_diffusion_map_is_not_checked_against_itself(adata, expect, name):
    for key in {"X_diffmap", name}:
        add_map(adata, key, adata.obsm["X_pca"])
    add_graph(adata, adata.obsm["X_diffmap"], use_rep="X_diffmap")
    expect(adata, name, adata.obsm["X_pca"], "of X_pca", ["has replaced the one that"])


@pytest.mark.parametrize(("name", "key"), [("X_tsne", "tsne"), ("X_tsne_scvi", None), ("t", None)])
def test_a_tsne_has_its_own_record(adata, expect, name, key):
    rows = adata.obsm["X_scvi"]
    add_graph(adata, adata.obsm["X_pca"][:, :4], n_pcs=4)
    record = {"params": {"perplexity": 30, "metric": "cosine", "use_rep": "X_scvi"}}
    add_map(adata, name, rows, record, key)
    expect(adata, name, rows, f"as uns['{key or name}'] records", metric="cosine")


def test_a_tsne_does_not_record_its_components(adata, expect, command):
    rows = adata.obsm["X_pca"]
    add_graph(adata, rows[:, :4], n_pcs=4)
    add_map(adata, "X_tsne", rows, {"params": {"perplexity": 30, "metric": "euclidean"}}, "tsne")
    expect(adata, "X_tsne", rows, "all 12", ["the neighbour graph took 4"])
    assert diagnose(adata, "tsne", n_pcs=6)[1] == []
    notes = command(adata, ":X_tsne", ":X_umap")["notes"]
    assert notes[0].startswith("X_tsne and X_umap are checked against the first 4 of")


def test_a_record_may_name_a_layer(adata, expect):
    adata.layers["scaled"] = rows = adata.X * 0.8 ** np.arange(GENES, dtype="f4")
    add_graph(adata, rows, layer="scaled")
    add_map(adata, "X_umap", rows)
    assert diagnose(adata, "umap")[0].trustworthiness == trustworthiness(rows, rows[:, :2])
    assert "layers/scaled" in diagnose(adata, "umap")[0].space


@pytest.mark.parametrize("with_loadings", [True, False])
@pytest.mark.parametrize(
    "params",
    [
        {"use_highly_variable": True},
        {"mask_var": "highly_variable"},
        {"mask_var": np.arange(GENES) % 6 == 1},
        {"mask_var": "highly_variable", "layer": "logged"},
    ],
)
def test_components_come_from_the_genes_that_were_taken(adata, expect, params, with_loadings):
    mask = adata.var["highly_variable"].to_numpy()
    adata.layers["logged"] = np.log1p(np.abs(adata.X))
    rows = adata.layers["logged"] if "layer" in params else adata.X
    add_pca(adata, rows, mask, **params)
    if not with_loadings:
        del adata.varm["PCs"]
    expect(adata, "X_pca", rows[:, mask], "10 of the 60 columns of")


def test_the_loadings_overrule_what_was_changed_since(adata, expect):
    rows, mask = adata.X, np.arange(GENES) > 40
    add_pca(adata, rows, mask, "mine", mask_var="highly_variable")
    expect(adata, "mine", rows[:, mask], "19 of the 60 columns of X,")
    adata.X = np.exp(rows)
    expect(adata, "mine", adata.X[:, mask], "of X,", ["neither from X nor from a layer"])
    adata.layers["before"] = rows
    expect(adata, "mine", rows[:, mask], "of layers/before")


def test_components_may_come_from_obsm(adata, expect):
    rows = adata.obsm["X_scvi"]
    record = {"params": {"zero_center": True, "obsm": "X_scvi"}, "components": np.eye(12, 2)}
    add_map(adata, "reduced", rows, record)
    expect(adata, "reduced", rows, "all 12 columns of X_scvi")


def test_a_map_of_truemap_keeps_its_options(adata, expect):
    model = truemap.Sammon(metric="manhattan", standardize=True)
    truemap.tl.embed(adata, model, use_rep="scvi", n_pcs=4)
    rows, options = adata.obsm["X_scvi"][:, :4], {"metric": "manhattan", "standardize": True}
    expect(adata, "X_truemap", rows, "X_scvi, standardised", **options)


def test_a_map_without_a_record_gets_scanpys_default(adata, expect):
    add_map(adata, "X_mine", adata.obsm["X_scvi"])
    expect(adata, "X_mine", adata.obsm["X_pca"], "scanpy's default", ["Nothing records what"])
    assert diagnose(adata, "mine", use_rep="X_scvi")[1] == []


@pytest.mark.parametrize(
    ("options", "args", "part", "count", "metric", "warns"),
    [
        ({"use_rep": "X_pca"}, [], "X_pca", 12, "euclidean", True),
        ({"use_rep": "pca", "n_pcs": 5}, ["--columns", "1-5"], "X_pca", 5, "euclidean", False),
        ({"n_pcs": 6}, ["--ignore", "7-12"], "X_pca", 6, "euclidean", True),
        ({"use_rep": "X"}, [], "X", GENES, "euclidean", True),
        ({"use_rep": "copy"}, [], "copy", 5, "euclidean", False),
        ({"metric": "cosine"}, ["--metric", "cosine"], None, 5, "cosine", True),
    ],
)
def test_a_choice_is_obeyed_and_warned_of_if_the_graph_disagrees(
    adata, command, options, args, part, count, metric, warns
):
    adata.obsm["copy"] = adata.obsm["X_pca"][:, :5]
    add_graph(adata, adata.obsm["copy"])
    rows = (adata.X if part == "X" else adata.obsm[part or "X_pca"])[:, :count]
    found, told = diagnose(adata, "umap", **options)
    printed = command(adata, ":X_umap", *args, data=f"cells.h5ad:{part}" if part else "cells.h5ad")
    expected = trustworthiness(rows, adata.obsm["X_umap"], metric=metric)
    assert found.trustworthiness == printed["maps"][0]["trustworthiness"] == expected
    assert printed["notes"] == [found.space, *told]
    assert ["made from the first 5 of the 12" in note for note in told] == [True] * warns


def test_the_default_metric_can_be_asked_for_and_options_on_genes_choose_x(adata, command):
    rows, embedding = adata.obsm["X_pca"], adata.obsm["X_umap"]
    add_graph(adata, rows, metric="cosine")
    for args, expected in {
        ("--metric", "euclidean"): trustworthiness(rows, embedding),
        ("--pca", "5"): trustworthiness(adata.X, embedding, pca=5, metric="cosine"),
    }.items():
        printed = command(adata, ":X_umap", *args)
        assert printed["maps"][0]["trustworthiness"] == expected
        assert any("as asked" in note for note in printed["notes"])


def test_what_cannot_be_followed_is_refused_by_its_cause(adata, command):
    add_graph(adata, adata.obsm["X_pca"], metric="chebyshev")
    with pytest.raises(ValueError, match=r"chebyshev metric.*truemap lacks that metric"):
        truemap.tl.check(adata)
    assert "truemap lacks that metric" in command(adata, ":X_umap", status=1)
    assert command(adata, ":X_umap", "--metric", "manhattan")["n"] == CELLS

    add_graph(adata, adata.obsm.pop("X_scvi"), use_rep="X_scvi")
    with pytest.raises(ValueError, match=r"X_scvi.*no longer holds that"):
        truemap.tl.check(adata)
    assert "no longer holds that; choose a space with FILE" in command(adata, ":X_umap", status=1)
    assert UNMATCHED in command(adata, ":X_umap", data="cells.h5ad:X_pca")["notes"][1]
    assert "it has no array 'umap'" in command(adata, ":umap", status=1)


def test_maps_of_different_spaces_need_a_choice(adata, command):
    add_graph(adata, adata.obsm["X_pca"])
    add_map(adata, "t", adata.obsm["X_scvi"], {"params": {"perplexity": 30, "use_rep": "X_scvi"}})
    message = command(adata, ":X_umap", ":t", status=1)
    assert "X_umap from all 12 columns of X_pca" in message
    assert "t from all 12 columns of X_scvi" in message
    notes = command(adata, ":X_umap", ":t", data="cells.h5ad:X_pca")["notes"]
    assert [note.startswith("t was made from") for note in notes] == [False, True]


def test_a_map_from_another_file_has_no_say(adata, command):
    add_graph(adata, adata.obsm["X_pca"])
    np.save("mine.npy", adata.obsm["X_umap"])
    assert "cells.h5ad:X: 300 rows" in command(adata, "mine.npy")["read"]
    both = command(adata, "mine.npy", ":X_umap")
    assert both["maps"][0]["trustworthiness"] == both["maps"][1]["trustworthiness"]
    assert "The maps from other files are checked against the same." in both["notes"]


def test_the_result_says_what_was_used(adata):
    add_graph(adata, adata.obsm["X_pca"][:, :5])
    truemap.tl.check(adata)
    stored, found = adata.uns["umap_check"], truemap.tl.diagnose(adata)
    space = {"use_rep": "X_pca", "n_pcs": 5, "metric": "euclidean"}
    assert stored["params"] == {
        "basis": "umap",
        "k": 12,
        "standardize": False,
        "geodesic": False,
        **space,
    }
    assert stored["space"] == found.space == found.to_dict()["space"]
    assert str(found).startswith("X_umap is checked against the first 5 of")


@pytest.mark.parametrize("part", ["X", "X_pca"])
def test_a_diagnosis_knows_the_cells_by_name(adata, part):
    adata.X = sparse.csr_matrix(adata.X)
    found, _ = diagnose(adata, "umap", use_rep=part)
    assert list(found.to_frame().index) == list(adata.obs_names)
    assert found.neighborhood("c17").point == 17
    assert found.to_dict()["worst_points"][0] == f"c{found.worst()[0]}"
    reordered = adata.obs.iloc[::-1]
    by_name, _ = diagnose(adata, "umap", use_rep=part, labels=reordered["kind"])
    in_order, _ = diagnose(adata, "umap", use_rep=part, groupby="kind")
    np.testing.assert_equal(by_name.groups, in_order.groups)


def test_a_packed_file_and_an_old_one_are_followed(adata, command):
    add_graph(adata, adata.obsm["X_pca"][:, :5])
    adata.var_names = [f"gene{i}" for i in range(GENES)]
    plain = command(adata, ":X_umap")
    Path("cells.h5ad.gz").write_bytes(gzip.compress(Path("cells.h5ad").read_bytes()))
    packed = json.dumps(command(None, ":X_umap", data="cells.h5ad.gz"))
    assert json.loads(packed.replace(".h5ad.gz", ".h5ad")) == plain
    with h5py.File("cells.h5ad", "r+") as file:
        file.move("obsp/distances", "uns/neighbors/distances")
        del file["uns/neighbors/distances_key"], file["uns/umap"]
    assert command(None, ":X_umap")["maps"] == plain["maps"]


def test_mending_and_its_record_follow_the_graph(adata, expect):
    rows = adata.obsm["X_pca"][:, :7]
    add_graph(adata, rows, metric="cosine")
    source = adata.obsm["X_umap"].copy()
    assert truemap.tl.mend(adata, tradeoff=0.2) is None
    expected = truemap.mend(rows, source, metric="cosine", tradeoff=0.2)
    np.testing.assert_array_equal(adata.obsm["X_umap_mended"], expected)
    np.testing.assert_array_equal(adata.obsm["X_umap"], source)
    assert adata.uns["umap_mended"]["params"]["tradeoff"] == 0.2
    assert "umap_mended_continuity" in adata.obs
    expect(adata, "X_umap_mended", rows, "the first 7 of the 12", metric="cosine")


def test_a_mended_pca_keeps_the_genes_of_its_source(adata, expect):
    mask = adata.var["highly_variable"].to_numpy()
    add_pca(adata, adata.X, mask, mask_var="highly_variable")
    adata.obsm["X_pca"] = adata.obsm["X_pca"][:, :2]
    adata.varm["PCs"] = adata.varm["PCs"][:, :2]
    mended = truemap.tl.mend(adata, "pca", key_added="better", copy=True)
    assert "X_better" not in adata.obsm
    assert "better" not in adata.uns
    expect(mended, "X_better", adata.X[:, mask], "10 of the 60 columns of X")
