"""Times the R package beside the command and uwot, on the same rows. Run it on an idle machine."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from datasets import fashion
from timing import THREAD_LIMITS, print_head, print_row

import truemap

ROWS = 70_000
RUNS = 3
SCRIPT = Path(__file__).with_name("from_r.R")


def in_r(folder: Path, program: str, threads: int) -> tuple[float, np.ndarray]:
    printed = subprocess.check_output(
        ["Rscript", SCRIPT, folder, program, str(ROWS), str(threads)], text=True
    )
    return float(printed), np.fromfile(folder / "map.bin").reshape(-1, ROWS).T


def by_command(folder: Path, method: str, threads: int) -> tuple[float, np.ndarray]:
    outputs = ["-o", folder / "map.npy", "--save", folder / "model.truemap"]
    command = [os.environ["TRUEMAP_COMMAND"], "map", folder / "rows.npy", "-m", method, *outputs]
    start = time.perf_counter()
    subprocess.run([*command, "--threads", str(threads), "--quiet"], check=True)
    return time.perf_counter() - start, np.load(folder / "map.npy")


def main(threads: int = 1) -> None:
    os.environ.update(dict.fromkeys(THREAD_LIMITS, str(threads)))
    rows = fashion(ROWS).astype(np.float64)

    def report(name: str, runs: list[tuple[float, np.ndarray]]) -> float:
        seconds = statistics.median(seconds for seconds, _ in runs)
        found = truemap.check(rows, runs[0][1])
        scores = found.trustworthiness, found.continuity, found.neighbors_kept
        print_row(name, f"{seconds:.1f} s", *(f"{score:.3f}" for score in scores))
        return seconds

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        np.save(folder / "rows.npy", rows)
        rows.T.tofile(folder / "rows.bin")
        print_head("Program", "Time", "Trustworthiness", "Continuity", "12 nearest kept")
        ratios = {}
        for method in ("local-mds", "multiscale"):
            # In turns, so that a drift of the machine hits both alike.
            pairs = [
                (by_command(folder, method, threads), in_r(folder, method, threads))
                for _ in range(RUNS)
            ]
            command = report(f"`{method}`, by the command", [pair[0] for pair in pairs])
            ratios[method] = report(f"`{method}`, in R", [pair[1] for pair in pairs]) / command
            if not np.array_equal(pairs[0][0][1], pairs[0][1][1]):
                raise SystemExit("R's map is not the command's")
        report("`multiscale`, in R, the map alone", [in_r(folder, "map-alone", threads)])
        report("uwot", [in_r(folder, "uwot", threads)])
    for method, ratio in ratios.items():
        print(f"\nFor {method}, R takes {ratio:.2f} times as long as the command.")


if __name__ == "__main__":
    main()
