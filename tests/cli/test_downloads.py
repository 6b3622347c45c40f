"""A library that the build downloads is used only if it has its checksum."""

import hashlib
import re
import subprocess
import tarfile
from pathlib import Path

import pytest

CMAKE = Path(__file__).resolve().parents[2] / "cmake"
PROJECT = """
cmake_minimum_required(VERSION 3.24)
project(user LANGUAGES NONE)
set(TRUEMAP_FETCH ON)
include({cmake}/Require.cmake)
truemap_pin(mock DEBIAN libmock-dev HEADERS . TARGET mock::mock URL {url} SHA256 "{sha256}")
truemap_require(mock)
"""


class Project:
    """Needs one library, whose archive it takes from a folder."""

    def __init__(self, folder):
        self.folder = folder
        self.archive = folder / "1.0.tar.gz"
        self.downloads = folder / "build" / "_deps"

    def publish(self, text):
        """Returns the archive's checksum."""
        (self.folder / "mock.h").write_text(text)
        with tarfile.open(self.archive, "w:gz") as archive:
            archive.add(self.folder / "mock.h", "mock-1.0/mock.h")
        return hashlib.sha256(self.archive.read_bytes()).hexdigest()

    def configure(self, sha256):
        """Returns the error, if there is one."""
        text = PROJECT.format(cmake=CMAKE, url=self.archive.as_uri(), sha256=sha256)
        (self.folder / "CMakeLists.txt").write_text(text)
        command = ["cmake", "-G", "Ninja", "-S", self.folder, "-B", self.downloads.parent]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return " ".join(done.stderr.split()) if done.returncode else None

    def header(self):
        return (self.downloads / "mock" / "mock.h").read_text()

    def kept(self):
        return [path for path in self.downloads.rglob("*") if path.is_file()]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_the_right_archive_is_downloaded_once(project):
    sha256 = project.publish("right")
    assert project.configure(sha256) is None
    project.archive.unlink()
    assert project.configure(sha256) is None
    assert project.header() == "right"


def test_another_archive_is_refused_and_not_kept(project):
    sha256 = project.publish("right")
    project.publish("wrong")
    error = project.configure(sha256)
    assert f"does not have the SHA-256 {sha256}" in error
    assert "apt-get install libmock-dev" in error
    assert project.kept() == []


def test_an_archive_without_a_checksum_is_refused(project):
    project.publish("right")
    assert "SHA-256" in project.configure("")


def test_a_kept_archive_is_checked_again(project):
    assert project.configure(project.publish("old")) is None
    assert project.configure(project.publish("new")) is None
    assert project.header() == "new"


def test_a_failed_download_leaves_nothing(project):
    assert "could not be downloaded" in project.configure("0" * 64)
    assert project.kept() == []


def test_every_library_has_a_checksum():
    text = (CMAKE / "Pins.cmake").read_text()
    pinned = re.findall(r"URL https://\S+\s+SHA256 [0-9a-f]{64}\b", text)
    assert len(pinned) == text.count("://") > 0
