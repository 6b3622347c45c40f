"""scikit-build-core, with the built viewer added to the sdist so that it installs without Node."""

import shutil
import subprocess
from pathlib import Path

from scikit_build_core import build
from scikit_build_core.build import *  # noqa: F403


def build_sdist(
    sdist_directory: str, config_settings: dict[str, list[str] | str] | None = None
) -> str:
    prebuilt = Path("viewer/prebuilt")
    if prebuilt.exists():
        return build.build_sdist(sdist_directory, config_settings)
    npm = shutil.which("npm") or "npm"
    try:
        subprocess.run([npm, "ci", "--ignore-scripts", "--no-audit"], cwd="viewer", check=True)
        subprocess.run([npm, "run", "build"], cwd="viewer", check=True)
        return build.build_sdist(sdist_directory, config_settings)
    finally:
        # Left in a checkout, it would hide later changes to the viewer from CMake.
        shutil.rmtree(prebuilt, ignore_errors=True)
