"""Fixtures for the builds that `make test-platforms` makes."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILDS = ROOT / "build" / "platforms"
CHOSEN = os.environ.get("TRUEMAP_PLATFORMS", "windows arm clang").split()
QEMU = (
    *("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"),
    *("-E", f"GCONV_PATH={BUILDS}/arm/gconv"),
    *("-cpu", "neoverse-n1"),  # It has NEON and no SVE, as Apple's processors do.
)


@dataclass(frozen=True)
class Platform:
    name: str
    build: Path
    launcher: tuple = ()
    suffix: str = ""

    def program(self, name="truemap"):
        return [*self.launcher, str(self.build / (name + self.suffix))]

    def run(self, *args, cwd, status=0, **options):
        """Runs the command and checks its exit status. Streams are bytes."""
        done = subprocess.run(
            [*self.program(), *map(str, args)], cwd=cwd, capture_output=True, check=False, **options
        )
        assert done.returncode == status, done.stderr.decode()
        return done


PLATFORMS = {
    platform.name: platform
    for platform in [
        Platform("native", ROOT / os.environ.get("TRUEMAP_BUILD", "build/release")),
        Platform("windows", BUILDS / "windows", ("wine",), ".exe"),
        Platform("arm", BUILDS / "arm", QEMU),
        # A thread on macOS has this small a stack.
        Platform("clang", BUILDS / "clang", ("prlimit", "--stack=524288")),
    ]
}


def pytest_configure(config):
    # Wine reads the names of files in the locale's encoding.
    os.environ.update(WINEPREFIX=str(BUILDS / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    if "windows" in CHOSEN and not hasattr(config, "workerinput"):
        # Else Wine's services start with a test, and hold its pipes open.
        (BUILDS / "wine").mkdir(exist_ok=True)
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent"], check=False, **quiet)
        config.add_cleanup(lambda: subprocess.run(["wineserver", "--kill"], check=False))
        subprocess.run(["wineboot", "--init"], stderr=subprocess.DEVNULL, check=True, **quiet)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session", params=CHOSEN)
def platform(request):
    return PLATFORMS[request.param]


@pytest.fixture(scope="session")
def native():
    return PLATFORMS["native"]


@pytest.fixture(scope="session")
def every_platform(native):
    return [native, *(PLATFORMS[name] for name in CHOSEN)]
