"""The bundle that `make source-bundle` wrote."""

import json
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUNDLE = ROOT / "build" / "bundle"
FOLDERS = ("boost", "Eigen", "fast_float", "fmt", "hwy", "nlohmann")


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
    subprocess.run(["cmake", "-S", BUNDLE, "-B", tmp_path, *flags], check=True)
    included = set()
    for unit in json.loads((tmp_path / "compile_commands.json").read_text()):
        # -MG lets the viewer's source, which the build writes, be absent.
        command = re.sub(r" -o \S+ -c ", " -M -MG ", unit["command"])
        included.update(subprocess.check_output(command, shell=True, text=True).split())
    for folder in FOLDERS:
        headers = [name for name in included if f"/{folder}/" in f"/{name}" and ":" not in name]
        assert headers
        assert [name for name in headers if not name.startswith(f"{BUNDLE}/vendor/")] == []
