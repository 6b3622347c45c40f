"""Installs the package in new environments, as users do. Run by `make test-packaging`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# What manylinux lets a wheel expect of any system.
EVERYWHERE = ("libc.", "libm.", "libz.", "libgcc_s.", "libstdc++.", "libpthread.", "libdl.")
USE = """
import importlib.resources, numpy, truemap
X = numpy.random.default_rng(0).normal(size=(50, 2))
Y = truemap.LocalMDS().fit_transform(X)
assert truemap.check(X, Y).trustworthiness > 0.999
assert "<script>" in truemap.report(X, Y).html
assert importlib.resources.files(truemap).joinpath("py.typed").is_file()
assert importlib.resources.files(truemap).joinpath("_widget.js").is_file()
print(truemap.__version__)
"""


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
    [("*.whl", ["c++", "g++", "cmake", "node", "npm"]), ("*.tar.gz", ["node", "npm"]), ("git", [])],
)
def test_an_install_works_outside_the_checkout(pattern, broken_tools, tmp_path):
    (source,) = [f"git+{ROOT.as_uri()}"] if pattern == "git" else (ROOT / "dist").glob(pattern)
    programs = install(source, tmp_path, broken_tools)

    def use(program, *arguments):
        return run(programs / program, *arguments, folder=tmp_path, PATH="", PYTHONPATH="")

    assert use("truemap", "--version").split()[-1] == use("python", "-c", USE).strip()
    use("truemap", "map", ROOT / "examples" / "digits.csv", "-o", "map.csv", "--report", "map.html")
    assert len((tmp_path / "map.csv").read_text().splitlines()) == 1 + 1797
    assert (tmp_path / "map.html").stat().st_size > 100_000

    if pattern == "*.whl":
        (extension,) = tmp_path.glob("env/lib/*/site-packages/truemap/_core*.so")
        linked = [line.strip() for line in run("ldd", extension, folder=tmp_path).splitlines()]
        from_system = [line for line in linked if "=>" in line and str(tmp_path) not in line]
        assert from_system
        licenses = {path.stem for path in extension.with_name("licenses").iterdir()}
        assert licenses >= {"libfmt", "libhwy", "libeigen3", "nanobind", "Apache-2.0"}
        assert [line for line in from_system if not line.startswith(EVERYWHERE)] == []
