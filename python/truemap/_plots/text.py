"""Measures, wraps and shortens text. Lengths are in points."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

# A user's text is neither mathtext nor TeX.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}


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


def shortened(names: Sequence[str], most: int) -> list[str]:
    """Each on one line of about `most` characters. What tells two apart is kept."""
    lines = ["".join(c if c.isprintable() or c > "\xff" else " " for c in name) for name in names]
    short = [_ends(line, most) for line in lines]
    alike = defaultdict(list)
    for place, name in enumerate(short):
        alike[name].append(place)
    for places in alike.values():
        if len(places) > 1:
            twins = [lines[place] for place in places]
            for place in places:
                short[place] = _differences(lines[place], twins, most)
    return short


def _ends(name: str, most: int) -> str:
    head = (most - 1) // 2
    return name if len(name) <= most else f"{name[:head]}…{name[head + 1 - most :]}"


def _differences(name: str, twins: list[str], most: int) -> str:
    """The start of `name`, and the places at which it parts from each twin."""
    forks = {_fork(name, twin) for twin in twins if twin != name}
    if len(name) <= most or not forks:
        return _ends(name, most)
    reach = max(1, most // (3 * len(forks)))
    kept = {*range(most // 3), *(fork + step for fork in forks for step in range(-reach, reach))}
    return "".join(
        character if place in kept else "…" if place - 1 in kept else ""
        for place, character in enumerate(name)
    )


def _fork(name: str, twin: str) -> int:
    unlike = (place for place, (a, b) in enumerate(zip(name, twin, strict=False)) if a != b)
    return next(unlike, min(len(name), len(twin)))
