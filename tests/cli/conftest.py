"""Fixtures for running the built command as a user would."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def command():
    """The path of the native command."""
    path = ROOT / os.environ.get("TRUEMAP_BUILD", "build/release") / "truemap"
    assert path.exists(), "run `make build` first"
    return path


@pytest.fixture(scope="session")
def digits():
    return ROOT / "examples" / "digits.csv"


@pytest.fixture
def truemap(command, tmp_path):
    """Runs the command in `tmp_path` and checks its exit status.

    Other keywords go to `subprocess.run`. Streams are text unless `encoding=None` is given.
    """

    def run(*args, status=0, **options):
        defaults = {
            "cwd": tmp_path,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "encoding": "utf-8",
            "timeout": 120,
        }
        done = subprocess.run([command, *map(str, args)], check=False, **defaults | options)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def refused(truemap, tmp_path):
    """Runs a command that must fail with one line and leave no file. Returns that line."""

    def run(*args, status=1, **options):
        before = set(tmp_path.iterdir())
        done = truemap(*args, status=status, **options)
        assert done.stdout == ""
        assert done.stderr.startswith("truemap: ")
        assert done.stderr.count("\n") == 1, done.stderr
        assert set(tmp_path.iterdir()) == before
        return done.stderr

    return run


@pytest.fixture
def box(truemap):
    """The name of the open box, written in `tmp_path`."""
    truemap("generate", "open-box", "-o", "box.csv")
    return "box.csv"
