"""The pinned downloads, on a made-up release, and the bundle that `make source-bundle` wrote."""

import hashlib
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUNDLE = ROOT / "build" / "bundle"
FOLDERS = ("boost", "Eigen", "fast_float", "fmt", "hwy", "nlohmann")


def cmake(*arguments):
    return subprocess.run(["cmake", *arguments], capture_output=True, text=True, check=False)


@pytest.fixture
def release(tmp_path):
    for name in ("LICENSE", "toy/toy.h", "doc/large.html"):
        path = tmp_path / "toy-1" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"The text of {name}")
    return Path(shutil.make_archive(tmp_path / "toy-1", "gztar", tmp_path, "toy-1"))


def configure(release, *flags, sha256=None):
    """Configures a project that needs the release, and gathers its licence."""
    folder = release.parent
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.24)
        project(user NONE)
        option(TRUEMAP_FETCH "" ON)
        option(INSTALLED "" OFF)
        include({ROOT}/cmake/Require.cmake)
        include({ROOT}/cmake/Licenses.cmake)
        truemap_pin(toy TARGET toy::toy DEBIAN libtoy-dev URL {release.as_uri()}
                    SHA256 {sha256 or hashlib.sha256(release.read_bytes()).hexdigest()}
                    HEADERS . LICENSES LICENSE UNPACK toy-1/toy toy-1/LICENSE)
        if(INSTALLED)
          add_library(toy::toy INTERFACE IMPORTED)
        endif()
        truemap_require(toy)
        truemap_write_licenses({folder}/licenses "" toy)
    """)
    done = cmake("-S", folder, "-B", folder / "build", *flags)
    return " ".join(done.stderr.split()) if done.returncode else None


def test_only_the_needed_parts_of_a_download_are_unpacked(release):
    assert configure(release) is None
    unpacked = release.parent / "build" / "_deps" / "toy"
    assert (unpacked / "toy" / "toy.h").is_file()
    assert not (unpacked / "doc").exists()


def test_a_download_with_another_checksum_is_refused(release):
    error = configure(release, sha256="0" * 64)
    assert "does not have the SHA-256" in error
    assert "apt-get install libtoy-dev" in error
    assert not list(release.parent.glob("build/_deps/*"))


@pytest.mark.parametrize("is_intact", [True, False])
def test_a_kept_archive_spares_the_download_if_it_is_intact(release, is_intact):
    sources = release.parent / "sources"
    sources.mkdir()
    content = release.read_bytes()
    (sources / "toy-kept.tar.gz").write_bytes(content if is_intact else content + b"\0")
    release.unlink()
    sha256 = hashlib.sha256(content).hexdigest()
    error = configure(release, f"-DTRUEMAP_SOURCES={sources}", sha256=sha256)
    assert error is None if is_intact else "could not be downloaded" in error


@pytest.mark.parametrize("installed", ["ON", "OFF"])
def test_the_release_gives_the_licence(release, installed):
    assert configure(release, f"-DINSTALLED={installed}") is None
    assert (release.parent / "licenses" / "toy.txt").read_text() == "The text of LICENSE\n"


def test_a_missing_licence_is_an_error(release):
    error = configure(release, "-DINSTALLED=ON", "-DTRUEMAP_FETCH=OFF")
    assert "The licence of toy was not found" in error


def test_the_bundle_can_go_into_an_r_package():
    files = [path for path in BUNDLE.rglob("*") if path.is_file()]
    names = [path.relative_to(BUNDLE).as_posix() for path in files]
    assert "viewer/prebuilt/viewer.html" in names
    assert [name for name in names if len(name) >= 75 or re.search(r"(^|/)\.|Makefile", name)] == []
    assert [path for path in files if path.stat().st_mode & 0o111] == []
    licenses = [path for path in BUNDLE.glob("licenses/*") if path.stat().st_size > 500]
    assert len(licenses) == len(list(BUNDLE.glob("vendor/*"))) == len(FOLDERS)


def test_the_bundle_includes_no_installed_copy(tmp_path):
    """A header that the bundle lacked would be taken from /usr/include, unnoticed."""
    flags = ["-DTRUEMAP_BUILD_CLI=OFF", "-DCMAKE_UNITY_BUILD=ON"]
    assert cmake("-S", BUNDLE, "-B", tmp_path, *flags).returncode == 0
    included = set()
    for unit in json.loads((tmp_path / "compile_commands.json").read_text()):
        # -MG lets the viewer's source, which the build writes, be absent.
        command = re.sub(r" -o \S+ -c ", " -M -MG ", unit["command"])
        included.update(subprocess.check_output(command, shell=True, text=True).split())
    for folder in FOLDERS:
        headers = [name for name in included if f"/{folder}/" in f"/{name}" and ":" not in name]
        assert headers
        assert [name for name in headers if not name.startswith(f"{BUNDLE}/vendor/")] == []
