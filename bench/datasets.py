"""The benchmarks' data, made once from installed packages and kept under build/."""

import gzip
import itertools
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FASHION = Path("/usr/share/datasets/fashion-mnist")
CACHE = Path(__file__).parent.parent / "build" / "bench"


def fashion_pixels() -> NDArray[np.float32]:
    """Fashion-MNIST (Zalando Research): the training and then the test images, from 0 to 1."""
    header = 16
    images = [
        np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=header)
        for path in (FASHION / f"{part}-images-idx3-ubyte.gz" for part in ("train", "t10k"))
    ]
    return np.concatenate(images).reshape(-1, 784) / np.float32(255)


def fashion(rows: int) -> NDArray[np.float32]:
    """The first rows, on the 50 principal components of all 70,000."""
    path = CACHE / "fashion.npy"
    if not path.exists():
        from sklearn.decomposition import PCA

        CACHE.mkdir(parents=True, exist_ok=True)
        reduced = PCA(50, svd_solver="covariance_eigh").fit_transform(
            fashion_pixels().astype(float)
        )
        np.save(path, reduced.astype(np.float32))
    return np.array(np.load(path, mmap_mode="r")[:rows])


def first_rows(path: Path, rows: int) -> NDArray[np.float32]:
    """Read, as mapped pages would count towards the peak memory a second time."""
    offset = np.load(path, mmap_mode="r").offset
    return np.fromfile(path, np.float32, 50 * rows, offset=offset).reshape(-1, 50)


def shifted_fashion(rows: int) -> NDArray[np.float32]:
    """Up to a million: the images moved by up to two pixels, on the same components, shuffled."""
    path = CACHE / "shifted-fashion.npy"
    if not path.exists():
        from sklearn.decomposition import PCA

        pixels = fashion_pixels()
        pca = PCA(50, svd_solver="covariance_eigh").fit(pixels)
        shifts = sorted(itertools.product(range(-2, 3), repeat=2), key=np.linalg.norm)[:15]
        images = pixels.reshape(-1, 28, 28)
        parts = [pca.transform(np.roll(images, by, (1, 2)).reshape(-1, 784)) for by in shifts]
        CACHE.mkdir(parents=True, exist_ok=True)
        np.save(path, np.random.default_rng(0).permutation(np.concatenate(parts))[:1_000_000])
    return first_rows(path, rows)


def moved_fashion(rows: int) -> NDArray[np.float32]:
    """Up to ten million, which all differ: the images moved further, and also mirrored."""
    path = CACHE / "moved-fashion.npy"
    if not path.exists():
        from sklearn.decomposition import PCA

        pixels = fashion_pixels()
        pca = PCA(50, svd_solver="covariance_eigh").fit(pixels)
        axes = pca.components_.reshape(50, 28, 28)
        shifts = sorted(itertools.product(range(-5, 6), repeat=2), key=np.linalg.norm)[:72]
        moved = np.empty((len(shifts), 2, len(pixels), 50), np.float32)
        for part, by in zip(moved, shifts, strict=True):
            # It is cheaper to move the axes than the images.
            own = np.roll(axes, by, (1, 2))
            for out, each in zip(part, (own, own[:, :, ::-1]), strict=True):
                out[:] = pixels @ each.reshape(50, 784).T - pca.components_ @ pca.mean_
        moved = moved.reshape(-1, 50)
        # Rows that differ in their first two columns are no duplicates.
        distinct = np.unique(moved.view(np.uint64)[:, 0], return_index=True)[1]
        CACHE.mkdir(parents=True, exist_ok=True)
        np.save(path, moved[np.random.default_rng(0).permutation(distinct)[:10_000_000]])
    return first_rows(path, rows)


def fashion_labels() -> NDArray[np.uint8]:
    header = 8
    paths = (FASHION / f"{part}-labels-idx1-ubyte.gz" for part in ("train", "t10k"))
    return np.concatenate(
        [
            np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=header)
            for path in paths
        ]
    )


def shifted_fashion_labels(rows: int) -> NDArray[np.uint8]:
    return np.random.default_rng(0).permutation(np.tile(fashion_labels(), 15))[:rows]


def half_identical() -> NDArray[np.float32]:
    data = fashion(70_000)
    data[35_000:] = data[0]
    return data


def with_outlier() -> NDArray[np.float32]:
    data = fashion(70_000)
    data[0] *= 1e6
    return data


def separate_clusters() -> NDArray[np.float32]:
    random = np.random.default_rng(0)
    centers = random.normal(0, 10, (1000, 50))
    return (np.repeat(centers, 70, axis=0) + random.normal(size=(70_000, 50))).astype(np.float32)


def sorted_by_class() -> NDArray[np.float32]:
    return fashion(70_000)[np.argsort(fashion_labels(), kind="stable")]


# Each with the rows on which its map is scored.
AWKWARD = {
    "fashion-70000": (partial(fashion, 70_000), np.s_[:]),
    "Half the rows identical": (half_identical, np.s_[:35_000]),
    "One row a million times farther out": (with_outlier, np.s_[1:]),
    "1,000 separate clusters": (separate_clusters, np.s_[:]),
    "Sorted by class": (sorted_by_class, np.s_[:]),
}
