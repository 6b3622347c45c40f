"""Times reading a large CSV against pandas, one thread each.

    python bench/read_csv.py build/release/truemap [--megabytes 1000] [--digits 8]

The file's last cell is missing, so the command stops once it has built the array.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

COLUMNS = 100
BLOCK_ROWS = 2000
PANDAS = """
import sys, time, pandas
start = time.perf_counter()
pandas.read_csv(sys.argv[1], dtype="float64")
print(time.perf_counter() - start)
"""


def write_table(path: Path, megabytes: int, digits: int) -> int:
    """Gives the number of rows."""
    block = np.random.default_rng(0).normal(size=(BLOCK_ROWS, COLUMNS))
    text = "".join(",".join(f"{value:.{digits}g}" for value in row) + "\n" for row in block)
    blocks = -(-megabytes * 10**6 // len(text))
    with path.open("w") as file:
        file.write(",".join(f"f{column}" for column in range(COLUMNS)) + "\n")
        for _ in range(blocks):
            file.write(text)
        file.write("1," * (COLUMNS - 1) + "NA\n")
    return blocks * BLOCK_ROWS + 1


def measure(command: list[str]) -> tuple[str, float, int]:
    """Gives the output, the seconds and the peak bytes."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout is not None
        output = process.stdout.read().decode()
        _, _, usage = os.wait4(process.pid, 0)
    return output, time.perf_counter() - start, usage.ru_maxrss * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("truemap")
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--digits", type=int, default=8)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        rows = write_table(path, arguments.megabytes, arguments.digits)
        array_bytes = rows * COLUMNS * 8
        print(f"{path.stat().st_size / 1e6:.0f} MB of text, an array of {array_bytes / 1e6:.0f} MB")

        def report(name: str, seconds: float, peak: int) -> None:
            print(f"{name}: {seconds:.1f} s, {peak / 1e6:.0f} MB, {peak / array_bytes:.2f} arrays")

        output, seconds, peak = measure([arguments.truemap, "map", str(path), "--threads", "1"])
        if f"line {rows + 1}," not in output:
            sys.exit(f"truemap did not read to the end: {output}")
        report("truemap", seconds, peak)
        output, _, peak = measure([sys.executable, "-c", PANDAS, str(path)])
        report("pandas", float(output), peak)


if __name__ == "__main__":
    main()
