"""The benchmarks' data, made once from installed packages and kept under build/."""

import gzip
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FASHION = Path("/usr/share/datasets/fashion-mnist")
CACHE = Path(__file__).parent.parent / "build" / "bench"


def fashion_pixels() -> NDArray[np.float64]:
    """Fashion-MNIST (Zalando Research): the training and then the test images, from 0 to 1."""
    header = 16
    images = [
        np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=header)
        for path in (FASHION / f"{part}-images-idx3-ubyte.gz" for part in ("train", "t10k"))
    ]
    return np.concatenate(images).reshape(-1, 784) / 255


def fashion(rows: int) -> NDArray[np.float32]:
    """The first rows, on the 50 principal components of all 70,000."""
    path = CACHE / "fashion.npy"
    if not path.exists():
        from sklearn.decomposition import PCA

        CACHE.mkdir(parents=True, exist_ok=True)
        reduced = PCA(50, svd_solver="covariance_eigh").fit_transform(fashion_pixels())
        np.save(path, reduced.astype(np.float32))
    return np.array(np.load(path, mmap_mode="r")[:rows])
