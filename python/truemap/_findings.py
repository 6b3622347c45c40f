"""What a reader may conclude from a map: its islands, gaps and groups."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from truemap import _core
from truemap._arrays import Table, is_pandas
from truemap._dataset import Dataset
from truemap._features import as_table, features_of, is_text, require_rows
from truemap._run import Record, running
from truemap._scores import Finding, Scores

Columns = dict[str, NDArray[Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Judged(Scores):
    """The findings of a `Diagnosis`, which are computed when one is first asked for."""

    _dataset: Dataset
    _n_jobs: int | None
    # With defaults, for the pickles of earlier releases.
    _annotations: Record | None = field(default=None, kw_only=True)
    _features: Table = field(default=None, kw_only=True)

    def __getstate__(self) -> Record:
        # An AnnData may be far larger than all the rest, or lie in an open file.
        dropped = {"_found", "_features"} if hasattr(self._features, "obsm") else {"_found"}
        return {name: v for name, v in vars(self).items() if name not in dropped}

    @cached_property
    def _found(self) -> _core.Findings:
        annotations, options = self._annotations or {"labels": []}, {"k": self.k}
        described: Record = {}
        if is_text(self._features):
            text = {"name": "", "values": self._dataset.texts_of(self._features, "features")}
            annotations = annotations | {"labels": [*annotations["labels"], text], "texts": [""]}
        elif (features := features_of(self._dataset, self._features)) and features["names"]:
            described = {"features": features}
        with running(self._dataset.seed, self._n_jobs) as run:
            data = self._dataset.prepared(run)
            return _core.findings_of(data, self.embedding, annotations, options | described, run)

    @cached_property
    def _tables(self) -> dict[str, Columns]:
        return {name: as_table(columns) for name, columns in self._found.tables().items()}

    @cached_property
    def _listed(self) -> list[Finding]:
        found = []
        for text, *positions in self._found.listed():
            told = json.loads(text)
            rows, joins, marked = (each.astype(np.intp) for each in positions)
            words = told["kind"], told["text"], told["subjects"]
            found.append(Finding(*words, rows, told["evidence"], told["fault"], joins, marked))
        return found

    @property
    def findings(self) -> list[Finding]:
        """The most important first."""
        return self._listed

    @property
    def island_of(self) -> NDArray[np.int32]:
        """Each row's island of the map, from 0 for the largest. -1 is a stray."""
        return self._found.island_of()

    @property
    def cluster_of(self) -> NDArray[np.int32]:
        """The same for the clusters that the data supports."""
        return self._found.cluster_of()

    @property
    def islands(self) -> Columns:
        """island, size, x, y and cluster."""
        return self._tables["islands"]

    @property
    def gaps(self) -> Columns:
        """The islands a and b, the verdict ("real", "false" or "unclear") and its evidence."""
        return self._tables["gaps"]

    @property
    def groups(self) -> Columns:
        """name, size, pieces, data_spread, map_spread, inner_order, estimated and features."""
        return self._tables["groups"]

    @property
    def group_distances(self) -> Columns:
        """The groups a and b, their distance in the data and in the map, and estimated."""
        return self._tables["group_distances"]

    @property
    def label_doubts(self) -> Columns:
        """row, label, suggested and support. The most doubtful comes first."""
        return self._tables["label_doubts"]

    def explain(self, rows: Any, against: Any = None, features: Table = None) -> Columns:
        """What sets some rows apart: feature, auc, mean_inside and mean_outside, strongest first.

        Parameters
        ----------
        rows : positions, mask, names in the index, Finding or str
            A str is the name of a group, or such as "island 3" or "cluster 0".
        against : the same, optional
            The rows to set them against. None is all others.
        features : table, AnnData or texts, optional
            With a row for each row of the data. Texts are explained by their words. None is the
            `features` of `check`, or else the data's own columns.
        """
        sides = {"rows": self._rows_of(rows)}
        if against is not None:
            sides["against"] = self._rows_of(against)
        features = self._features if features is None else features
        require_rows(self._dataset, features)
        with running(self._dataset.seed, self._n_jobs) as run:
            if is_text(features):
                texts = self._dataset.texts_of(features, "features")
                return as_table(_core.explain_words(texts, sides, run))
            if (table := features_of(self._dataset, features)) is None:
                raise ValueError("dissimilarities have no features to explain rows by: pass some")
            found = as_table(_core.explain(table, sides, run))
        # Python counts columns from 0.
        return found if table["names"] else found | {"feature": found["feature"].astype(int) - 1}

    def _rows_of(self, chosen: Any) -> NDArray[np.uint32]:
        if isinstance(chosen, str):
            chosen = self._members_of(chosen)
        elif is_pandas(chosen) and chosen.dtype == bool:
            chosen = self._dataset.in_order(chosen, "the mask")
        rows = np.asarray(chosen.rows if isinstance(chosen, Finding) else chosen)
        if rows.ndim != 1:
            raise TypeError(
                f"rows must be a list, a mask, or a group's name as text, not {chosen!r}"
            )
        if rows.dtype == bool:
            if len(rows) != len(self._dataset):
                raise ValueError(
                    f"the mask has {len(rows)} rows, but the data has {len(self._dataset)}"
                )
            return np.flatnonzero(rows).astype(np.uint32)
        if len(rows) == len(self._dataset) and rows.dtype.kind in "iu" and rows.max() <= 1:
            raise ValueError("a mask must hold True and False, as numbers are taken for positions")
        return np.array([self._dataset.position_of(row) for row in rows.tolist()], np.uint32)

    def _members_of(self, name: str) -> NDArray[np.bool_]:
        annotations = self._annotations or {}
        if (place := _core.column_with(annotations, name)) is not None:
            return np.array([value == name for value in annotations["labels"][place]["values"]])
        noun, _, number = name.partition(" ")
        if noun not in ("island", "cluster") or not number.isdigit():
            raise ValueError(f"{name!r} is no label, island or cluster")
        members: NDArray[np.bool_] = getattr(self, f"{noun}_of") == int(number)
        return members
