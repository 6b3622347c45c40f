"""The widget's side in Python. tests/notebook has it in JupyterLab."""

import sys

import numpy as np
import pandas as pd
import pytest

import truemap


@pytest.fixture(scope="module")
def page(X, Y):
    return truemap.report(X, Y)


@pytest.mark.parametrize(
    "rows",
    [
        [119, 2, 2],
        (2, -1),
        {2, 119},
        np.array([2, 119], np.uint8),
        np.isin(np.arange(120), [2, 119]),
        pd.Series(np.isin(np.arange(120), [2, 119])),
    ],
)
def test_a_selection_in_any_form_becomes_rising_positions(page, rows):
    view = page.widget()
    assert view.selection == []
    view.selection = rows
    assert view.selection == [2, 119]
    view.selection = None
    assert view.selection == []


def test_a_pandas_mask_is_matched_by_its_index(X, Y):
    frame = pd.DataFrame(X, index=[f"cell{row}" for row in range(120)])
    view = truemap.report(frame, Y).widget()
    view.selection = pd.Series(np.arange(120) < 2, frame.index)[::-1]
    assert view.selection == [0, 1]


def test_a_finding_selects_its_rows():
    rows = np.random.default_rng(0).normal(size=(200, 2)) + np.outer(np.arange(200) % 2, [20, 20])
    finding = truemap.check(rows, rows).findings[0]
    view = truemap.report(rows, rows).widget()
    view.selection = finding
    assert view.selection == finding.rows.tolist() != []


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([120], "no point 120 among 120"),
        ([-121], "no point -121"),
        ([True, False], "the mask has 2 rows"),
        ([0.5], "row positions"),
        (["a"], "row positions"),
        (3, "row positions"),
    ],
)
def test_a_wrong_selection_is_refused_and_the_last_one_kept(swept, rows, message):
    view = swept.report().widget()
    view.selection = [1]
    with pytest.raises((TypeError, ValueError), match=message):
        view.selection = rows
    assert view.selection == [1]


def test_names_the_extra_that_it_lacks(page, monkeypatch):
    monkeypatch.delitem(sys.modules, "truemap._widget", raising=False)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match="extra named widget"):
        page.widget()
