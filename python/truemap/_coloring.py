"""What `color=` and `labels=` of a plot stand for."""

from __future__ import annotations

import difflib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from truemap._arrays import Floats, SparseRows, Table, is_missing
from truemap._features import features_of, is_text
from truemap._findings import Judged
from truemap._run import Record

# As many as there are colours for.
MOST_GROUPS = 30
_FOUND = {"island": "Islands of the map", "cluster": "Clusters of the data"}


@dataclass(frozen=True)
class Groups:
    title: str
    values: list[str]
    """Each row's group, or an empty text."""
    blank: str = "No value"
    """What to call the rows without a group."""
    notes: dict[str, str] = field(default_factory=dict)
    """What the legend adds to a group's name."""


@dataclass(frozen=True)
class Amounts:
    title: str
    values: Floats


def coloring_of(found: Judged, color: Table) -> Groups | Amounts:
    """`color` is a name, or a value for each row."""
    if not isinstance(color, str):
        return _column(found, color, str(getattr(color, "name", None) or ""))
    annotations: Record = found._annotations or {"labels": []}
    labels = {column["name"]: column["values"] for column in annotations["labels"]}
    if color in labels:
        return _read(color, labels[color], color in annotations["categories"])
    if color in (obs := getattr(found._features, "obs", {})):
        return _column(found, obs[color], color)
    if color in _FOUND:
        return _islands_or_clusters(found, color)
    known = [*labels, *_FOUND, *obs]
    for features in _feature_tables(found, color):
        if color in features["names"]:
            return Amounts(color, _feature(features, features["names"].index(color)))
        known += features["names"]
    known += map(str, getattr(found._features, "var_names", ()))
    lowered = {str(name).lower(): name for name in known}
    close = [lowered[name] for name in difflib.get_close_matches(color.lower(), lowered)]
    raise ValueError(
        f"{color!r} is no label or feature of this check. "
        f"Try {', '.join(map(repr, close or known[:8]))}, or pass a value for each row"
    )


def groups_of(found: Judged, labels: Table) -> Groups:
    if not isinstance(labels, str):
        texts = found._dataset.texts_of(labels, "labels")
        if len(set(texts)) > MOST_GROUPS:
            raise ValueError(f"labels has {len(set(texts))} groups, and {MOST_GROUPS} fit a plot")
        return Groups("", texts)
    if isinstance(groups := coloring_of(found, labels), Amounts):
        raise ValueError(f"labels must name groups, and {labels!r} holds amounts")
    return groups


def _column(found: Judged, column: Table, title: str) -> Groups | Amounts:
    texts = found._dataset.texts_of(column, "color")
    is_category = str(getattr(column, "dtype", "")) == "category"
    is_words = any(isinstance(cell, str) for cell in column if not is_missing(cell))
    return _read(title, texts, is_category or is_words)


def _read(title: str, texts: list[str], is_category: bool) -> Groups | Amounts:
    levels = set(texts) - {""}
    are_codes = len(levels) <= MOST_GROUPS and all(text.lstrip("-").isdigit() for text in levels)
    if is_category or are_codes:
        return Groups(title, texts)
    try:
        return Amounts(title, np.array([float(text or "nan") for text in texts]))
    except ValueError:
        return Groups(title, texts)


def _islands_or_clusters(found: Judged, noun: str) -> Groups:
    values = ["" if code < 0 else str(code) for code in getattr(found, f"{noun}_of").tolist()]
    described = zip(found.groups["name"], found.groups["features"], strict=True)
    notes = {
        name.removeprefix(f"{noun} "): features
        for name, features in described
        if features and name.startswith(f"{noun} ")
    }
    return Groups(_FOUND[noun], values, "Strays", notes)


def _feature_tables(found: Judged, name: str) -> list[Record]:
    """Of an AnnData, which may be large or in a file, only the column `name` is read."""
    given: Any = found._features
    if hasattr(given, "obsm"):
        places = np.flatnonzero(given.var_names == name)
        given = given[:, places[:1]] if len(places) else None
        given = given.to_memory() if given is not None and given.isbacked else given
    tables = [None] if given is None or is_text(given) else [given, None]
    return [features for table in tables if (features := features_of(found._dataset, table))]


def _feature(features: Record, place: int) -> Floats:
    table = features["values"]
    if isinstance(table, SparseRows):
        cells = np.flatnonzero(table.columns == place)
        values = np.zeros(table.shape[0])
        values[np.searchsorted(table.row_starts, cells, "right") - 1] = table.values[cells]
    else:
        values = table[:, place].astype(np.float64)
    ordered: Floats = values[features.get("rows", slice(None))]
    return ordered
