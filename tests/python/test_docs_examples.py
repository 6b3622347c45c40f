"""Runs each page's examples in order. A text block after one is what it must print.

Shell blocks are slow, and run only where ALL_EXAMPLES is set, as `make test-docs` does. The C++
blocks are run by tests/docs.

The files that the repository lacks are made up. Where TUTORIAL_FILES names a folder with the
tutorial's real ones, its pictures are kept. An output block is checked only with scanpy's cells.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import anndata
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from sklearn.neighbors import kneighbors_graph

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"```(python|sh)\n(.*?)```(?:\n\n```(text|output)\n(.*?)```)?", re.DOTALL)
PICTURE_OF = {"pbmc.h5ad": "blood-cells.png", "packages.parquet": "packages.png"}
REAL_FILES = os.environ.get("TUTORIAL_FILES") and Path(os.environ["TUTORIAL_FILES"]).resolve()
ALL_EXAMPLES = bool(os.environ.get("ALL_EXAMPLES"))

# The shell commands that are not run, by how they start.
NOT_RUN = {
    "make ": "It builds or tests the checkout. test_docs_links.py finds its target.",
    "cmake ": "It builds or installs the checkout, as tests/install does elsewhere.",
    "pip install ": "It changes the environment. tests/packaging installs truemap in new ones.",
    "python3 -m venv ": "It changes the environment, as pip does.",
    "sudo apt-get ": "It changes the machine. `make setup` installs the same packages.",
    "R CMD INSTALL ": "It changes R's library. tests/r installs the tarball in a new one.",
    "python examples/package_texts.py": "It needs PyTorch, and downloads a model.",
}


def examples_of(page):
    return [block for block in BLOCK.findall(page.read_text()) if ALL_EXAMPLES or block[0] != "sh"]


def write_stand_ins(folder):
    group = np.arange(300) % 5
    random = np.random.default_rng(0)
    rows = random.normal(size=(300, 5)) + 20 * np.eye(5)[group]
    ids = [f"row{row}" for row in range(300)]

    types = np.array(["B", "Dendritic", "Monocyte", "NK", "T"])[group]
    components = np.hstack([rows, random.normal(size=(300, 45))])
    anndata.AnnData(
        rows,
        pd.DataFrame({"bulk_labels": types}, ids),
        pd.DataFrame(index=["CD3D", "CST3", "IRF8", "LYZ", "NKG7"]),
        obsm={"X_umap": rows[:, :2] + np.outer(group, [40, 0]), "X_pca": components},
        obsp={"distances": kneighbors_graph(components[:, :30], 10, mode="distance")},
    ).write(folder / "pbmc.h5ad")

    names = np.array(["admin", "fonts", "games", "mail", "sound"])[group]
    texts = [f"a tool for {name}" for name in names]
    table = pd.DataFrame({"id": ids, "text": texts, "section": names, "embedding": list(rows)})
    table.to_parquet(folder / "packages.parquet")

    counts = folder / "counts"
    counts.mkdir()
    kinds = ["Gene Expression"] * 80 + ["Antibody Capture"] * 10
    scipy.io.mmwrite(counts / "matrix.mtx", scipy.sparse.coo_array(random.poisson(1, (90, 300))))
    (counts / "barcodes.tsv").write_text("\n".join(ids))
    (counts / "features.tsv").write_text("".join(f"E{n}\tG{n}\t{k}\n" for n, k in enumerate(kinds)))


@pytest.fixture(scope="module")
def search_path(tmp_path_factory):
    """A PATH with this Python, and with the command as pip installs it."""
    command = tmp_path_factory.mktemp("bin") / "truemap"
    command.write_text(
        f"#!{sys.executable}\nfrom truemap._command import main\nraise SystemExit(main())\n"
    )
    command.chmod(0o755)
    return os.pathsep.join(
        [str(command.parent), os.path.dirname(sys.executable), os.environ["PATH"]]
    )


def run_shell(code, search_path):
    lines = re.split(r"(?<!\\)\n", code)
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", "\n".join(filter(is_run, lines))],
        env=os.environ | {"PATH": search_path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    assert done.returncode == 0, code + done.stdout
    return done.stdout


def is_run(line):
    return not line.startswith(tuple(NOT_RUN))


def assert_shown(shown, printed):
    """Spacing may differ, and … in what is shown stands for anything."""
    parts = [re.escape(" ".join(part.split())) for part in shown.split("…")]
    assert re.fullmatch(".*".join(parts), " ".join(printed.split())), f"{shown}\nis not\n{printed}"


@pytest.mark.parametrize("page", list(filter(examples_of, PAGES)), ids=lambda page: page.stem)
@pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")
def test_page(page, search_path, native_command, tmp_path, monkeypatch, capsys, request):
    text = page.read_text()
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "build").mkdir()
    (tmp_path / "build/release").symlink_to(native_command.parent)
    write_stand_ins(tmp_path)
    if REAL_FILES:
        for name in PICTURE_OF:
            shutil.copyfile(REAL_FILES / name, tmp_path / name)
    names = {"client": request.getfixturevalue("client")} if "client=" in text else {}
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")

    for language, code, kind, shown in examples_of(page):
        if language == "sh":
            printed = run_shell(code, search_path)
        else:
            capsys.readouterr()
            exec(code, names)
            printed = capsys.readouterr().out
        if kind == "text" or (kind and (REAL_FILES or ALL_EXAMPLES)):
            assert_shown(shown, printed)
    plt.close("all")

    for image in re.findall(r"\(images/(.*?)\)", text) if "savefig" in text else []:
        assert (tmp_path / image).exists()
        if image in PICTURE_OF.values() and not REAL_FILES:
            (tmp_path / image).unlink()
