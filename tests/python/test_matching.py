"""However the rows of the data, the map and the labels are ordered, each row keeps its own."""

import json

import anndata
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import io, sparse
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import trustworthiness

import truemap

COUNT = 60
ROWS = np.random.default_rng(0).normal(size=(COUNT, 4)).round(5) * [8, 4, 1, 1]
DATA = pd.DataFrame(ROWS, columns=list("abcd"))
MAP = pd.DataFrame(ROWS[:, :2], columns=["x", "y"])
KINDS = pd.DataFrame({"kind": np.where(ROWS[:, 0] > 0, "B cell", "T cell")})
TRUE_SCORE = trustworthiness(ROWS, MAP, n_neighbors=12)

IDS = {
    "words": pd.Index([f"AAC{row}-1" for row in range(COUNT)]),
    "named words": pd.Index([f"s {row}" for row in range(COUNT)], name="cell"),
    "padded": pd.Index([f"{row:04}" for row in range(COUNT)], name="Sample"),
    "numbers": pd.Index(np.arange(COUNT) * 7 + 412),
    "named numbers": pd.Index(np.arange(COUNT) * 7 + 412, name="Sample"),
    "named from 1": pd.RangeIndex(1, COUNT + 1, name="Sample"),
    "from 1001": pd.RangeIndex(1001, 1001 + COUNT),
}


def as_column(frame, place):
    return frame.reset_index(names=frame.index.name or "id").iloc[:, place]


def id_last(frame):
    return as_column(frame, [*range(1, frame.shape[1] + 1), 0])


def id_first(frame):
    return as_column(frame, slice(None))


def to_vectors(frame, path):
    pd.DataFrame({"vector": list(frame.to_numpy())}, frame.index).to_parquet(path)


def to_h5ad(frame, path):
    numbers = frame.select_dtypes("number")
    obs = frame.drop(columns=numbers.columns).set_axis(frame.index.astype(str))
    cells = anndata.AnnData(numbers.to_numpy() if numbers.size else None, obs)
    cells.write_h5ad(path)
    return "" if numbers.size else ":obs"


def to_ten_x(frame, path):
    path.mkdir()
    io.mmwrite(path / "matrix.mtx", sparse.coo_array(frame.to_numpy().T))
    (path / "barcodes.tsv").write_text("".join(f"{name}\n" for name in frame.index))
    (path / "genes.tsv").write_text("".join(f"{name}\t{name}\n" for name in frame.columns))


WRITERS = {
    "index.csv": lambda frame, path: frame.to_csv(path),
    "first.tsv.gz": lambda frame, path: id_first(frame).to_csv(path, sep="\t", index=False),
    "last.csv": lambda frame, path: id_last(frame).to_csv(path, sep=";", decimal=",", index=False),
    "fresh.csv": lambda frame, path: id_first(frame).to_csv(path),
    "index.xlsx": lambda frame, path: frame.to_excel(path),
    "index.parquet": lambda frame, path: frame.to_parquet(path),
    "last.parquet": lambda frame, path: id_last(frame).to_parquet(path),
    "cells.h5ad": to_h5ad,
    "vectors.parquet": to_vectors,
    "10x": to_ten_x,
}


def save(frame, role, form, folder):
    path = folder / f"{role}-{form}"
    return path.name + (WRITERS[form](frame, path) or "")


@pytest.mark.parametrize("ids", IDS)
def test_every_format_gives_each_row_its_own_position_and_label(ids, run, tmp_path):
    random = np.random.default_rng(list(IDS).index(ids))
    forms = list(WRITERS)
    # Each format comes once in each role that it can fill.
    roles = [forms, *(np.resize(random.permutation(forms[:-n]), len(forms)) for n in (1, 2))]
    for turn, chosen in enumerate(zip(*roles, strict=True)):
        shuffled = [
            f.set_axis(IDS[ids]).sample(frac=1, random_state=random) for f in (DATA, MAP, KINDS)
        ]
        data, flat, metadata = (
            save(frame, f"{role}{turn}", form, tmp_path)
            for frame, role, form in zip(shuffled, ("data", "map", "meta"), chosen, strict=True)
        )
        options = ["--metadata", metadata, "--label", "kind", "--no-findings"]
        if chosen[0] == "10x":
            options += ["--transpose"]
        elif chosen[0] not in ("cells.h5ad", "vectors.parquet"):
            options += ["--columns", "a,b,c,d"]
        # Row numbers in a column of another name may be a ranking, which is refused unasked.
        options += ["--by-id"] * (ids == "named from 1")
        found = json.loads(run("check", data, flat, "--points", "points.csv", "--json", *options))
        assert found["maps"][0]["trustworthiness"] == pytest.approx(TRUE_SCORE), chosen
        points = pd.read_csv("points.csv")
        np.testing.assert_allclose(points["x"], shuffled[0]["a"], err_msg=str(chosen))
        run("map", data, "-m", "pca", "-o", "own.csv", *options)
        assert list(pd.read_csv("own.csv")["kind"] == "B cell") == list(shuffled[0]["a"] > 0), (
            chosen
        )


@pytest.mark.parametrize("index", [*IDS.values(), pd.RangeIndex(COUNT)])
def test_frames_are_matched_whichever_is_shuffled(index):
    data, flat = DATA.set_axis(index), MAP.set_axis(index)
    for pair in [(data.sort_values("a"), flat), (data, flat.sort_values("y"))]:
        assert truemap.check(*pair).trustworthiness == pytest.approx(TRUE_SCORE)


