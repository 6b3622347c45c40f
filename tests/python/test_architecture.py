"""Each folder of src/, and each module of the package, uses only those below it."""

import ast
import graphlib
import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def order(root):
    """The folders as docs/architecture.md lists them."""
    listed = re.findall(r"(?m)^\| `src/(\w+)/`", (root / "docs/architecture.md").read_text())
    assert sorted(listed) == sorted(
        path.name for path in (root / "src").glob("*/") if path.is_dir()
    )
    return listed


@pytest.fixture(scope="module")
def calls(native_command, root):
    """For each folder, the folder and name of every function that its built code calls."""
    defined, needed = {}, defaultdict(set)
    for entry in json.loads((native_command.parent / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if "Unity" in source.parts:
            source = Path(re.search(r'#include "(.*)"', source.read_text())[1])
        if not source.is_relative_to(root / "src"):
            continue
        folder = source.relative_to(root / "src").parts[0]
        built = re.search(r" -o (\S+)", entry["command"])[1]
        listed = subprocess.check_output(["nm", "-C", built], cwd=entry["directory"], text=True)
        defined |= dict.fromkeys(re.findall(r" T (truemap::.*)", listed), folder)
        needed[folder].update(re.findall(r" U (truemap::.*)", listed))
    return {
        folder: {(defined[name], name.partition("(")[0]) for name in names if name in defined}
        for folder, names in needed.items()
    }


def test_no_folder_includes_a_later_one(root, order):
    for place, folder in enumerate(order):
        for path in (root / "src" / folder).rglob("*pp"):
            included = set(re.findall(r'#include "(\w+)/', path.read_text()))
            assert included.isdisjoint(order[place + 1 :]), path


def test_only_one_folder_knows_the_system(root):
    # A path's own string() is in the user's code page on Windows.
    marks = r"_WIN32|__linux__|__APPLE__|<sys/|<unistd\.h>|<windows\.h>|\.string\(\)"
    files = [path for top in ("src", "cli", "include") for path in (root / top).rglob("*pp")]
    assert {path.parent.name for path in files if re.search(marks, path.read_text())} == {"os"}


def test_no_folder_calls_a_later_one_through_a_public_header(calls, order):
    assert ("diagnose", "truemap::check") in calls["methods"]
    for folder, called in calls.items():
        assert [call for call in called if order.index(call[0]) > order.index(folder)] == [], folder


def test_the_report_makes_and_checks_nothing(calls):
    makers = {"make_map", "mend", "check", "sweep", "compare", "stability", "make_report"}
    assert {name.removeprefix("truemap::") for _, name in calls["report"]}.isdisjoint(makers)


def test_the_packages_imports_have_no_circle(root):
    package = root / "python" / "truemap"
    imports = defaultdict(set)
    for path in package.rglob("*.py"):
        own = path.relative_to(package).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "truemap":
                names = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                imports[own].update(set(names) - {own})
    assert "_plots" in imports["_diagnosis"]
    graphlib.TopologicalSorter(imports).prepare()
