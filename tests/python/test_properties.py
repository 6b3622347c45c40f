from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import truemap

pytestmark = pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

METRICS = [
    "euclidean",
    "manhattan",
    "cosine",
    "correlation",
    "jaccard",
    "hamming",
    "bray-curtis",
    "precomputed",
]


@contextmanager
def may_be_refused():
    """A refused input is no example, so a test fails if nearly all are refused."""
    try:
        yield
    except ValueError:
        reject()


@st.composite
def finite_tables(draw, rows, most_columns):
    """Full of ties, and of the largest and smallest numbers that there are."""
    width = draw(st.sampled_from([32, 64]))
    extreme = st.floats(allow_nan=False, allow_infinity=False, width=width)
    elements = draw(st.sampled_from([extreme, st.integers(0, 2), st.floats(0, 8, width=width)]))
    shape = (rows, draw(st.integers(1, most_columns)))
    return draw(arrays(f"float{width}", shape, elements=elements))


@st.composite
def data_with_options(draw):
    rows = draw(st.integers(2, 25))
    X = draw(finite_tables(rows, 6))
    options = {"metric": draw(st.sampled_from(METRICS))}
    if options["metric"] == "precomputed":
        upper = np.triu(np.resize(np.abs(X), (rows, rows)), 1)
        return upper + upper.T, options
    return X, options | draw(st.sampled_from([{}, {}, {"standardize": True}, {"pca": 2}]))


@seeded
@given(
    seed=st.integers(0, 2**32),
    rows=st.integers(30, 80),
    angle=st.floats(0, 2 * np.pi),
    shift=st.floats(-1e3, 1e3),
    exponent=st.floats(-30, 30),
)
def test_turning_shifting_and_rescaling_a_map_keeps_its_scores(seed, rows, angle, shift, exponent):
    rng = np.random.default_rng(seed)
    X, Y = rng.normal(size=(rows, 4)), rng.normal(size=(rows, 2))
    turn = [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    before, after = truemap.check(X, Y), truemap.check(X, (Y @ turn + shift) * 10**exponent)
    for name in "trustworthiness", "continuity":
        np.testing.assert_array_equal(after.points[name], before.points[name])
    assert after.neighbors_kept == before.neighbors_kept
    for name in "tear_stress", "false_neighbor_stress", "sammon_stress", "distance_spearman":
        assert getattr(after, name) == pytest.approx(getattr(before, name), rel=1e-4, abs=1e-6)


@settings(seeded, max_examples=300)
@given(data_with_options(), st.none() | st.integers(1, 24), st.data())
def test_any_finite_input_is_refused_or_scored_from_0_to_1(case, k, more):
    X, options = case
    Y = more.draw(finite_tables(len(X), 3))
    with may_be_refused():
        found = truemap.check(X, Y, k, **options)
        for name in "trustworthiness", "continuity":
            scores = np.append(found.points[name], getattr(found, name))
            assert np.all((scores >= 0) & (scores <= 1))


@seeded
@given(data_with_options(), st.integers(1, 3))
def test_any_finite_input_is_refused_or_given_a_finite_map(Estimator, case, dimensions):
    X, options = case
    with may_be_refused():
        Y = Estimator(dimensions, **options).fit_transform(X)
        assert Y.shape == (len(X), dimensions)
        assert np.isfinite(Y).all()
