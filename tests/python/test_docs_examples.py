"""Runs each page's Python blocks in order. A text block after one is what it must print.

The tutorial's two files are not in the repository, so made-up ones stand in. Where TUTORIAL_FILES
names a folder with the real ones, its output blocks are checked too, and its pictures are kept.
"""

import os
import re
from pathlib import Path

import anndata
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

BLOCK = re.compile(r"```python\n(.*?)```(?:\n\n```(text|output)\n(.*?)```)?", re.DOTALL)
PICTURE_OF = {"pbmc.h5ad": "blood-cells.png", "packages.parquet": "packages.png"}
REAL_FILES = os.environ.get("TUTORIAL_FILES") and Path(os.environ["TUTORIAL_FILES"]).resolve()


def write_stand_ins(folder):
    group = np.arange(300) % 5
    rows = np.random.default_rng(0).normal(size=(300, 5)) + 20 * np.eye(5)[group]
    names = np.array(["admin", "fonts", "games", "mail", "sound"])[group]
    ids = [f"row{row}" for row in range(300)]
    anndata.AnnData(
        rows,
        pd.DataFrame({"bulk_labels": names}, ids),
        pd.DataFrame(index=["CD3D", "CST3", "IRF8", "LYZ", "NKG7"]),
        obsm={"X_umap": rows[:, :2] + np.outer(group, [40, 0])},
    ).write(folder / "pbmc.h5ad")
    texts = [f"a tool for {name}" for name in names]
    table = pd.DataFrame({"id": ids, "text": texts, "section": names, "embedding": list(rows)})
    table.to_parquet(folder / "packages.parquet")


@pytest.mark.parametrize("page", ["docs/python-tutorial.md", "docs/python.md", "README.md"])
@pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")
def test_page(page, root, tmp_path, monkeypatch, capsys, request):
    text = (root / page).read_text()
    (tmp_path / "examples").symlink_to(root / "examples")
    if REAL_FILES:
        for name in PICTURE_OF:
            (tmp_path / name).symlink_to(REAL_FILES / name)
    else:
        write_stand_ins(tmp_path)
    names = {"client": request.getfixturevalue("client")} if "client=" in text else {}
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")

    blocks = BLOCK.findall(text)
    assert blocks
    for code, kind, printed in blocks:
        capsys.readouterr()
        exec(code, names)
        if kind == "text" or (kind and REAL_FILES):
            assert capsys.readouterr().out.split() == printed.split()
    plt.close("all")
    for image in re.findall(r"\(images/(.*?)\)", text):
        assert (tmp_path / image).exists()
        if image in PICTURE_OF.values() and not REAL_FILES:
            (tmp_path / image).unlink()
