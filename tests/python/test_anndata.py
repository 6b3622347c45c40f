import anndata
import numpy as np
import pytest
from scipy import sparse

import truemap

pytestmark = pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")


@pytest.fixture
def adata(X, Y):
    counts = sparse.random_array((len(X), 60), density=0.2, format="csr", dtype="f4", rng=0)
    return anndata.AnnData(counts, obsm={"X_pca": X.copy(), "X_umap": Y.copy()})


def test_scores_go_to_obs_and_uns(adata, found):
    assert truemap.tl.check(adata) is None
    scores = [name for name in found.points if name not in ("x", "y")]
    assert list(adata.obs) == [f"umap_{name}" for name in scores]
    for name in scores:
        np.testing.assert_array_equal(adata.obs[f"umap_{name}"], found.points[name])
    assert adata.uns["umap_check"]["continuity"] == found.continuity
    assert adata.uns["umap_check"]["params"]["use_rep"] == "X_pca"


def test_a_copy_leaves_the_original_alone(adata):
    copy = truemap.tl.check(adata, "X_umap", key_added="mine", k=5, copy=True)
    assert copy.uns["mine_check"]["params"]["k"] == 5
    assert "mine_continuity" in copy.obs
    assert "X_truemap" in truemap.tl.embed(adata, copy=True).obsm
    assert (list(adata.obs), list(adata.uns), list(adata.obsm)) == ([], [], ["X_pca", "X_umap"])


@pytest.mark.parametrize("stored", [lambda value: value, lambda value: np.array([value])])
def test_a_umap_is_checked_against_what_its_graph_was_made_from(adata, X, Y, stored, assert_same):
    adata.uns["neighbors"] = {"params": {"n_pcs": stored(3), "metric": stored("cosine")}}
    assert_same(truemap.tl.diagnose(adata), truemap.check(X[:, :3], Y, metric="cosine"))
    overridden = truemap.tl.diagnose(adata, use_rep="X", metric="manhattan")
    assert_same(overridden, truemap.check(adata.X, Y, metric="manhattan"))


def test_a_pca_is_checked_against_x_and_not_itself(adata, X, assert_same):
    assert_same(truemap.tl.diagnose(adata, "pca"), truemap.check(adata.X, X))


def test_a_map_is_made_checked_and_saved_with_its_space(adata, X, tmp_path):
    model = truemap.Sammon(metric="manhattan", standardize=True)
    truemap.tl.embed(adata, model, n_pcs=4, key_added="sammon")
    assert not hasattr(model, "embedding_")
    adata.write_h5ad(tmp_path / "cells.h5ad")
    saved = anndata.read_h5ad(tmp_path / "cells.h5ad")

    np.testing.assert_array_equal(saved.obsm["X_sammon"], model.fit_transform(X[:, :4]))
    expected = truemap.check(X[:, :4], model.embedding_, metric="manhattan", standardize=True)
    np.testing.assert_array_equal(saved.obs["sammon_pressure"], expected.points["pressure"])
    assert truemap.tl.diagnose(saved, "sammon").tear_stress == expected.tear_stress


def test_a_backed_file_is_read(adata, Y, tmp_path, assert_same):
    adata.write_h5ad(tmp_path / "cells.h5ad")
    backed = anndata.read_h5ad(tmp_path / "cells.h5ad", backed="r")
    assert_same(truemap.tl.diagnose(backed, use_rep="X"), truemap.check(adata.X, Y))


def test_mistakes_are_named(adata, Y):
    with pytest.raises(ValueError, match=r"'X_tsne'; it has \['X_pca', 'X_umap'\]"):
        truemap.tl.check(adata, "tsne")
    with pytest.raises(ValueError, match="n_pcs is 9, but X_pca has 5"):
        truemap.tl.check(adata, n_pcs=9)
    with pytest.raises(TypeError, match=r"truemap\.tl"):
        truemap.check(adata, Y)
