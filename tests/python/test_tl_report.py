"""`tl.report` makes the page of an AnnData's maps, in their own space."""

import json

import pandas as pd
import pytest
from scanpy_records import add_graph, add_map, made_up_cells

import truemap


@pytest.fixture
def adata():
    return made_up_cells()


def manifest_of(page):
    return json.loads(page.html.partition('id="manifest">')[2].partition("</script>")[0])


def test_the_page_is_that_of_the_maps_own_space_and_says_so(adata):
    rows = adata.obsm["X_pca"][:, :7]
    add_graph(adata, rows)
    adata.obs.insert(0, "batch", ["a"] * 150 + ["b"] * 150)
    truemap.tl.mend(adata, "umap")
    before = adata.obs.copy()
    page = truemap.tl.report(adata, ["umap", "umap_mended"], groupby="kind", labels="batch")
    said = manifest_of(page)["notes"][0]
    assert "X_umap and X_umap_mended are checked against the first 7 of the 12" in said
    assert page == truemap.report(
        rows,
        {name: adata.obsm[name] for name in ("X_umap", "X_umap_mended")},
        labels=adata.obs[["kind", "batch"]],
        mended_from={"X_umap_mended": "X_umap"},
        ids=adata.obs_names,
        features=adata,
        notes=[said],
    )
    pd.testing.assert_frame_equal(adata.obs, before)


def test_the_page_has_all_of_obs_unless_told(adata):
    add_graph(adata, adata.obsm["X_pca"])
    adata.obs["donor"] = ["Ann", "Bo", "Cy"] * 100
    for options, columns in [({}, ["kind", "donor"]), ({"labels": []}, [])]:
        labels = manifest_of(truemap.tl.report(adata, **options))["labels"]
        assert [column["name"] for column in labels] == columns
    with pytest.raises(ValueError, match="obs has no column 'type'"):
        truemap.tl.report(adata, groupby="type")


def test_a_page_refuses_maps_of_different_spaces(adata):
    add_graph(adata, adata.obsm["X_pca"])
    add_map(adata, "X_own", adata.obsm["X_scvi"], {"params": {"use_rep": "X_scvi"}})
    with pytest.raises(ValueError, match="different spaces"):
        truemap.tl.report(adata, ["umap", "own"])
