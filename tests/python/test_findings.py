"""Findings on maps whose faults are planted, and their figures against NumPy's."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

import truemap

pytestmark = pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")

NAMES = np.repeat(["a", "b", "c"], 200)
CENTERS = np.repeat([[0, 0], [14, 0], [0, 40]], 200, axis=0)


@pytest.fixture(scope="module")
def blobs():
    """Three Gaussians in a plane, far apart, and so their own perfect map."""
    return CENTERS + np.random.default_rng(0).normal(size=(600, 2))


def faults(found):
    return [finding for finding in found.findings if finding.fault]


def of_kind(found, kind):
    return [finding for finding in found.findings if finding.kind == kind]


@pytest.mark.parametrize("labels", [None, NAMES])
def test_a_perfect_map_has_good_news_and_no_fault(blobs, labels):
    found = truemap.check(blobs, 3 * blobs[:, ::-1], labels=labels)
    assert [finding.kind for finding in found.findings] == ["real-gap"]
    assert "all 3 islands are real" in found.findings[0].text
    assert set(found.gaps["verdict"]) == {"real"}
    assert list(found.groups["inner_order"]) == [1, 1, 1]
    assert str(found).startswith("No false neighbours and no tears.")
    assert len(set(zip(found.cluster_of, NAMES, strict=True)) - {(-1, n) for n in "abc"}) == 3


def test_intact_groups_in_a_pca_map_are_not_split():
    rows = np.random.default_rng(0).normal(size=(600, 30)) + 10 * (NAMES == "a")[:, np.newaxis]
    found = truemap.check(rows, PCA(2).fit_transform(rows), labels=NAMES == "a")
    assert list(found.groups["pieces"]) == [1, 1]
    assert not of_kind(found, "split-group") + of_kind(found, "false-gap")


@pytest.mark.parametrize("halves", ["by a line", "every second"])
def test_a_cut_group_is_named_and_the_verdict_does_not_reassure(blobs, halves):
    moved = (NAMES == "b") & (blobs[:, 1] > 0 if halves == "by a line" else np.arange(600) % 2 == 0)
    cut = blobs + np.outer(moved, [20, 20])
    found = truemap.check(blobs, cut, labels=NAMES)
    first = found.findings[0]
    assert (first.kind, first.subjects) == ("split-group", ["b"])
    assert list(first.rows) == list(range(200, 400))
    assert moved[first.joins].sum(axis=1).tolist() == [1]
    assert first.evidence["verdict"] == "false"
    assert dict(zip(found.groups["name"], found.groups["pieces"], strict=True))["b"] == 2
    assert str(found).startswith("False gaps")
    assert "stay together" not in str(found)

    unlabelled = truemap.check(blobs, cut)
    assert (len(unlabelled.islands["size"]), unlabelled.cluster_of.max() + 1) == (4, 3)
    assert set(NAMES[of_kind(unlabelled, "false-gap")[0].rows]) == {"b"}


def test_a_line_in_pieces_has_no_gap():
    rng = np.random.default_rng(0)
    along = np.linspace(0, 80, 1600, endpoint=False)
    line = np.column_stack([along, np.zeros((1600, 4))]) + rng.normal(0, 0.2, (1600, 5))
    piece = np.clip(line[:, 0] // 10, 0, 7)
    broken = np.column_stack(
        [line[:, 0] - 10 * piece + 25 * (piece % 3), line[:, 1] + 20 * (piece // 3)]
    )
    found = truemap.check(line, broken)
    assert (
        found.findings[0].text
        == "The map shows 8 islands, but the data has no gap between any of them."
    )
    assert "Few" not in str(found)


def test_a_label_on_two_clusters_is_no_fault(blobs):
    found = truemap.check(blobs, blobs, labels=np.where(NAMES == "c", "a", NAMES))
    assert faults(found) == []
    assert any("'a' covers 2 clusters" in finding.text for finding in found.findings)


@pytest.mark.parametrize("labels", [None, NAMES])
def test_groups_that_lie_on_each_other_are_named(blobs, labels):
    found = truemap.check(blobs, blobs - np.outer(NAMES == "b", [14, 0]), labels=labels)
    (hidden,) = of_kind(found, "hidden-gap")
    assert set(NAMES[hidden.rows]) == {"a", "b"}
    assert len(set(NAMES[hidden.marked])) == 1
    assert str(found).startswith("Hidden gaps")
    if labels is not None:
        (contact,) = of_kind(found, "false-contact")
        assert (contact.subjects, contact.evidence["border_in_data"]) == (["a", "b"], 0)


def test_false_gaps_are_not_chained_through_an_island_of_two_clusters(blobs):
    rows, names = blobs[:400], NAMES[:400]
    upper = rows[:, 1] > 0
    mixed = np.where(upper[:, np.newaxis], rows - CENTERS[:400] + [7, 20], rows)
    for finding in of_kind(truemap.check(rows, mixed), "false-gap"):
        assert len(set(names[finding.rows])) == 1
        assert "art of island 0" in finding.text
    assert not any("bridge" in f.text for f in truemap.check(rows, mixed, labels=names).findings)
    assert len(of_kind(truemap.check(rows, mixed), "false-gap")) == 2


def test_what_parts_on_a_later_axis_is_not_hidden(blobs):
    rows = np.column_stack([np.random.default_rng(1).normal(size=(600, 3)), blobs])
    found = truemap.check(rows, rows, labels=NAMES)
    assert faults(found) == []
    assert "first three axes" in str(found)


def test_duplicates_missing_pairs_and_chance_make_no_false_contact():
    rng = np.random.default_rng(0)
    copies = np.repeat(rng.normal(size=(60, 2)), 20, axis=0)
    jittered = copies + rng.normal(0, 0.1, copies.shape)
    square = rng.uniform(size=(400, 2))
    left = square[:, 0] < 0.5
    gapped = cdist(square, square)
    gapped[(left[:, np.newaxis] != left) & (gapped < 0.3)] = np.nan
    cloud = rng.normal(size=(3000, 10))
    for found in [
        truemap.check(copies, jittered, labels=copies[:, 0] > 0),
        truemap.check(gapped, square, labels=left, metric="precomputed"),
        truemap.check(cloud, cloud[:, :2], labels=pd.Categorical(rng.integers(100, size=3000))),
    ]:
        assert of_kind(found, "false-contact") == []


def test_groups_that_run_into_each_other_really_touch():
    square = np.random.default_rng(0).uniform(size=(1200, 2))
    found = truemap.check(square, square, labels=np.where(square[:, 0] < 0.6, "left", "right"))
    assert [finding.subjects for finding in of_kind(found, "real-contact")] == [["left", "right"]]
    assert faults(found) == []


def test_shuffled_groups_have_no_inner_order(blobs):
    order = np.arange(600)
    np.random.default_rng(0).shuffle(order[200:400])
    found = truemap.check(blobs, blobs[order], labels=NAMES)
    assert [(f.kind, f.subjects) for f in faults(found)] == [("no-inner-order", ["b"])]
    # About 12 of 199 are kept by chance, and the mean over 200 points varies by 0.007.
    np.testing.assert_allclose(found.groups["inner_order"], [1, 0, 1], atol=0.04)
    assert "Few" not in str(found)


def test_reversed_distances_and_sizes_are_named(blobs):
    swapped = blobs - CENTERS + np.repeat([[0, 0], [40, 0], [0, 14]], 200, axis=0)
    (wrong,) = faults(truemap.check(blobs, swapped, labels=NAMES))
    assert (wrong.kind, wrong.subjects) == ("wrong-order", ["a", "c", "b"])
    # From b and from c, a is still the nearer.
    assert wrong.evidence["share_right"] == pytest.approx(2 / 3)
    assert wrong.evidence["data_to_second"] == pytest.approx(40, abs=0.5)

    wide = CENTERS + (blobs - CENTERS) * np.where(NAMES == "c", 3, 1)[:, np.newaxis]
    sizes = faults(truemap.check(wide, blobs, labels=NAMES))
    assert {(finding.kind, finding.subjects[0]) for finding in sizes} == {("wrong-size", "c")}
    assert sizes[0].evidence["data_ratio"] == pytest.approx(3, rel=0.2)


def test_a_few_strays_change_no_order_and_no_size(blobs):
    strayed = blobs.copy()
    strayed[[0, 1, 2]] = [[300, 300], [-200, 250], [310, 280]]
    assert faults(truemap.check(blobs, strayed, labels=NAMES)) == []
    kinds = {finding.kind for finding in truemap.check(strayed, blobs, labels=NAMES).findings}
    assert kinds.isdisjoint({"wrong-order", "wrong-size"})


def spread_and_distance(distances, first, second):
    within = [np.nanmean(distances[np.ix_(rows, rows)] ** 2) for rows in (first, second)]
    across = np.nanmean(distances[np.ix_(first, second)] ** 2)
    return np.sqrt(within[0] / 2), np.sqrt(max(0, across - sum(within) / 2))


@pytest.mark.parametrize(
    "form", ["euclidean", "sparse", "offset", "cosine", "cityblock", "precomputed"]
)
def test_spreads_distances_and_inner_orders_are_numpys(form):
    rng = np.random.default_rng(0)
    labels = rng.permutation(np.repeat(["p", "q", "r", "s"], [90, 60, 40, 10]))
    rows = (
        rng.normal(size=(200, 80))
        + 3 * rng.normal(size=(4, 80))[np.unique(labels, return_inverse=True)[1]]
    )
    rows *= rng.uniform(size=rows.shape) < (0.15 if form == "sparse" else 1)
    flat = rows[:, :2] + rng.normal(size=(200, 2))
    metric = form if form in ("cosine", "cityblock") else "euclidean"
    in_data, in_map = cdist(rows, rows, metric), cdist(flat, flat)
    given = {"sparse": sparse.csr_array(rows), "offset": rows + 1e7, "precomputed": in_data}
    options = {"metric": "precomputed" if form == "precomputed" else metric}
    found = truemap.check(given.get(form, rows), flat, labels=labels, **options)

    groups = pd.DataFrame(found.groups).set_index("name")
    assert list(groups["size"].items()) == [("p", 90), ("q", 60), ("r", 40), ("s", 10)]
    assert len(found.group_distances["a"]) == 6
    for pair in pd.DataFrame(found.group_distances).itertuples():
        for space, distances in [("data", in_data), ("map", in_map)]:
            spread, distance = spread_and_distance(distances, labels == pair.a, labels == pair.b)
            assert groups.loc[pair.a, f"{space}_spread"] == pytest.approx(spread, rel=1e-6)
            assert getattr(pair, space) == pytest.approx(distance, rel=1e-5)
    for name in "pqr":
        own = np.ix_(labels == name, labels == name)
        alone = truemap.check(in_data[own], flat[labels == name], metric="precomputed")
        assert groups.loc[name, "inner_order"] == pytest.approx(alone.r_nx)


def test_flipped_labels_are_the_first_doubts():
    digits, truth = load_digits(return_X_y=True)
    rng = np.random.default_rng(0)
    flipped = rng.choice(len(truth), 100, replace=False)
    labels = truth.copy()
    labels[flipped] = (truth[flipped] + rng.integers(1, 10, 100)) % 10
    found = truemap.check(
        digits, digits[:, 20:22] + rng.normal(size=(len(digits), 2)), labels=labels
    )
    doubts = pd.DataFrame(found.label_doubts).head(100)
    # The digits' own nearest neighbours are wrong about 2% of the time.
    assert doubts["row"].isin(flipped).sum() >= 90
    assert (doubts["suggested"] == truth[doubts["row"]].astype(str)).sum() >= 90
    assert list(doubts["label"]) == list(labels[doubts["row"]].astype(str))


def test_a_small_group_and_a_far_row_are_not_outvoted(blobs):
    rows = np.vstack([blobs, [60, 60] + 0.1 * blobs[:6], [1000, 0]])
    found = truemap.check(rows, rows, labels=[*NAMES, *"dddddda"])
    assert len(found.label_doubts["row"]) == 0


@pytest.mark.parametrize(
    ("labels", "count"),
    [
        ({"id": [f"cell {row}" for row in range(600)], "kind": NAMES}, 3),
        ({"depth": np.linspace(0, 1, 600), "kind": NAMES}, 3),
        (np.arange(600) % 130, 130),
        (pd.Categorical(0.5 + 7 * (np.arange(600) % 250)), 250),
        (np.where(NAMES == "a", None, NAMES), 2),
        (["same"] * 600, 1),
        (["NA", "EU"] * 300, 2),
    ],
)
def test_the_groups_are_the_first_column_that_names_any(blobs, labels, count):
    groups = truemap.check(blobs, blobs, labels=labels).groups
    assert len(groups["name"]) == count
    assert not groups["name"][0].startswith("island")


def hard_cases():
    rng = np.random.default_rng(0)
    flat = rng.normal(size=(400, 2))
    halves = np.where(flat[:, 0] > 0, "a", "b")
    far = np.vstack([flat[1:], [1e30, 0]])
    gapped = squareform(np.where(rng.uniform(size=400 * 399 // 2) < 0.1, np.nan, pdist(flat)))
    yield "three rows", flat[:3], flat[:3], ["a", "a", "b"], "euclidean"
    yield "tiny groups", flat, flat, pd.Categorical(np.arange(400) // 2), "euclidean"
    yield "no label at all", flat, flat, [None] * 400, "euclidean"
    yield (
        "duplicates",
        flat[np.arange(400) // 8],
        flat[np.arange(400) // 8],
        np.arange(400) // 200,
        "euclidean",
    )
    yield "ties", flat.round(), flat.round(), halves, "euclidean"
    yield "an outlier", far, far, halves, "euclidean"
    yield "missing pairs", gapped, flat, halves, "precomputed"
    yield "a collapsed map", flat, np.ones((400, 2)), halves, "euclidean"
    yield "one axis", flat[:, :1], flat[:, :1], halves, "euclidean"


@pytest.mark.parametrize("case", list(hard_cases()), ids=lambda case: case[0])
def test_hard_input_gets_no_fault_that_is_not_there(case):
    _, rows, flat, labels, metric = case
    found = truemap.check(rows, flat, labels=labels, metric=metric)
    assert faults(found) == []
    assert found.to_dict()["clusters"] == found.cluster_of.max() + 1


def test_findings_have_the_same_bits_on_any_threads_and_after_pickling():
    digits, labels = load_digits(return_X_y=True)
    flat = PCA(2, svd_solver="full").fit_transform(digits)
    first, *others = (
        truemap.check(digits, flat, labels=labels, metric="cosine", n_jobs=jobs)
        for jobs in (1, 2, 7)
    )
    assert len(first.findings) > 5
    for other in [*others, pickle.loads(pickle.dumps(first))]:
        assert other.to_dict() == first.to_dict()
        np.testing.assert_array_equal(other.cluster_of, first.cluster_of)


def test_the_plot_joins_what_belongs_together(blobs):
    from matplotlib.figure import Figure

    cut = blobs + np.outer((NAMES == "b") & (blobs[:, 1] > 0), [20, 20])
    found = truemap.check(blobs, cut, labels=NAMES)
    (line,) = found.plot(Figure().subplots(), findings=True).get_lines()
    np.testing.assert_array_equal(line.get_xydata()[:2], cut[found.findings[0].joins[0]])
