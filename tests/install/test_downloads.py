"""The pinned downloads, on a made-up release. One is used only if it has its checksum."""

import hashlib
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def publish(folder, header):
    for name, text in {"LICENSE": "The terms", "toy/toy.h": header, "doc/large.html": ""}.items():
        path = folder / "toy-1" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return Path(shutil.make_archive(folder / "toy-1", "gztar", folder, "toy-1"))


@pytest.fixture
def release(tmp_path):
    return publish(tmp_path, "first")


def checksum(release):
    return hashlib.sha256(release.read_bytes()).hexdigest()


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
                    SHA256 "{checksum(release) if sha256 is None else sha256}"
                    HEADERS . LICENSES LICENSE UNPACK toy-1/toy toy-1/LICENSE)
        if(INSTALLED)
          add_library(toy::toy INTERFACE IMPORTED)
        endif()
        truemap_require(toy)
        truemap_write_licenses({folder}/licenses "" toy)
    """)
    command = ["cmake", "-G", "Ninja", "-S", folder, "-B", folder / "build", *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return " ".join(done.stderr.split()) if done.returncode else None


def downloads(release):
    return release.parent / "build" / "_deps"


def header(release):
    return (downloads(release) / "toy" / "toy" / "toy.h").read_text()


def test_only_the_needed_parts_are_unpacked(release):
    assert configure(release) is None
    assert header(release) == "first"
    assert not (downloads(release) / "toy" / "doc").exists()


def test_the_right_archive_is_downloaded_once(release):
    sha256 = checksum(release)
    assert configure(release) is None
    release.unlink()
    assert configure(release, sha256=sha256) is None
    assert header(release) == "first"


def test_another_archive_is_refused_and_not_kept(release):
    sha256 = checksum(release)
    publish(release.parent, "wrong")
    error = configure(release, sha256=sha256)
    assert f"does not have the SHA-256 {sha256}" in error
    assert "apt-get install libtoy-dev" in error
    assert not list(downloads(release).glob("*"))


def test_an_archive_without_a_checksum_is_refused(release):
    assert "SHA-256" in configure(release, sha256="")


def test_a_new_pin_replaces_what_was_unpacked(release):
    assert configure(release) is None
    assert configure(publish(release.parent, "second")) is None
    assert header(release) == "second"


def test_a_failed_download_leaves_nothing(release):
    release.unlink()
    assert "could not be downloaded" in configure(release, sha256="0" * 64)
    assert not list(downloads(release).glob("*"))


@pytest.mark.parametrize("is_intact", [True, False])
def test_a_kept_archive_spares_the_download_if_it_is_intact(release, is_intact):
    sources = release.parent / "sources"
    sources.mkdir()
    content, sha256 = release.read_bytes(), checksum(release)
    (sources / "toy-kept.tar.gz").write_bytes(content if is_intact else content + b"\0")
    release.unlink()
    error = configure(release, f"-DTRUEMAP_SOURCES={sources}", sha256=sha256)
    assert error is None if is_intact else "could not be downloaded" in error


@pytest.mark.parametrize("installed", ["ON", "OFF"])
def test_the_release_gives_the_licence(release, installed):
    assert configure(release, f"-DINSTALLED={installed}") is None
    assert (release.parent / "licenses" / "toy.txt").read_text() == "The terms\n"


def test_a_missing_licence_is_an_error(release):
    error = configure(release, "-DINSTALLED=ON", "-DTRUEMAP_FETCH=OFF")
    assert "The licence of toy was not found" in error


def test_every_library_has_a_checksum():
    text = (ROOT / "cmake" / "Pins.cmake").read_text()
    pinned = re.findall(r"URL https://\S+\s+SHA256 [0-9a-f]{64}\b", text)
    assert len(pinned) == text.count("://") > 0
