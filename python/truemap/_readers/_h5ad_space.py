"""The space that the command checks the maps of an h5ad file against."""

from collections.abc import Iterator, Mapping
from typing import Any

import h5py
import numpy as np

from truemap._arrays import Table
from truemap._provenance.cells import is_in_obsm
from truemap._provenance.rule import NoSpace, Wish, choose_space
from truemap._readers import _h5ad
from truemap._readers._content import Refusal
from truemap._run import Record, running

_ADVICE = "FILE:NAME, --columns and --metric"


class _Lazy(Mapping[str, Any]):
    """A group of `uns`, which may hold images and whole tables beside its records."""

    def __init__(self, group: Any) -> None:
        self._group = group

    def __getitem__(self, key: str) -> Any:
        node = self._group[key]
        if isinstance(node, h5py.Group):
            return _Lazy(node)
        return None if node.shape is None else _h5ad.whole(node)

    def __contains__(self, key: object) -> bool:
        return key in self._group

    def __iter__(self) -> Iterator[str]:
        yield from self._group

    def __len__(self) -> int:
        return len(self._group)


class _CellsOnDisk:
    def __init__(self, file: h5py.File) -> None:
        self._file = file
        self._parts = _h5ad.parts_of(file)
        uns = file.get("uns", {})
        self.uns = _Lazy({key: uns[key] for key in uns if isinstance(uns[key], h5py.Group)})
        self.widths = {
            name: _h5ad.width_of(node)
            for name, node in self._parts.items()
            if not name.startswith("obsp/")
        }

    def array(self, name: str) -> Table:
        group, _, key = name.partition("/")
        if group == "var":
            return _h5ad.frame_of(self._file, "var")[1].get(key)
        parts = _h5ad.members_of(self._file, "varm") if group == "varm" else self._parts
        return _h5ad.array_of(parts[name]) if name in parts else None


def find_space(path: str, part: str, maps: list[str], given: Record) -> Record | None:
    """The command's `MapSpace`. None for obs, and for what the reader will refuse."""
    with _h5ad.opened(path) as file, running(0, 1) as run:
        cells = _CellsOnDisk(file)
        part, *maps = (_h5ad.short_name(name) for name in [part, *maps])
        is_map = [name in cells.widths and is_in_obsm(name) for name in maps]
        if not all(is_map) or (part and part not in cells.widths):
            return None
        columns = None
        if names := given.pop("columns"):
            places = _places(file, part, cells.widths[part])
            if not places.keys() >= set(names):
                return None
            columns = tuple(sorted(places[name] for name in names))
        options = {name: value for name, value in given.items() if value}
        wish = Wish(_ADVICE, part or None, columns, options=options)
        try:
            choice = choose_space(cells, maps, wish, run)
        except NoSpace as error:
            raise Refusal(str(error)) from error
    return {
        "part": choice.space.part,
        "columns": np.array(choice.space.columns or (), np.uintp),
        "options": choice.space.options,
        "notes": [choice.statement, *choice.warnings],
    }


def _places(file: h5py.File, part: str, width: int) -> dict[str, int]:
    """Columns without names are called by their numbers from 1."""
    names = _h5ad.column_names(file, part) or [str(place + 1) for place in range(width)]
    return {name: place for place, name in enumerate(names)}
