"""Installs the package in new environments, as users do. Run by `make test-packaging`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# What manylinux lets a wheel expect of any system.
EVERYWHERE = ("libc.", "libm.", "libz.", "libgcc_s.", "libstdc++.", "libpthread.", "libdl.")


def run(*command, folder, **variables):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder, broken_tools):
    """Installs into `folder`/env, where each of `broken_tools` fails if it is called."""
    run(sys.executable, "-m", "venv", "env", folder=folder)
    programs = folder / "env" / "bin"
    for tool in broken_tools:
        (programs / tool).symlink_to("/bin/false")
    # With paths made relative to these folders, ccache finds what the other builds compiled.
    run(
        *(programs / "pip", "install", "--no-compile", source),
        folder=folder,
        PATH=f"{programs}:{os.environ['PATH']}",
        TMPDIR=str(folder),
        CCACHE_BASEDIR=str(folder),
    )
    return programs


@pytest.mark.parametrize(
    ("pattern", "broken_tools"),
    [
        ("*.whl", ["c++", "g++", "cmake", "node", "npm"]),
        ("truemap-*.tar.gz", ["node", "npm"]),
        ("git", []),
    ],
)
def test_an_install_works_outside_the_checkout(pattern, broken_tools, tmp_path):
    (source,) = [f"git+{ROOT.as_uri()}"] if pattern == "git" else (ROOT / "dist").glob(pattern)
    programs = install(source, tmp_path, broken_tools)
    script = Path(__file__).with_name("use_installed.py")
    run(programs / "python", script, folder=tmp_path, PATH="", PYTHONPATH="")

    if pattern == "*.whl":
        (extension,) = tmp_path.glob("env/lib/*/site-packages/truemap/_core*.so")
        linked = [line.strip() for line in run("ldd", extension, folder=tmp_path).splitlines()]
        from_system = [line for line in linked if "=>" in line and str(tmp_path) not in line]
        assert from_system
        assert [line for line in from_system if not line.startswith(EVERYWHERE)] == []
