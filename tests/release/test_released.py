"""All that a program could see of the release, commit 0acca64, is still there."""

import json
import os
from pathlib import Path

import pytest
import surface

HERE = Path(__file__).resolve().parent
RELEASED = json.loads((HERE / "released.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def today():
    return surface.facts(
        HERE.parents[1] / os.environ.get("TRUEMAP_BUILD", "build/release") / "truemap"
    )


@pytest.mark.parametrize("part", RELEASED)
def test_each_released_fact_still_holds(today, part):
    assert {fact: today[part].get(fact) for fact in RELEASED[part]} == RELEASED[part]


def test_no_released_call_needs_a_new_argument(today):
    released = {fact.partition("(")[0] for fact in RELEASED["python"]}
    added = today["python"].keys() - RELEASED["python"].keys()
    of_released_calls = [fact for fact in added if fact.partition("(")[0] in released]
    assert [fact for fact in of_released_calls if "'required'" in today["python"][fact]] == []
