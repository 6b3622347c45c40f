"""The offline HTML page."""

from __future__ import annotations

import html
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from truemap import _core
from truemap._arrays import Table
from truemap._check import Scale, check_options
from truemap._dataset import Dataset
from truemap._features import features_of, is_text, require_rows
from truemap._run import Record, Seed, running, warn
from truemap._stability import Stability

if TYPE_CHECKING:
    from truemap._widget import ReportWidget

_FRAME_HEIGHT = 820


@dataclass(frozen=True, repr=False)
class Report:
    """One page that needs no other file and no network. A notebook shows it inline."""

    html: str
    _row_count: int = field(default=0, kw_only=True, compare=False)
    _index: Any = field(default=None, kw_only=True, compare=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(self.html.encode())

    def widget(self, height: int = _FRAME_HEIGHT) -> ReportWidget:
        """The page as a notebook widget, so many pixels high. It needs anywidget.

        Its `selection` holds the positions of the selected rows, and can be assigned to.
        """
        from truemap._widget import ReportWidget

        if not self._row_count:
            raise ValueError("this page came from its HTML alone: make it anew with truemap.report")
        return ReportWidget(self.html, self._row_count, height, self._index)

    def __repr__(self) -> str:
        return f"Report({len(self.html) / 1e6:.1f} MB)"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and the notebook's apart.
        return (
            f'<iframe title="truemap report" style="width:100%;height:{_FRAME_HEIGHT}px;border:0" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


def text_and_features(text: Table, features: Table) -> tuple[Table, Table]:
    """Texts that are given as features, as `check` takes them, are the page's text."""
    if not is_text(features):
        return text, features
    if text is not None:
        raise TypeError("give the texts as text or as features, not both")
    return features, None


def page_options(
    dataset: Dataset, title: str, embed_data: bool, findings: bool, check: Record
) -> Record:
    return {
        "title": title,
        "embed_data": bool(embed_data),
        "findings": bool(findings),
        "check": check,
        "column_names": dataset.value_names(),
    }


def make_page(
    dataset: Dataset,
    series: Record,
    annotations: Record,
    options: Record,
    features: Table,
    run: Record,
) -> Report:
    data = dataset.prepared(run)
    require_rows(dataset, features)
    if features is not None or _core.needs_given_columns(data, annotations):
        options = options | {"features": features_of(dataset, features)}
    page = _core.report(data, series, annotations, options, run)
    if not options["embed_data"]:
        warn(_core.notes_on_kept_text(annotations))
    return Report(page, _row_count=len(dataset), _index=dataset._frame_index())


def page_annotations(dataset: Dataset, labels: Table, ids: Table, text: Table) -> Record:
    annotations = dataset.annotations(labels, dataset.ids() if ids is None else ids)
    if text is None:
        return annotations
    columns = annotations["labels"]
    if isinstance(text, str):
        if text not in (column["name"] for column in columns):
            raise ValueError(f"text must have a text for each row, or name a label, not {text!r}")
        return annotations | {"texts": [text]}
    name = str(getattr(text, "name", None) or "text")
    while name in (column["name"] for column in columns):
        name += "_"
    column = {"name": name, "values": dataset.texts_of(text, "text")}
    return annotations | {"labels": [*columns, column], "texts": [name]}


def report(
    X: Table,
    maps: Table | Mapping[str, Table],
    *,
    labels: Table = None,
    ids: Table = None,
    mended_from: Mapping[str, str] | None = None,
    stability: Stability | Mapping[str, Stability] | None = None,
    areas: bool = False,
    title: str = "",
    embed_data: bool = True,
    k: int | None = None,
    sigma: float | None = None,
    scale: Scale = "auto",
    sample: str | int = "auto",
    metric: str = _core.DEFAULT_METRIC,
    standardize: bool = False,
    pca: int | None = None,
    geodesic: bool | int = False,
    random_state: Seed = _core.DEFAULT_SEED,
    n_jobs: int | None = -1,
    verbose: bool = False,
    findings: bool = True,
    text: Table = None,
    features: Table = None,
    notes: str | Sequence[str] = (),
) -> Report:
    """Make the page that shows where maps of `X` lie, side by side.

    Parameters
    ----------
    maps : array-like or fitted estimator, or a dict of them by name
        An estimator's `points_` can colour its map. A sweep or a comparison has its own `report`.
    labels : array-like, Series, DataFrame or a dict of columns, optional
        What is known of the rows, to colour, search and group by.
    ids : array-like, optional
        The rows' names, in place of the index of `X` or their positions from 0.
    mended_from : dict, optional
        The source of each mended map, as in `{"mended": "UMAP"}`. Arrows then show the far moves.
    stability : Stability, or a dict of them by the maps' names, optional
        What `truemap.stability` found, as a colouring.
    areas : bool, default=False
        Add area distortion as a colouring. The maps must be 2-D.
    title : str
        The page's heading.
    embed_data : bool, default=True
        Turn off to pass the page on without the data. It then has no features or `text` either,
        but it keeps the ids and labels.
    findings : bool, default=True
        Turn off to judge the points alone.
    text : array-like or str, optional
        Free text for each row, or the name of the label that holds it. It is shown and searched,
        and its words explain a selection.
    features : table or AnnData, optional
        What colours the map and explains a selection, in place of the columns of `X`. Texts count
        as `text`.
    notes : str or list of str, optional
        Sentences for the foot of the page, such as where the data came from.

    The other parameters are those of `check`.
    """
    if hasattr(maps, "entries") and callable(getattr(maps, "report", None)):
        raise TypeError("a sweep or a comparison holds its data already: call its own report()")
    if isinstance(maps, list | tuple) and all(getattr(Y, "ndim", 0) == 2 for Y in maps):
        raise TypeError('give several maps by name, as in {"UMAP": Y1, "t-SNE": Y2}')
    named = maps if isinstance(maps, Mapping) else {"map": maps}
    sources = mended_from or {}
    if isinstance(stability, Stability) and len(named) > 1:
        raise TypeError("with several maps, give stability as a dict by their names")
    stable = (
        dict.fromkeys(named, stability) if isinstance(stability, Stability) else stability or {}
    )
    for parameter, given in [("mended_from", sources), ("stability", stable)]:
        for name in given.keys() - named.keys():
            raise ValueError(f"{parameter} names {name!r}, which is not among the maps")
    text, features = text_and_features(text, features)
    with running(random_state, n_jobs, verbose) as run:
        dataset = Dataset(X, metric, standardize, pca, geodesic, run)
        data = dataset.prepared(run)
        check = check_options(k, sigma, scale, sample) | {"keep_neighbors": True}
        annotations = page_annotations(dataset, labels, ids, text)
        shown = [dataset.source_of(source) for source in named.values()]
        for entry, name in zip(shown, named, strict=True):
            entry["name"] = str(name)
            headings = getattr(named[name], "columns", [])
            entry["axis_names"] = [heading for heading in headings if isinstance(heading, str)]
            entry["diagnosis"] = _core.check(data, entry["coordinates"], check, run)
            if name in sources:
                entry["mended_from"] = str(sources[name])
            if name in stable:
                column = {"name": "stability", "values": stable[name].points}
                entry["columns"] = [*entry.get("columns", []), column]
                entry["stability_summary"] = stable[name].summary
        series = {
            "maps": [_core.add_areas(data, entry, run) if areas else entry for entry in shown]
        }
        options = page_options(dataset, title, embed_data, findings, check)
        remarks = _core.notes_of(data, series)
        options["notes"] = [*([notes] if isinstance(notes, str) else notes), *remarks]
        page = make_page(dataset, series, annotations, options, features, run)
    warn(remarks)
    return page
