"""The command's main job, its streams and Ctrl-C, on each platform."""

import contextlib
import gzip
import json
import os
import pty
import re
import select
import shlex
import signal
import subprocess
import time

import numpy as np
import pytest

# No one code page has these letters.
ODD = "Zürich Жук 地図"


@pytest.fixture
def folder(root, tmp_path):
    """Holds 300 digits to fit and 60 to place."""
    header, *rows = (root / "examples/digits.csv").read_text().splitlines(keepends=True)
    (tmp_path / "old.csv").write_text("".join([header, *rows[:300]]))
    (tmp_path / "new.csv").write_text("".join([header, *rows[300:360]]))
    return tmp_path


def coordinates(table):
    header, *rows = (line.split(",") for line in table.decode().splitlines())
    return np.array([[row[header.index(axis)] for axis in "xy"] for row in rows], dtype=float)


def test_the_main_job_under_any_name(platform, native, folder):
    (folder / ODD).mkdir()
    data, made, page, model = (
        f"{ODD}/{ODD}.{ending}" for ending in ("csv", "map.csv", "html", "truemap")
    )
    (folder / "old.csv").rename(folder / data)
    (folder / made).write_text("earlier")
    platform.run("map", data, "-o", made, "--save", model, cwd=folder)
    check = ("check", folder / data, made, "--json")
    found = json.loads(platform.run(*check, "--report", page, cwd=folder).stdout)["maps"][0]
    expected = json.loads(native.run(*check, cwd=folder).stdout)["maps"][0]
    assert found["trustworthiness"] == pytest.approx(expected["trustworthiness"], abs=1e-12)
    assert found["trustworthiness"] > 0.9
    assert ODD in (folder / page).read_text()
    assert len(coordinates(platform.run("place", model, "new.csv", cwd=folder).stdout)) == 60
    assert len(os.listdir(folder / ODD)) == 4
    assert ODD in platform.run("map", f"no {ODD}", cwd=folder, status=1).stderr.decode()


@pytest.mark.parametrize("method", ["local-mds", "multiscale", "pca", "kernel-pca", "isomap"])
def test_a_model_opens_everywhere_and_places_rows_alike(every_platform, folder, method):
    for maker in every_platform:
        made = maker.run("map", "old.csv", "-m", method, "--save", "m", "-o", "-", cwd=folder)
        fitted = coordinates(made.stdout)
        own = coordinates(maker.run("place", "m", "new.csv", cwd=folder).stdout)
        for user in every_platform:
            again = coordinates(user.run("place", "m", "old.csv", cwd=folder).stdout)
            assert np.array_equal(again, fitted)
            placed = coordinates(user.run("place", "m", "new.csv", cwd=folder).stdout)
            gap = np.abs(placed - own).max() / np.ptp(fitted, axis=0).max()
            print(f"saved on {maker.name}, placed on {user.name}: off by {gap:.1g} of the map")
            # Less than a pixel of a plot.
            assert gap < 1e-3


def test_streams_are_binary(platform, folder):
    # Level 0 stores the bytes that a stream in text mode would change or stop at.
    table = b'id,a,b\r\n"p\x1a",1,2\r\nq,3,5\r\nr,4,4\r\ns,9,1\r\n'
    packed = gzip.compress(table, compresslevel=0)
    (folder / "table.csv").write_bytes(table)
    platform.run("map", "table.csv", "-m", "pca", "-o", "map.csv", "--save", "m", cwd=folder)
    piped = platform.run("map", "-", "-m", "pca", input=packed, cwd=folder).stdout
    assert piped == (folder / "map.csv").read_bytes()
    assert b"\r" not in piped
    model = platform.run("map", "table.csv", "-m", "pca", "--save", "-", cwd=folder).stdout
    assert model == (folder / "m").read_bytes()


def test_an_input_is_never_overwritten(platform, folder):
    (folder / "link.csv").symlink_to("old.csv")
    refused = platform.run("map", "old.csv", "-o", "link.csv", cwd=folder, status=1)
    assert b"overwrite the input" in refused.stderr
    shell = ["wine", "cmd", "/c"] if platform.name == "windows" else ["sh", "-c"]
    program = ["truemap.exe"] if platform.name == "windows" else platform.program()
    (folder / "truemap.exe").symlink_to(platform.program()[-1])
    for ending in ("- -o old.csv < old.csv", "old.csv >> old.csv"):
        line = f"{shlex.join(program)} map {ending}"
        refused = subprocess.run([*shell, line], cwd=folder, capture_output=True, check=False)
        assert b"overwrite the input" in refused.stderr


def test_a_closed_pipe_leaves_no_file(platform, folder):
    reader, writer = os.pipe()
    os.close(reader)
    args = [*platform.program(), "map", "old.csv", "-m", "pca", "-o", "-", "--points", "p.csv"]
    done = subprocess.run(args, cwd=folder, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, b"cannot write standard output" in done.stderr) == (1, True)
    assert sorted(os.listdir(folder)) == ["new.csv", "old.csv"]


class Terminal:
    """The command at a terminal, which Wine turns into a console."""

    def __init__(self, platform, folder, *args):
        self.shown = b""
        self.pid, self.keyboard = pty.fork()
        if self.pid == 0:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.chdir(folder)
            program = platform.program()
            os.execvpe(program[0], [*program, *args], os.environ | {"TERM": "xterm"})

    def wait_for(self, text):
        deadline = time.monotonic() + 300
        # Wine draws a space as a move of the cursor.
        while text.replace(" ", "").encode() not in re.sub(rb"\x1b\[[?\d;]*\w|\s", b"", self.shown):
            assert time.monotonic() < deadline, self.shown
            if select.select([self.keyboard], [], [], 1)[0]:
                self.shown += os.read(self.keyboard, 4096)

    def press_ctrl_c(self):
        os.write(self.keyboard, b"\x03")

    def status(self):
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def close(self):
        with contextlib.suppress(ChildProcessError):
            if os.waitpid(self.pid, os.WNOHANG)[0] == 0:
                os.kill(self.pid, signal.SIGKILL)
                self.status()
        os.close(self.keyboard)


def test_a_terminal_shows_any_letter(platform, folder):
    with contextlib.closing(Terminal(platform, folder, "map", ODD)) as terminal:
        terminal.wait_for(f"truemap: {ODD}")
        assert terminal.status() == 1


def test_ctrl_c_leaves_the_earlier_file(platform, native, folder):
    native.run("generate", "open-box", "-n", 9000, "-o", "box.csv", cwd=folder)
    (folder / "map.csv").write_text("earlier")
    args = ("map", "box.csv", "-m", "rank", "-o", "map.csv", "--threads", "2")
    with contextlib.closing(Terminal(platform, folder, *args)) as terminal:
        terminal.wait_for("%")
        terminal.press_ctrl_c()
        terminal.wait_for("truemap: interrupted")
        assert terminal.status() == 130
    assert (folder / "map.csv").read_text() == "earlier"
    assert sorted(os.listdir(folder)) == ["box.csv", "map.csv", "new.csv", "old.csv"]
