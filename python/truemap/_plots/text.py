"""Measures, wraps and shortens text. Lengths are in points."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from truemap import _core

# A user's text is neither mathtext nor TeX.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def width_of(text: str, font: FontProperties) -> float:
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def wrapped(text: str, font: FontProperties, width: float) -> str:
    """A line that is too long breaks at its commas, and a clause that is, between words."""
    return "\n".join(
        line
        for whole in text.split("\n")
        for clauses in _filled(whole.replace(", ", ",\n").split("\n"), font, width)
        for line in _filled(clauses.split(" "), font, width)
    )


def _filled(parts: list[str], font: FontProperties, width: float) -> list[str]:
    lines = parts[:1]
    for part in parts[1:]:
        if width_of(f"{lines[-1]} {part}", font) <= width:
            lines[-1] += f" {part}"
        else:
            lines.append(part)
    return lines


def prefixed(prefix: str, name: str) -> str:
    """The prefix stays on the left, also of a name that is written from the right."""
    turns = prefix and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return ("\N{LEFT-TO-RIGHT MARK}" if turns else "") + prefix + name


def shortened(names: Sequence[str], most: int) -> list[str]:
    """Each on one line of up to `most` characters. What tells two apart is kept."""
    return _core.short_names([_CONTROLS.sub(" ", name) for name in names], most)
