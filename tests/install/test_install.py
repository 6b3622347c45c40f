"""Another CMake project uses the installed package."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("TRUEMAP_BUILD", "build/release")


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """Holds the installation, moved after installing, and the consumer built against it."""
    place = tmp_path_factory.mktemp("install")
    output("cmake", "--install", BUILD, "--prefix", place / "staged")
    (place / "staged").rename(place / "prefix")
    source = Path(__file__).with_name("consumer")
    output("cmake", "-S", source, "-B", place / "build", f"-DCMAKE_PREFIX_PATH={place / 'prefix'}")
    output("cmake", "--build", place / "build")
    return place


def test_the_library_and_the_command_give_the_same_score(place):
    command = place / "prefix" / "bin" / "truemap"
    box = output(command, "generate", "open-box")
    found = json.loads(output(command, "map", "-", "--json", input=box))
    assert float(output(place / "build" / "consumer")) == found["maps"][0]["trustworthiness"]


def test_the_report_target_makes_a_page(place):
    if "TRUEMAP_BUILD_REPORT:BOOL=OFF" in (BUILD / "CMakeCache.txt").read_text():
        pytest.skip("built without the report")
    assert output(place / "build" / "page").lower().startswith("<!doctype html>")


def test_a_missing_library_gets_its_install_line(tmp_path):
    flags = ["-DTRUEMAP_FETCH=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON"]
    done = subprocess.run(
        ["cmake", "-S", ROOT, "-B", tmp_path, *flags], capture_output=True, text=True, check=False
    )
    assert done.returncode != 0
    assert "apt-get install libhwy-dev" in done.stderr
