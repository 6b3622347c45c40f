"""The space behind principal components."""

import numpy as np

from truemap import _core
from truemap._arrays import Floats, as_map
from truemap._provenance.cells import Cells, numbers_of
from truemap._provenance.records import Noted, record_of
from truemap._provenance.space import Columns, Origin, Space


def origin_of_components(cells: Cells, name: str) -> Origin:
    """The loadings have the last word, as genes may have been chosen anew, or X replaced."""
    noted = record_of(cells, name)
    layer = noted.get("layer")
    part = noted.get("obsm") or (f"layers/{layer}" if layer else "X")
    reason = f"as {noted} records" if noted.params else "as is scanpy's default"
    if (loadings := _loadings(cells, name, noted)) is None:
        return Origin(Space.of(cells, part, _masked(cells, noted), {}), reason)

    is_whole = noted.params and _mask_of(noted) is None
    columns = None if is_whole else tuple(np.flatnonzero(loadings.any(axis=1)).tolist()) or None
    scores = as_map(cells.array(name))
    layers = [each for each in cells.widths if each.startswith("layers/")]
    for each in dict.fromkeys([part, "X", *layers]):
        rows = numbers_of(cells, each)
        if rows is not None and _core.is_projection(scores, rows, loadings):
            return Origin(Space.of(cells, each, columns, {}), "as its loadings show")
    fault = (
        f"The loadings of {name} give it neither from X nor from a layer. What it was made from "
        "has been changed or removed, so the scores may be too low."
    )
    return Origin(Space.of(cells, part, columns, {}), reason, faults=[fault])


def _loadings(cells: Cells, name: str, noted: Noted) -> Floats | None:
    """A gene that was left out has 0, or NaN in older files."""
    found = noted.entry.get("components")
    if found is None:
        found = cells.array("varm/PCs" if name == "X_pca" else f"varm/{name}")
    return None if found is None else np.nan_to_num(as_map(found))


def _mask_of(noted: Noted) -> object:
    mask = noted.get("mask_var")
    return "highly_variable" if mask is None and noted.get("use_highly_variable") else mask


def _masked(cells: Cells, noted: Noted) -> Columns | None:
    mask = _mask_of(noted)
    if isinstance(mask, str):
        mask = cells.array(f"var/{mask}")
    return None if mask is None else tuple(np.flatnonzero(np.asarray(mask)).tolist())
