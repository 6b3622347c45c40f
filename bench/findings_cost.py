"""The time and memory of findings beside the check's, and of `explain` beside scanpy's ranking.

Also counts the flipped labels that are doubted first. `--texts FILE` adds a Parquet file of
embedded texts to that, with a column `section` and a last column of vectors.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from datasets import CACHE, fashion, fashion_labels, shifted_fashion, shifted_fashion_labels
from labelled import digits, texts
from timing import peak_megabytes, print_head, print_row, run_apart

import truemap


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def rows_and_labels(rows: int) -> tuple[np.ndarray, np.ndarray]:
    if rows == 70_000:
        return fashion(rows), fashion_labels()
    return shifted_fashion(rows), shifted_fashion_labels(rows)


def kept_map(rows: int) -> np.ndarray:
    """UMAP's for 70,000 rows, as it has islands. It would take hours for a million."""
    path = CACHE / f"findings-map-{rows}.npy"
    if not path.exists():
        from umap import UMAP

        mapper = UMAP(random_state=0) if rows == 70_000 else truemap.LocalMDS()
        np.save(path, mapper.fit_transform(rows_and_labels(rows)[0]))
    return np.asarray(np.load(path))


def cost_of_findings(rows: int, with_labels: bool, threads: int) -> tuple[float, ...]:
    data, labels = rows_and_labels(rows)
    flat = kept_map(rows)
    start = time.perf_counter()
    found = truemap.check(data, flat, labels=labels if with_labels else None, n_jobs=threads)
    checking, before = time.perf_counter() - start, peak_megabytes()
    return checking, seconds_of(lambda: found.findings), before, peak_megabytes()


def cost_of_explaining() -> tuple[float, float, float]:
    import scanpy
    from scipy import sparse

    rng = np.random.default_rng(0)
    kinds = rng.integers(8, size=20_000)
    counts = rng.poisson(rng.gamma(0.3, 0.5, (8, 2000))[kinds])
    logged = np.log1p(1000 * counts / counts.sum(axis=1, keepdims=True), dtype=np.float32)
    cells = scanpy.AnnData(sparse.csr_matrix(logged))
    cells.obs["kind"] = kinds.astype(str)
    cells.strings_to_categoricals()
    places = rng.normal(size=(len(kinds), 2))
    found = truemap.check(places, places, n_jobs=1)
    contenders = (
        partial(found.explain, kinds == 0, features=cells),
        partial(scanpy.tl.rank_genes_groups, cells, "kind", groups=["0"], method="wilcoxon"),
    )
    ours, theirs = (
        float(np.median([seconds_of(work) for _ in range(4)][1:])) for work in contenders
    )
    return ours, theirs, cells.X.nnz / logged.size


def flips_doubted(data: np.ndarray, labels: np.ndarray, metric: str, seed: int) -> int:
    rng = np.random.default_rng(seed)
    codes = np.unique(labels, return_inverse=True)[1]
    flipped = rng.choice(len(codes), 100, replace=False)
    kinds = codes.max() + 1
    codes[flipped] = (codes[flipped] + rng.integers(1, kinds, 100)) % kinds
    found = truemap.check(data, data[:, 20:22], labels=codes, metric=metric)
    return int(np.isin(found.label_doubts["row"][:100], flipped).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts")
    sets = {"digits": (*digits(), "euclidean")}
    if path := parser.parse_args().texts:
        sets["texts"] = (*texts(path), "cosine")
    print_head("Data", "Flipped labels among the first 100 doubts, for five seeds")
    for name, arguments in sets.items():
        print_row(name, ", ".join(str(flips_doubted(*arguments, seed)) for seed in range(5)))

    ours, theirs, filled = run_apart(cost_of_explaining)
    print_head("Cells that are not 0", "explain", "scanpy", "Times faster")
    print_row(f"{filled:.0%}", f"{ours:.3f} s", f"{theirs:.2f} s", f"{theirs / ours:.0f}")

    print_head("Rows", "Labels", "Check", "Findings", "Peak memory, before and after findings")
    for rows, with_labels in [(70_000, False), (70_000, True), (250_000, True), (1_000_000, True)]:
        kept_map(rows)
        checking, finding, before, after = run_apart(
            partial(cost_of_findings, rows, with_labels, 2), 2
        )
        times = f"{checking:.1f} s", f"{finding:.1f} s"
        print_row(
            f"{rows:,}", "yes" if with_labels else "no", *times, f"{before:.0f}, {after:.0f} MB"
        )


if __name__ == "__main__":
    main()
