"""Whatever holds the numbers, the result is the same and the holder is unchanged."""

import pickle
import tracemalloc

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist

import truemap

pytestmark = pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")

COUNTS = np.random.default_rng(0).integers(0, 50, (60, 12)) * (np.arange(720) % 5 < 2).reshape(
    60, 12
)
MAP = np.random.default_rng(1).normal(size=(60, 2))


def unaligned(array):
    held = np.frombuffer(bytearray(array.size * 8 + 1), np.float64, offset=1).reshape(array.shape)
    held[...] = array
    return held


def unsorted_with_repeats(array):
    """Each value is stored as two halves, with a row's columns falling."""
    rows = sparse.csr_array(array[:, ::-1] / np.float32(2), dtype=np.float32)
    columns = array.shape[1] - 1 - rows.indices
    return sparse.csr_array((rows.data.repeat(2), columns.repeat(2), rows.indptr * 2), array.shape)


FORMS = {
    "lists": np.ndarray.tolist,
    "fortran": lambda a: np.asfortranarray(a, float),
    "strided": lambda a: a[::-1].repeat(2, axis=1).astype(float)[::-1, ::2],
    "unaligned": unaligned,
    **{t: lambda a, t=t: a.astype(t) for t in ["u1", "i8", "f2", "f4", ">f4", ">f8", "g", "O"]},
    "frame": pd.DataFrame,
    "nullable frame": lambda a: pd.DataFrame(a).astype("Int64"),
    "sparse frame": lambda a: pd.DataFrame(a).astype(pd.SparseDtype(float, 0)),
    "series of arrays": lambda a: pd.Series(list(a)),
    "series of lists": lambda a: pd.Series(a.tolist()),
    "frame of vectors": lambda a: pd.DataFrame({"vector": list(a)}),
    "arrow table": lambda a: pa.table({f"g{i}": column for i, column in enumerate(a.T)}),
    "arrow vectors": lambda a: pa.array(a.tolist()),
    "csr": sparse.csr_matrix,
    "csc": sparse.csc_array,
    "coo": sparse.coo_array,
    "lil": sparse.lil_array,
    "untidy csr": unsorted_with_repeats,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_bits_and_is_left_alone(form, assert_same):
    held = FORMS[form](COUNTS)
    before = pickle.dumps(held)
    assert_same(truemap.check(held, MAP), truemap.check(COUNTS.astype(float), MAP))
    np.testing.assert_array_equal(*(truemap.LocalMDS().fit_transform(a) for a in (held, COUNTS)))
    assert pickle.dumps(held) == before


NAMED = pd.DataFrame(COUNTS, 1000 + np.arange(60) ** 2).add_prefix("gene")


def as_polars(frame):
    return pytest.importorskip("polars").from_pandas(frame)


def in_partitions(frame):
    """As `read_csv` gives it, where each partition counts its rows from 0."""
    parts = [frame[:25].reset_index(drop=True), frame[25:].reset_index(drop=True)]
    return dd.from_map(lambda part: parts[part], [0, 1])


@pytest.mark.parametrize(
    ("convert", "keeps_index"),
    [
        (pa.Table.from_pandas, True),
        (pa.RecordBatch.from_pandas, True),
        (lambda frame: dd.from_pandas(frame, npartitions=3), True),
        (lambda frame: pytest.importorskip("xarray").DataArray(frame), True),
        (in_partitions, False),
        (as_polars, False),
        (lambda frame: as_polars(frame).lazy(), False),
    ],
)
def test_other_libraries_frames_keep_their_names(convert, keeps_index):
    held = convert(NAMED)
    model = truemap.PCA().fit(held)
    np.testing.assert_array_equal(model.embedding_, truemap.PCA().fit_transform(COUNTS))
    assert list(model.feature_names_in_) == list(NAMED.columns)
    placed = model.place(convert(NAMED.iloc[:, ::-1]))
    np.testing.assert_allclose(placed.coordinates, model.embedding_)
    assert list(placed.to_frame().index) == list(NAMED.index if keeps_index else range(60))

    kinds = pd.DataFrame({"kind": np.where(COUNTS[:, 0] > 20, "high", "low")}, NAMED.index)
    found = truemap.check(held, MAP, labels=convert(kinds), features=held)
    assert found.explain("high")["feature"][0] == "gene0"


def test_a_date_in_a_polars_frame_is_no_number():
    with pytest.raises(ValueError, match="column 'day'"):
        truemap.check(as_polars(NAMED.assign(day=pd.Timestamp(0))), MAP)


def peak_bytes_of_check(data):
    embedding = np.random.default_rng(0).normal(size=(data.shape[0], 2))
    truemap.check(COUNTS, MAP)  # Imports are not to be counted.
    tracemalloc.start()
    try:
        truemap.check(data, embedding)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_c_array_is_not_copied(dtype):
    data = np.random.default_rng(0).normal(size=(100, 5000)).astype(dtype)
    assert peak_bytes_of_check(data) < data.nbytes / 10
    assert peak_bytes_of_check(np.asfortranarray(data)) > data.nbytes


def test_a_sparse_matrix_is_not_made_dense():
    data = sparse.random_array((100, 1_000_000), density=1e-4, rng=0)
    assert peak_bytes_of_check(data) < 2e6


def test_a_condensed_matrix_is_taken(X, Y, found):
    condensed = truemap.check(pdist(X), Y, metric="precomputed")
    assert condensed.trustworthiness == pytest.approx(found.trustworthiness, abs=1e-6)


def test_a_map_with_the_rows_names_is_joined_by_them(X, Y, found, assert_same):
    names = [f"cell{i}" for i in range(len(X))]
    shuffled = pd.DataFrame(Y, index=names).sample(frac=1, random_state=0)
    assert_same(truemap.check(pd.DataFrame(X, index=names), shuffled), found)


def test_a_map_with_other_names_is_refused(X, Y):
    data, embedding = (pd.DataFrame(a).add_prefix(p, axis=0) for a, p in [(X, "a"), (Y, "b")])
    with pytest.raises(ValueError, match="the index of the map"):
        truemap.check(data, embedding)


def test_a_map_without_names_is_joined_by_position(X, Y, found, assert_same):
    shuffled_names = np.random.default_rng(0).permutation(len(X))
    assert_same(truemap.check(pd.DataFrame(X, index=shuffled_names), pd.DataFrame(Y)), found)
    assert_same(truemap.check(X, pd.DataFrame(Y, index=shuffled_names)), found)


def test_a_missing_value_is_named_by_its_row_and_column():
    frame = pd.DataFrame(COUNTS).add_prefix("gene").add_prefix("cell", axis=0).astype("Int64")
    frame.loc["cell7", "gene3"] = pd.NA
    with pytest.raises(ValueError, match=r"cell7.*gene3"):
        truemap.check(frame, MAP)


@pytest.mark.parametrize(
    ("data", "error", "words"),
    [
        (pd.DataFrame(COUNTS).assign(species="a"), ValueError, "column 'species'"),
        (pd.DataFrame(COUNTS).assign(day=pd.Timestamp(0)), ValueError, "column 'day'"),
        (pd.DataFrame({"v": list(COUNTS), "n": 1}), ValueError, "column 'v' holds vectors"),
        (pd.Series([*COUNTS[1:], None]), ValueError, "no vector at position 59"),
        (pd.Series([*COUNTS[1:], [1, 2]]), ValueError, "12 values, but that at position 59 2"),
        (np.ma.masked_equal(COUNTS, COUNTS.max()), ValueError, "NaN"),
        (COUNTS + 1j, ValueError, "Complex"),
        (sparse.csr_array(COUNTS + 1j), ValueError, "Complex"),
        (COUNTS.astype(str), TypeError, "table of numbers"),
        ("digits.csv", TypeError, "table of numbers"),
        (None, TypeError, "table of numbers"),
        (COUNTS[:, 0], ValueError, "rows and columns"),
        (COUNTS.reshape(60, 3, 4), ValueError, "rows and columns"),
        (COUNTS[:, :0], ValueError, "column"),
        (COUNTS[:50], ValueError, r"60.*50|50.*60"),
        (sparse.csr_array(([1.0], [99], [0] + [1] * 60), (60, 4)), ValueError, "indices"),
    ],
)
def test_bad_data_is_refused(data, error, words):
    with pytest.raises(error, match=words):
        truemap.check(data, MAP)
