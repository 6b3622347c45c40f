"""The rows that a map is made from or checked against."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from truemap import _core
from truemap._arrays import (
    Floats,
    Table,
    as_map,
    as_rows,
    column_names,
    in_memory,
    is_missing,
    is_pandas,
    own_index,
)
from truemap._graph import graph_of
from truemap._matching import in_order, with_columns_as_rows
from truemap._run import Record


def _geodesic_neighbors(geodesic: bool | int) -> int | None:
    if isinstance(geodesic, bool | np.bool_):
        return _core.DEFAULT_GRAPH_NEIGHBORS if geodesic else None
    return geodesic


def _names_things(column: Table) -> bool:
    """Whether labels are categories by their type, whatever they spell."""
    is_categorical = str(getattr(column, "dtype", "")) == "category"
    return is_categorical or any(isinstance(cell, str) for cell in column)


@dataclass(frozen=True)
class NamedRows:
    """Gives an index to rows that no DataFrame should hold, such as sparse ones."""

    table: Table
    index: Any


class Dataset:
    """Rows, their names and their metric. A pickled one prepares itself again when first used."""

    def __init__(
        self,
        table: Table,
        metric: str,
        standardize: bool,
        pca: int | None,
        geodesic: bool | int,
        run: Record,
        neighbor_graph: Table = None,
    ) -> None:
        table, index = (table.table, table.index) if isinstance(table, NamedRows) else (table, None)
        table = in_memory(table)
        if metric == "precomputed" and np.ndim(table) == 1:
            from scipy.spatial.distance import squareform

            table = squareform(table)
        if metric == "precomputed" and is_pandas(table):
            table = with_columns_as_rows(table)
        self.rows = as_rows(table)
        self.index = own_index(table) if index is None else index
        self._is_frame = is_pandas(table) or index is not None
        self.seed: int = run["seed"]
        self._options: Record = {
            "metric": metric,
            "standardize": bool(standardize),
            "pca": pca,
            "geodesic": _geodesic_neighbors(geodesic),
            "row_names": [] if self.index is None else self.ids(),
            "column_names": column_names(table),
        }
        if neighbor_graph is not None:
            graph = graph_of(neighbor_graph, self._frame_index(), self.rows, self._options, run)
            self._options["neighbor_graph"] = graph
        self._prepared: _core.Data | None = _core.Data(self.rows, self._options, run)

    def __len__(self) -> int:
        return int(self.rows.shape[0])

    def __getstate__(self) -> Record:
        return {**vars(self), "_prepared": None}

    def prepared(self, run: Record) -> _core.Data:
        if self._prepared is None:
            self._prepared = _core.Data(self.rows, self._options, {**run, "seed": self.seed})
        return self._prepared

    def spend(self, run: Record) -> _core.Data:
        """`prepared`, for a call that uses it up."""
        data, self._prepared = self.prepared(run), None
        return data

    def ids(self) -> list[str]:
        """The index as text, or else the positions from 0, as Python counts them."""
        return [str(name) for name in self._names()]

    def id_of(self, position: int) -> str:
        return str(self._names()[position])

    def _names(self) -> Any:
        return range(len(self)) if self.index is None else self.index

    def value_names(self) -> list[str]:
        """The names of the columns that distances are taken from, if these are the user's own."""
        return _core.value_names(self._options)

    def position_of(self, point: Any) -> int:
        """A whole number is a position, and anything else is looked up in the index."""
        if isinstance(point, int | np.integer):
            if not -len(self) <= point < len(self):
                raise ValueError(f"there is no point {point} among {len(self)} rows")
            return int(point) % len(self)
        found = [] if self.index is None else self.index.get_indexer_for([point])
        if len(found) != 1 or found[0] < 0:
            raise ValueError(f"{point!r} is not the name of exactly one row")
        return int(found[0])

    def in_order(self, table: Table, what: str, evidence: Table = None) -> Table:
        """`table` in the order of the rows, if it is a pandas object with their names."""
        evidence = table if evidence is None else evidence
        return in_order(self._index_facing(table), table, what, self.prepared({}), evidence)

    def map_of(self, table: Table) -> Floats:
        if isinstance(table, str):
            raise TypeError(f"a map must be a table of numbers, not the text {table!r}")
        table = in_memory(table)
        name = getattr(self.index, "name", None)
        if name is not None and is_pandas(table) and name in getattr(table, "columns", ()):
            table = table.set_index(name)
        return as_map(self.in_order(table, "the map"))

    def _index_facing(self, table: Table) -> Any:
        """A frame of distances may name its rows by its columns alone."""
        names = self._options["column_names"]
        may_be_named = self.index is None and self._options["metric"] == "precomputed"
        if (
            may_be_named
            and is_pandas(table)
            and table.index.inferred_type == "string"
            and set(table.index) == set(names)
        ):
            return sys.modules["pandas"].Index(names)
        return self._frame_index()

    def _frame_index(self) -> Any:
        if self.index is None and self._is_frame:
            return sys.modules["pandas"].RangeIndex(len(self))
        return self.index

    def source_of(self, source: Table) -> Record:
        """A map or a fitted estimator, as a checked map that still lacks its diagnosis."""
        if hasattr(source, "fit") and not hasattr(source, "embedding_"):
            raise TypeError(f"{type(source).__name__} has no embedding_: fit it first")
        told: Record = source._told() if hasattr(source, "fit") and hasattr(source, "_told") else {}
        return told | {"coordinates": self.map_of(self._map_in(source))}

    def _map_in(self, source: Table) -> Table:
        """An estimator's map has the names of its rows, if they are those of the data."""
        embedding, fitted = getattr(source, "embedding_", source), getattr(source, "_index", None)
        if fitted is None or self.index is None or not hasattr(source, "fit"):
            return embedding
        are_same = fitted.is_unique and self.index.is_unique and self.index.isin(fitted).all()
        return sys.modules["pandas"].DataFrame(embedding, fitted) if are_same else embedding

    def annotations(self, labels: Table, ids: Table = None) -> Record:
        """The library's ids and labels, for a column, a DataFrame or a dict of columns."""
        labels = in_memory(labels)
        if labels is None:
            columns = []
        elif isinstance(labels, Mapping):
            columns = [(name, in_memory(column)) for name, column in labels.items()]
        elif hasattr(labels, "columns"):
            is_named = self.index is not None and self.index.inferred_type == "string"
            if is_named and not is_pandas(labels):
                # A polars frame has no index, but one of its columns may name the rows.
                labels = sys.modules["pandas"].DataFrame(
                    {c: list(labels[c]) for c in labels.columns}
                )
            if is_pandas(labels) and self._is_frame and len(labels) == len(self):
                labels = self.in_order(labels, "the labels").set_axis(self._frame_index())
            columns = [(name, labels[name]) for name in labels.columns]
        else:
            columns = [(getattr(labels, "name", None) or "label", labels)]
        return {
            "ids": [] if ids is None else self.texts_of(ids, "ids"),
            "labels": [
                {"name": str(name), "values": self.texts_of(column, f"the label {name!r}")}
                for name, column in columns
            ],
            "categories": [str(name) for name, column in columns if _names_things(column)],
        }

    def own_features(self) -> Record | None:
        """The rows as they were given, with their columns' names, unless they are distances."""
        if self._options["metric"] == "precomputed":
            return None
        return {"values": self.rows, "names": self._options["column_names"]}

    def texts_of(self, column: Table, what: str) -> list[str]:
        """A text for each row. A missing value becomes an empty one, as in a file."""
        if is_pandas(column := in_memory(column)):
            column = self.in_order(column, what).to_numpy(dtype=object, na_value=None)
        if np.shape(column) != (len(self),):
            raise ValueError(
                f"{what} must have a value for each of the {len(self)} rows, "
                f"not the shape {np.shape(column)}"
            )
        return ["" if is_missing(cell) else str(cell) for cell in column]
