"""Uses the installed package as a user would, on any system. Every released wheel must pass."""

import subprocess
import sysconfig
import tempfile
from pathlib import Path

import numpy as np

import truemap

DIGITS = Path(__file__).resolve().parents[2] / "examples" / "digits.csv"
PACKAGE = Path(truemap.__file__).parent
HELD = {"CLI11", "Eigen3", "FastFloat", "fmt", "hwy", "nanobind", "nlohmann_json", "robin-map"}


def command(*arguments):
    program = Path(sysconfig.get_path("scripts")) / "truemap"
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE).stdout


def use_the_package(folder):
    X = np.random.default_rng(0).normal(size=(300, 2))
    model = truemap.LocalMDS(random_state=0, n_jobs=1)
    Y = model.fit_transform(X)
    assert truemap.check(X, Y).trustworthiness > 0.999
    assert np.array_equal(Y, truemap.LocalMDS(random_state=0, n_jobs=3).fit_transform(X))
    assert "<script>" in truemap.report(X, Y).html

    model.save(folder / "model.truemap")
    assert np.array_equal(truemap.load(folder / "model.truemap").embedding_, Y)

    try:
        truemap.check(X, Y[1:])
    except ValueError:
        pass
    else:
        raise AssertionError("a map of too few rows was not refused")


def map_many_rows():
    """So many and so wide that they are sketched, searched approximately and sampled."""
    rng = np.random.default_rng(0)
    sheet = rng.uniform(size=(12_000, 2))
    X = sheet @ np.linalg.qr(rng.normal(size=(100, 2)))[0].T
    shaken = sheet + rng.normal(scale=0.05, size=sheet.shape)
    before = truemap.check(X, shaken).trustworthiness
    # A flat sheet has a perfect map, so each of these must beat the shaken one.
    maps = [method().fit_transform(X) for method in (truemap.LocalMDS, truemap.MultiscaleMap)]
    for Y in [*maps, truemap.mend(X, shaken)]:
        assert truemap.check(X, Y).trustworthiness > before


def use_the_command(folder):
    assert command("--version").split()[-1].decode() == truemap.__version__
    command("map", DIGITS, "-o", folder / "map.csv", "--report", folder / "map.html")
    assert len((folder / "map.csv").read_text().splitlines()) == 1 + 1797
    assert (folder / "map.html").stat().st_size > 100_000
    assert b"\r" not in command("generate", "open-box")


def look_at_the_files():
    assert (PACKAGE / "py.typed").is_file()
    assert (PACKAGE / "_widget.js").is_file()
    licensed = {path.stem for path in PACKAGE.glob("licenses/*.txt") if path.stat().st_size > 500}
    assert licensed >= HELD, licensed
    # auditwheel, delvewheel and delocate copy in shared libraries, but not their licences.
    for library in [*PACKAGE.parent.glob("truemap.libs/*"), *PACKAGE.glob(".dylibs/*")]:
        assert library.name.removeprefix("lib").split(".")[0].split("-")[0] in licensed, library


with tempfile.TemporaryDirectory(prefix="données 地図 ") as name:
    use_the_package(Path(name))
    use_the_command(Path(name))
map_many_rows()
look_at_the_files()
