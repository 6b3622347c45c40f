"""The tarball of `make r-package`, away from the checkout. Run by `make test-r-package`."""

import os
import re
import subprocess
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# A network of its own, with nothing in it.
OFFLINE = ("unshare", "--map-root-user", "--net")


@pytest.fixture(scope="module")
def tarball():
    (found,) = (ROOT / "dist").glob("truemap_*.tar.gz")
    return found


@pytest.fixture(scope="module")
def offline(tmp_path_factory):
    """Runs a command in one folder, with no network and no Node."""
    folder = tmp_path_factory.mktemp("check")
    (folder / "bin").mkdir()
    for tool in ("node", "npm"):
        (folder / "bin" / tool).symlink_to("/bin/false")
    variables = {name: value for name, value in os.environ.items() if "TRUEMAP" not in name} | {
        "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
        "R_LIBS": str(folder / "truemap.Rcheck"),
        "LC_ALL": "C.UTF-8",
        "TZ": "UTC",
        "CCACHE_BASEDIR": str(folder),
        # These two ask servers, and the third spares a font that takes 500 MB to install.
        "_R_CHECK_CRAN_INCOMING_REMOTE_": "false",
        "_R_CHECK_SYSTEM_CLOCK_": "false",
        "R_RD4PDF": "times,hyper",
    }

    def run(*command):
        done = subprocess.run(
            [*OFFLINE, *command], cwd=folder, env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run.folder = folder
    return run


@pytest.fixture(scope="module")
def checked(offline, tarball):
    return offline("R", "CMD", "check", "--as-cran", tarball)


def test_the_check_has_no_error_and_no_warning(checked):
    print(checked)
    assert re.search(r"(?m)^Status: (OK|\d+ NOTEs?)$", checked), checked


def test_the_check_ran_the_tests_of_cells_too(offline, checked):
    results = (offline.folder / "truemap.Rcheck" / "tests" / "testthat.Rout").read_text()
    assert "FAIL 0 | WARN 0 | SKIP 0" in results


def test_the_installed_vignette_knits_with_its_report(offline, checked):
    source = offline.folder / "truemap.Rcheck" / "truemap" / "doc" / "truemap.Rmd"
    offline("Rscript", "-e", f"rmarkdown::render('{source}', output_dir = '.')")
    page = (offline.folder / "truemap.html").read_text()
    assert "Trustworthiness" in page
    assert re.search(r'<iframe title="truemap report"[^>]* srcdoc="&lt;!doctype', page)


def test_the_package_links_no_library_that_it_bundles(offline, checked):
    linked = offline("ldd", offline.folder / "truemap.Rcheck" / "truemap" / "libs" / "truemap.so")
    assert "libR" in linked
    assert not re.search("libfmt|libhwy", linked)


def test_each_bundled_library_has_its_licence(tarball):
    with tarfile.open(tarball) as archive:
        names = "\n".join(archive.getnames())
        with tarfile.open(fileobj=archive.extractfile("truemap/tools/library.tar.gz")) as library:
            bundled = set(re.findall(r"vendor/([^/\n]+)/", "\n".join(library.getnames())))
    licences = set(re.findall(r"inst/licenses/([^/\n]+)", names))
    assert len(licences) >= len(bundled) >= 6