def test_a_map_with_a_default_index_may_be_in_the_order_of_a_shuffled_frame():
    shuffled = DATA.sample(frac=1, random_state=0)
    flat = pd.DataFrame(shuffled.to_numpy()[:, :2])
    for pair in [(shuffled, flat), (shuffled.reset_index(drop=True), shuffled[["a", "b"]])]:
        assert truemap.check(*pair).trustworthiness == pytest.approx(TRUE_SCORE)


def test_a_doubt_that_nothing_settles_is_refused():
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(COUNT, 2)))
    swapped = DATA.iloc[[1, 0, *range(2, COUNT)]]
    for data, flat in [(DATA.sort_values("a"), noise), (swapped, MAP)]:
        with pytest.raises(ValueError, match="the map may go by position or by name"):
            truemap.check(data, flat)
    with pytest.raises(ValueError, match="may go by position or by name"):
        truemap.check(swapped, MAP.to_numpy(), labels=KINDS["kind"])


def test_labels_and_features_settle_a_doubt_as_a_map_does():
    order = np.random.default_rng(2).permutation(COUNT)
    data, kinds = DATA.iloc[order], KINDS["kind"].iloc[order]
    cells = anndata.AnnData(ROWS)
    for rows, labels, features in [
        (data, KINDS["kind"], DATA),
        (data, kinds.reset_index(drop=True), data.reset_index(drop=True)),
        (data.reset_index(drop=True), kinds, cells[order].copy()),
    ]:
        found = truemap.check(rows, ROWS[order, :2], labels=labels, features=features)
        assert found.explain("B cell")["auc"][0] == 1


def test_reordered_labels_of_a_default_index_go_by_name_with_a_note():
    noise = pd.Series(["u", "v"] * 30)
    with pytest.warns(truemap.TruemapWarning, match="matched by its index"):
        found = truemap.check(DATA, MAP, labels=noise.sample(frac=1, random_state=0))
    np.testing.assert_equal(found.groups, truemap.check(DATA, MAP, labels=noise).groups)


def test_names_are_found_however_they_are_held():
    data = DATA.set_axis(IDS["named numbers"])
    times = pd.date_range("2020", periods=COUNT, tz="UTC")
    for rows, flat in [
        (data, MAP.set_axis(data.index).sort_values("y").reset_index()),
        (data.sort_values("a"), truemap.LocalMDS(init=MAP.to_numpy()).fit(data)),
        (DATA.set_axis(times), MAP.set_axis(times.tz_convert("Europe/Paris")).sort_values("y")),
    ]:
        assert truemap.check(rows, flat).trustworthiness > 0.98


def test_a_parquet_index_is_neither_lost_nor_made_up(run, tmp_path):
    DATA.sort_values("a").to_parquet("sorted.parquet")
    MAP.to_parquet("map.parquet")
    assert "--by-id" in run("check", "sorted.parquet", "map.parquet", status=1)
    named = DATA.set_axis(IDS["from 1001"])
    (tmp_path / "parts").mkdir()
    named[:30].to_parquet("parts/1.parquet")
    named[30:].to_parquet("parts/2.parquet")
    MAP.set_axis(named.index).sort_values("y").to_csv("map.csv")
    for files in [("sorted.parquet", "map.parquet", "--by-id"), ("parts", "map.csv")]:
        found = json.loads(run("check", *files, "--json"))
        assert found["maps"][0]["trustworthiness"] == pytest.approx(TRUE_SCORE)
    named.assign(g=["lo"] * 30 + ["hi"] * 30).to_parquet("split", partition_cols=["g"])
    assert "may not be the order" in run("check", "split", "map.csv")


@pytest.mark.parametrize("index", [np.arange(COUNT) * 2, np.arange(COUNT) % 30, IDS["words"]])
def test_a_default_index_beside_other_names_means_position(index):
    assert truemap.check(DATA.set_axis(index), MAP).trustworthiness == pytest.approx(TRUE_SCORE)
    assert truemap.check(DATA, MAP.set_axis(index)).trustworthiness == pytest.approx(TRUE_SCORE)


@pytest.mark.filterwarnings("ignore:The rows of the labels are matched")
@pytest.mark.parametrize("frame", [pd.DataFrame, pl.from_pandas])
def test_labels_are_matched_by_a_column_of_the_datas_names(frame):
    data = DATA.set_axis(IDS["words"])
    labels = KINDS.assign(barcode=data.index).sample(frac=1, random_state=0, ignore_index=True)
    found, expected = (truemap.check(data, MAP, labels=given) for given in (frame(labels), KINDS))
    np.testing.assert_equal(found.groups, expected.groups)


@pytest.mark.parametrize("index", [IDS["words"], IDS["numbers"], pd.RangeIndex(COUNT)])
def test_the_columns_of_distances_are_matched_to_their_rows(index):
    distances = pd.DataFrame(squareform(pdist(ROWS)), index, index)
    for frame in (distances.iloc[:, ::-1], distances.iloc[::-1], distances.iloc[::-1, ::-1]):
        found = truemap.check(frame, MAP.set_axis(index), metric="precomputed")
        assert found.trustworthiness == pytest.approx(TRUE_SCORE)


def test_distances_may_be_named_by_their_columns_alone():
    distances = pd.DataFrame(squareform(pdist(ROWS)), columns=IDS["words"])
    found = truemap.check(
        distances, MAP.set_axis(IDS["words"]).sort_values("y"), metric="precomputed"
    )
    assert found.trustworthiness == pytest.approx(TRUE_SCORE)
