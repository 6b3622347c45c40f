"""Runs each page's Python blocks in order. A text block after one is what it must print."""

import re

import matplotlib.pyplot as plt
import pytest

BLOCK = re.compile(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", re.DOTALL)


@pytest.mark.parametrize("page", ["docs/python-tutorial.md", "docs/python.md", "README.md"])
@pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")
def test_page(page, root, tmp_path, monkeypatch, capsys, request):
    text = (root / page).read_text()
    (tmp_path / "examples").symlink_to(root / "examples")
    names = {"client": request.getfixturevalue("client")} if "client=" in text else {}
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")

    blocks = BLOCK.findall(text)
    assert blocks
    for code, printed in blocks:
        capsys.readouterr()
        exec(code, names)
        if printed:
            assert capsys.readouterr().out.split() == printed.split()
    plt.close("all")
    for image in re.findall(r"\(images/(.*?)\)", text):
        assert (tmp_path / image).exists()
