import json
import subprocess

import numpy as np
import pandas as pd
import pytest
from sklearn.manifold import trustworthiness

import truemap


@pytest.fixture(scope="module")
def digits(root):
    """The pixels, and UMAP's map of them."""
    pixels = pd.read_csv(root / "examples" / "digits.csv").select_dtypes("number")
    umap = pd.read_csv(root / "examples" / "digits-umap.csv")[["x", "y"]]
    return pixels.iloc[:, -64:].to_numpy(float), umap.to_numpy()


def test_a_umap_looks_the_same_and_lies_less(digits):
    X, umap = digits
    mended = truemap.mend(X, umap)
    false, torn = (
        [1 - trustworthiness(*(X, Y)[::side], n_neighbors=12) for Y in (umap, mended)]
        for side in (1, -1)
    )
    assert false[1] < 0.6 * false[0]
    assert torn[1] <= torn[0]
    assert np.median(np.linalg.norm(mended - umap, axis=1)) < 0.02 * np.ptp(umap[:, 0])


def test_strays_are_found_and_brought_back(digits):
    X, umap = digits
    is_stray, is_far, flagged, recovered = [], [], [], []
    for seed in range(10):
        random = np.random.default_rng(seed)
        strays = random.permutation(len(X)) < round(0.01 * len(X))
        spoiled = umap.copy()
        spoiled[strays] = random.uniform(umap.min(axis=0), umap.max(axis=0), (strays.sum(), 2))
        before = truemap.check(X, spoiled).points
        after = truemap.check(X, truemap.mend(X, spoiled, random_state=seed)).points
        is_stray.append(strays)
        is_far.append(np.linalg.norm(spoiled - umap, axis=1) > 0.2 * np.ptp(umap[:, 0]))
        flagged.append(np.minimum(before["trustworthiness"], before["continuity"]) < 0.9)
        recovered.append(after["continuity"] >= 0.9)
    is_stray, is_far, flagged, recovered = map(
        np.concatenate, (is_stray, is_far, flagged, recovered)
    )
    # A few land by chance on their own cluster, where there is little to find.
    assert flagged[is_far].mean() >= 0.95
    assert flagged[~is_stray].mean() <= 0.06
    assert recovered[is_stray].mean() >= 0.9


def test_the_command_gives_the_same_bits_and_counts_the_far_moves(native_command, tmp_path, X, Y):
    np.save(tmp_path / "data.npy", X)
    np.save(tmp_path / "flat.npy", Y)
    arguments = ["mend", "data.npy", "flat.npy", "-o", "out.npy", "--json", "--tradeoff", "0.3"]
    done = subprocess.run(
        [native_command, *arguments], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    mended = truemap.mend(X, Y, tradeoff=0.3)
    np.testing.assert_array_equal(np.load(tmp_path / "out.npy"), mended)
    printed = json.loads(done.stdout)
    assert [found["trustworthiness"] for found in printed["maps"]] == [
        truemap.check(X, each).trustworthiness for each in (Y, mended)
    ]
    far = np.linalg.norm(mended - Y, axis=1) > 0.05 * np.ptp(Y, axis=0).max()
    assert sorted(map(int, printed["moved_far"])) == list(np.flatnonzero(far) + 1)
    assert f"{far.sum()} of the 120 points moved far" in done.stderr


def test_verbose_gives_the_scores_before_and_after(X, Y, capsys):
    mended = truemap.mend(X, Y, verbose=True)
    told = capsys.readouterr().err
    for name, each in ("Before", Y), ("After", mended):
        assert f"{name}: trustworthiness {truemap.check(X, each).trustworthiness:.4f}" in told
    assert "moved far" in told


def test_a_map_is_joined_by_its_index(X, Y):
    names = [f"cell{row}" for row in range(len(X))]
    shuffled = pd.DataFrame(Y, index=names).sample(frac=1, random_state=0)
    mended = truemap.mend(pd.DataFrame(X, index=names), shuffled)
    np.testing.assert_array_equal(mended, truemap.mend(X, Y))


def test_bad_input_is_refused(X, Y):
    with pytest.raises(ValueError, match="119"):
        truemap.mend(X, Y[1:])
    with pytest.raises(ValueError, match="tradeoff"):
        truemap.mend(X, Y, tradeoff=2)
    with pytest.raises(ValueError, match="t-SNE"):
        truemap.report(X, {"a": Y, "b": Y}, mended_from={"b": "t-SNE"})
