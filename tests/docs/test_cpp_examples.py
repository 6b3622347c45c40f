"""The manual's C++ blocks build and run, or are lines of the source."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("TRUEMAP_BUILD", "build/release")
INCLUDE = re.compile(r"(?m)^#include .*\n")


def blocks(language, page):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert found
    return found


def test_the_program_of_the_cpp_page(tmp_path):
    first, *later = blocks("cpp", "docs/cpp.md")
    program = first.removesuffix("}\n") + "".join(later) + "}\n"
    (tmp_path / "main.cpp").write_text("".join(INCLUDE.findall(program)) + INCLUDE.sub("", program))
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.24)\nproject(example LANGUAGES CXX)\n"
        "add_executable(my_program main.cpp)\n" + blocks("cmake", "docs/cpp.md")[0]
    )
    (tmp_path / "examples").symlink_to(ROOT / "examples")

    for command in (
        ["cmake", "--install", BUILD, "--prefix", "prefix"],
        ["cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}"],
        ["cmake", "--build", "build"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True)
    printed = subprocess.check_output([tmp_path / "build/my_program"], cwd=tmp_path, text=True)
    assert all(float(score) > 0.99 for score in printed.split()[:2])


def test_the_developers_page_quotes_the_source():
    files = [*ROOT.glob("src/**/*.?pp"), *ROOT.glob("tests/*/*.cpp")]
    source = "".join("".join(file.read_text().split()) for file in files)
    for block in blocks("cpp", "docs/developing.md"):
        assert "".join(block.split()) in source, block
