"""Made-up cells, with the records that scanpy writes of its graphs, maps and components."""

import anndata
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.spatial.distance import cdist

CELLS, GENES = 300, 60
FALLING = 0.8 ** np.arange(12)
UMAP = {"params": {"a": 0.58, "b": 1.33}}


def graph_of(rows, metric="euclidean"):
    distances = cdist(rows, rows, metric).astype("f4")
    distances[distances > np.sort(distances)[:, [14]]] = 0
    np.fill_diagonal(distances, 0)
    return sparse.csr_matrix(distances)


def add_graph(adata, rows, key="neighbors", metric="euclidean", **params):
    prefix = "" if key == "neighbors" else f"{key}_"
    adata.obsp[f"{prefix}distances"] = graph_of(rows, metric)
    adata.uns[key] = {
        "connectivities_key": f"{prefix}connectivities",
        "distances_key": f"{prefix}distances",
        "params": {"n_neighbors": 15, "method": "umap", "metric": metric, **params},
    }


def add_map(adata, name, rows, record=None, key=None):
    adata.obsm[name] = rows[:, :2].copy()
    if record is not None:
        adata.uns[key or name] = record


def add_pca(adata, rows, mask, name="X_pca", **params):
    centred = rows[:, mask] - rows[:, mask].mean(axis=0)
    loadings = np.zeros((len(mask), 5))
    loadings[mask] = np.linalg.svd(centred, full_matrices=False)[2][:5].T
    adata.obsm[name] = (centred @ loadings[mask]).astype("f4")
    varm, uns = ("PCs", "pca") if name == "X_pca" else (name, name)
    adata.varm[varm] = loadings
    adata.uns[uns] = {"params": {"zero_center": True, **params}, "variance": np.ones(5)}


def made_up_cells():
    """X, X_pca and X_scvi have nothing to do with each other, so any mix-up shows."""
    rng = np.random.default_rng(0)
    obsm = {
        key: (rng.normal(size=(CELLS, 12)) * FALLING).astype("f4") for key in ("X_pca", "X_scvi")
    }
    obs = pd.DataFrame({"kind": pd.Categorical([3, 5] * 150)}, [f"c{i}" for i in range(CELLS)])
    cells = anndata.AnnData(rng.normal(size=(CELLS, GENES)).astype("f4"), obs, obsm=obsm)
    cells.var["highly_variable"] = np.arange(GENES) % 6 == 1
    add_map(cells, "X_umap", obsm["X_pca"], UMAP, "umap")
    return cells
