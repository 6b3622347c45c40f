"""How truemap holds up on many rows. Prints Markdown tables. Run it on an idle machine."""

import argparse
import time
from collections.abc import Callable
from functools import partial

import contenders
import numpy as np
from contenders import Rows
from datasets import AWKWARD, fashion, moved_fashion, shifted_fashion
from scipy.stats import spearmanr
from timing import measure_apart, print_head, print_row, run_apart

import truemap

SCORES = ("trustworthiness", "continuity", "neighbors_kept", "sammon_stress")
PRESSURES = ("false_neighbor_stress", "tear_stress")


def engines() -> None:
    data = fashion(20_000)
    print_head("Method", "Engine", "Time", "T", "C", "Sammon stress")
    kinds = truemap.LocalMDS, truemap.DDHDS, truemap.CurvilinearComponentAnalysis, truemap.Sammon
    for kind in kinds:
        for engine in ("exact", "multilevel"):
            start = time.perf_counter()
            embedding = kind(engine=engine, n_jobs=2).fit_transform(data)
            seconds = time.perf_counter() - start
            found = truemap.check(data, embedding, sample="all")
            scores = f"{found.trustworthiness:.4f}", f"{found.continuity:.4f}"
            name = f"`{kind.method}`" if engine == "exact" else ""
            print_row(name, engine, f"{seconds:.2g} s", *scores, f"{found.sammon_stress:.4f}")


def map_and_check(load: Callable[[int], Rows], sizes: tuple[int, int]) -> None:
    run_apart(partial(load, 1), 2)
    print_head("Rows", "Time", "Times the first", "Peak memory", "Quality")
    first = None
    for rows in sizes:
        result = measure_apart(contenders.truemap_map_and_check, partial(load, rows), 2)
        assert isinstance(result.outcome, dict)
        first = first or result.seconds
        times = f"{result.seconds:,.1f} s", f"{result.seconds / first:.1f}"
        quality = ", ".join(f"{name} {value:.4f}" for name, value in result.outcome.items())
        print_row(f"{rows:,}", *times, f"{result.megabytes:,.0f} MB", quality)


def million() -> None:
    map_and_check(shifted_fashion, (100_000, 1_000_000))


def ten_million() -> None:
    map_and_check(moved_fashion, (1_000_000, 10_000_000))


def estimates() -> None:
    data = fashion(20_000)
    embedding = truemap.LocalMDS().fit_transform(data)
    exact = truemap.check(data, embedding, sample="all")
    found = [truemap.check(data, embedding, random_state=seed) for seed in range(100)]
    print_head("Score", "Exact", "Mean half-width", "Intervals that cover it, of 100")
    for name in (*SCORES, *PRESSURES):
        value = getattr(exact, name)
        low, high = np.array([one.intervals[name] for one in found]).T
        covered = np.sum((low <= value) & (value <= high))
        print_row(f"`{name}`", f"{value:.4g}", f"{np.mean(high - low) / 2:.2g}", covered)

    data = fashion(70_000)
    embedding = truemap.LocalMDS().fit_transform(data)
    exact, estimate = (truemap.check(data, embedding, sample=sample) for sample in ("all", "auto"))
    print_head("Per point", "Rank correlation with the exact values")
    for name in list(exact.points)[2:]:
        print_row(f"`{name}`", f"{spearmanr(exact.points[name], estimate.points[name])[0]:.3f}")


def awkward() -> None:
    def quality(data: Rows, embedding: Rows, rows: slice) -> tuple[str, str]:
        found = truemap.check(data[rows], embedding[rows])
        return f"{found.trustworthiness:.4f}", f"{found.continuity:.4f}"

    fashion(1)
    print_head("70,000 rows", "Time", "Peak memory", "T", "C")
    for name, (load, sound_rows) in AWKWARD.items():
        result = measure_apart(contenders.truemap_local_mds, load, 2, least_seconds=2)
        cost = f"{result.seconds:.2g} s", f"{result.megabytes:,.0f} MB"
        print_row(name, *cost, *quality(load(), np.asarray(result.outcome), sound_rows))


def main() -> None:
    parts = {part.__name__: part for part in (engines, million, estimates, awkward)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*parts, "ten_million"], default=list(parts))
    parts["ten_million"] = ten_million  # Only by name, as it needs 16 GB.
    for name in parser.parse_args().only:
        parts[name]()


if __name__ == "__main__":
    main()
