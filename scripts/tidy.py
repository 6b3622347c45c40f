"""Runs clang-tidy on C++ files, many at a time.

Most of a file's time goes to parsing system headers, so the files of a folder are joined and
linted as one. A joined text that fails, through a finding or two private names that clash, is
halved and tried again. Only what is found in a file on its own is reported.

A pass is remembered in the user's cache folder, under a hash of all that it depends on.
"""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONFIG = ROOT / ".clang-tidy"
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "truemap" / "tidy"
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


def flags_for(file: Path, flags: dict[Path, Flags]) -> Flags:
    """A file that CMake does not build takes the fullest flags among its nearest neighbours."""

    def closeness(other: Path) -> tuple[int, int]:
        return len(Path(os.path.commonpath([file, other])).parts), len(flags[other])

    return (*flags[max(flags, key=closeness)], "-iquote", str(file.parent))


def joined_text(files: list[Path]) -> bytes:
    # Pasted, not included: some checks look only at the main file.
    return b"\n".join(file.read_bytes() for file in files)


def tidy(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = ["clang-tidy-22", "--quiet", f"--config-file={CONFIG}", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@cache
def linter_identity() -> bytes:
    # The compiler comes in the linter's own release, and names its build but not the processor.
    version = subprocess.run(["clang-22", "--version"], capture_output=True, check=True).stdout
    return version + CONFIG.read_bytes() + Path(__file__).read_bytes()


def record_of_pass(files: list[Path], flags: Flags) -> Path | None:
    """The file that exists if this very text has passed before, in any clone."""
    # Unlike plain preprocessing, this keeps the comments and macros, which checks also read.
    command = ["clang-22", "-x", "c++", "-E", "-frewrite-includes", *flags, "-"]
    done = subprocess.run(command, input=joined_text(files), capture_output=True, check=False)
    if done.returncode != 0:
        return None
    inputs = linter_identity() + shlex.join(flags).encode() + done.stdout
    return PASSES / hashlib.sha256(inputs.replace(bytes(ROOT), b"")).hexdigest()


def lint_anew(files: list[Path], flags: Flags) -> bool:
    if len(files) == 1:
        done = tidy(files[0], "--", *flags)
        if done.returncode != 0:
            print(done.stdout + done.stderr, end="", flush=True)
        return done.returncode == 0

    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        joined.write(joined_text(files))
        joined.flush()
        if tidy(joined.name, "--", *flags).returncode == 0:
            return True
    half = len(files) // 2
    return lint(files[:half], flags) & lint(files[half:], flags)


def lint(files: list[Path], flags: Flags) -> bool:
    record = record_of_pass(files, flags)
    if record and record.exists():
        return True
    passed = lint_anew(files, flags)
    # A file may have been edited meanwhile.
    if passed and record and record == record_of_pass(files, flags):
        PASSES.mkdir(parents=True, exist_ok=True)
        record.touch()
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    flags = flags_by_file(arguments.build)
    work = groups([file.resolve() for file in arguments.files], flags)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passed = list(pool.map(lambda files: lint(files, flags_for(files[0], flags)), work))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
