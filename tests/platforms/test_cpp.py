"""The C++ tests, as whole programs: an emulator is slow to start one."""

import re
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
FOLDERS = sorted({path.parent.name for path in TESTS.glob("*/*_test.cpp")})
SHARDS = {"core": 8}


def run(platform, folder, *options):
    program = platform.program(f"tests/{folder}_tests")
    done = subprocess.run([*program, *options], capture_output=True, check=False)
    output = (done.stdout + done.stderr).decode(errors="replace").replace("\r\n", "\n")
    assert done.returncode == 0, output
    assert re.search(r"\[=+\] [1-9]\d* tests? from .* ran", output), output
    return output


@pytest.mark.parametrize(
    ("folder", "shard"),
    [(name, shard) for name in FOLDERS if name != "bits" for shard in range(SHARDS.get(name, 1))],
)
def test_program(platform, folder, shard, monkeypatch):
    monkeypatch.setenv("GTEST_TOTAL_SHARDS", str(SHARDS.get(folder, 1)))
    monkeypatch.setenv("GTEST_SHARD_INDEX", str(shard))
    output = run(platform, folder, "--gtest_brief=1")
    assert "SKIPPED" not in output, output


def hashes_in(text):
    """By the name of their line, and their place in it."""
    lines = re.findall(r"(?m)^([a-z][-a-z ]*?)((?: +[0-9a-f]{8})+)$", text)
    return {(name, i): one for name, found in lines for i, one in enumerate(found.split())}


def test_bits(platform):
    """Where bits are not promised, the program prints its hashes, and this says which agree."""
    held = hashes_in((TESTS / "bits/same_bits_test.cpp").read_text())
    output = run(platform, "bits")
    found = held if "[       OK ]" in output else hashes_in(output)
    assert found.keys() == held.keys()
    others = [f"{name} ({i + 1})" for name, i in held if found[name, i] != held[name, i]]
    print(f"{len(held) - len(others)} of {len(held)} hashes agree.", *others, sep="\n")
