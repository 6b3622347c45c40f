"""Runs clang-tidy on C++ files, many at a time.

Most of a file's time goes to parsing system headers, so the files of a folder are joined and
linted as one. A joined text that fails, through a finding or two private names that clash, is
halved and tried again. Only what is found in a file on its own is reported.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

CONFIG = Path(__file__).resolve().parents[1] / ".clang-tidy"
Flags = tuple[str, ...]


def flags_by_file(build: Path) -> dict[Path, Flags]:
    entries = json.loads((build / "compile_commands.json").read_text())
    # CMake writes: compiler FLAGS -o OBJECT -c SOURCE
    return {Path(e["file"]).resolve(): tuple(shlex.split(e["command"])[1:-4]) for e in entries}


def groups(files: list[Path], flags: dict[Path, Flags]) -> list[list[Path]]:
    """The files that can be joined, largest group first."""
    found: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
    for file in files:
        # A Highway kernel includes itself, once for each instruction set.
        alone = file not in flags or "HWY_TARGET_INCLUDE" in file.read_text()
        found[(file, ()) if alone else (file.parent, flags[file])].append(file)
    return sorted(found.values(), key=len, reverse=True)


def tidy(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = ["clang-tidy-22", "--quiet", f"--config-file={CONFIG}", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def lint(files: list[Path], build: Path, flags: dict[Path, Flags]) -> bool:
    if len(files) == 1:
        done = tidy("-p", build, files[0])
        if done.returncode != 0:
            print(done.stdout + done.stderr, end="", flush=True)
        return done.returncode == 0

    # Pasted, not included: some checks look only at the main file.
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        joined.write(b"\n".join(file.read_bytes() for file in files))
        joined.flush()
        if tidy(joined.name, "--", *flags[files[0]], "-iquote", files[0].parent).returncode == 0:
            return True
    half = len(files) // 2
    return lint(files[:half], build, flags) & lint(files[half:], build, flags)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    flags = flags_by_file(arguments.build)
    work = groups([file.resolve() for file in arguments.files], flags)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passed = list(pool.map(partial(lint, build=arguments.build, flags=flags), work))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
