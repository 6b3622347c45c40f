"""Curved sheets whose flat chart is known, and how far a map is from that chart."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial import KDTree, procrustes
from sklearn.datasets import load_sample_image, make_s_curve

Rows = NDArray[np.float64]


class Sheet(NamedTuple):
    points: Rows
    chart: Rows


def _arc_length(turn: Rows) -> Rows:
    return (turn * np.hypot(1, turn) + np.arcsinh(turn)) / 2


def _rolled(turn: Rows, height: Rows, noise: float, random: np.random.Generator) -> Sheet:
    points = np.column_stack([turn * np.cos(turn), height, turn * np.sin(turn)])
    return Sheet(random.normal(points, noise), np.column_stack([_arc_length(turn), height]))


def nearest_on_roll(points: Rows) -> Rows:
    """The map that one could make by knowing the roll: where on it each point lies nearest."""
    turn = np.linspace(1.5 * np.pi, 4.5 * np.pi, 20_000)
    spiral = KDTree(np.column_stack([turn * np.cos(turn), turn * np.sin(turn)]))
    nearest = spiral.query(points[:, [0, 2]])[1]
    return np.column_stack([_arc_length(turn[nearest]), points[:, 1]])


def _turns_and_heights(count: int, random: np.random.Generator) -> tuple[Rows, Rows]:
    return random.uniform(1.5 * np.pi, 4.5 * np.pi, count), random.uniform(0, 21, count)


def roll(count: int = 2000, noise: float = 0, seed: int = 0) -> Sheet:
    """A Swiss roll of a turn and a half, whose layers are 2π apart."""
    random = np.random.default_rng(seed)
    return _rolled(*_turns_and_heights(count, random), noise, random)


def roll_with_hole(count: int = 2000, noise: float = 0, seed: int = 0) -> Sheet:
    """`count` points outside a rectangle in the roll's middle."""
    random = np.random.default_rng(seed)
    turn, height = _turns_and_heights(2 * count + 20, random)
    in_hole = (turn > 2.5 * np.pi) & (turn < 3.25 * np.pi) & (height > 7) & (height < 14)
    return _rolled(turn[~in_hole][:count], height[~in_hole][:count], noise, random)


def s_curve(count: int = 2000, noise: float = 0, seed: int = 0) -> Sheet:
    """scikit-learn's, scaled tenfold before the noise is added."""
    points, turn = make_s_curve(count, random_state=seed)
    noisy = np.random.default_rng(seed).normal(10 * points, noise)
    return Sheet(noisy, 10 * np.column_stack([turn, points[:, 1]]))


def _flower() -> Rows:
    """scikit-learn's photograph of a flower: small, blurred, and fading out in a circle."""
    green = load_sample_image("flower.jpg")[53:413, 130:490, 1] / 255
    small = ndimage.gaussian_filter(green, 8)[4::9, 4::9]
    radius = np.hypot(*(np.indices(small.shape) - 19.5))
    return (small - small[radius < 14].mean()) * np.clip((16 - radius) / 4, 0, 1)


def _moved(image: Rows, angle: float, shift: float) -> Rows:
    turned = ndimage.rotate(image, angle, reshape=False)
    return np.asarray(ndimage.shift(turned, (0, shift))).ravel()


@cache
def _clean_pictures(count: int, seed: int) -> Sheet:
    image = _flower()
    moves = np.random.default_rng(seed).uniform((-60, -4), (60, 4), (count, 2))
    points = np.array([_moved(image, *move) for move in moves])

    def speed(step: Rows) -> float:
        stepped = np.array([_moved(image, *(move + step)) for move in moves[:50]])
        return float(np.linalg.norm(stepped - points[:50], axis=1).mean() / step.max())

    return Sheet(points, moves * [speed(step) for step in 0.1 * np.eye(2)])


def picture(count: int = 1000, noise: float = 0, seed: int = 0) -> Sheet:
    """A 40 × 40 photograph, turned by up to 60° either way and then shifted by up to 4 pixels.

    The chart is the angle and the shift, each in units of how fast it changes the pixels on
    average. That speed varies a little with the angle, so this sheet is only nearly flat.
    White is 1 above black, and each pixel gets the noise.
    """
    points, chart = _clean_pictures(count, seed)
    return Sheet(np.random.default_rng([seed, 1]).normal(points, noise), chart)


SHEETS: dict[str, Callable[..., Sheet]] = {
    "roll": roll,
    "roll with a hole": roll_with_hole,
    "S-curve": s_curve,
    "picture": picture,
}


def error(chart: Rows, found: NDArray[np.floating]) -> float:
    """‖chart - fit‖ / ‖centred chart‖, where the fit is `found` turned, mirrored and scaled."""
    return float(np.sqrt(procrustes(chart, found)[2]))
