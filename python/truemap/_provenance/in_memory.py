"""An AnnData object as `Cells`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from truemap._arrays import Table
from truemap._provenance.cells import is_in_obsm

if TYPE_CHECKING:
    from anndata import AnnData


class CellsInMemory:
    def __init__(self, adata: AnnData) -> None:
        self._adata = adata
        self.uns = adata.uns
        self.widths = {} if adata.X is None else {"X": adata.n_vars}
        self.widths |= {key: (*rows.shape, 1)[1] for key, rows in adata.obsm.items()}
        self.widths |= {f"layers/{key}": adata.n_vars for key in adata.layers if key is not None}
        if adata.raw is not None:
            self.widths["raw/X"] = adata.raw.n_vars

    def array(self, name: str) -> Table:
        adata = self._adata
        if name in ("X", "raw/X"):
            if name not in self.widths:
                return None
            rows = adata.X if name == "X" else adata.raw.X
            return rows[:] if adata.isbacked else rows
        group, _, key = ("obsm", "", name) if is_in_obsm(name) else name.partition("/")
        return getattr(adata, group).get(key)
