"""Progress and Ctrl-C, on a real terminal."""

import fcntl
import os
import pty
import re
import select
import signal
import subprocess
import termios
import time
from pathlib import Path

import numpy as np
import psutil
import pytest


@pytest.fixture(autouse=True)
def _heed_ctrl_c():
    """A shell's background job ignores SIGINT, and the command would keep to that."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def wait_until(happened):
    give_up = time.monotonic() + 60
    while not happened():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def seconds_worked(process):
    """By its busiest thread. Unlike the clock's time, this does not grow on a busy machine."""
    return max(each.user_time + each.system_time for each in psutil.Process(process.pid).threads())


def waits_on_its_input(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    caught = int(re.search(r"SigCgt:\s*(\w+)", status)[1], 16)
    return caught >> (signal.SIGINT - 1) & 1 and "(sleeping)" in status


class OnTerminal:
    def __init__(self, args, folder):
        self.keyboard, screen = pty.openpty()
        self.shown = b""
        self.process = subprocess.Popen(
            args,
            cwd=folder,
            stdin=screen,
            stdout=screen,
            stderr=screen,
            env=os.environ | {"TERM": "xterm"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(screen)

    def wait_for(self, pattern):
        while not re.search(pattern, self.shown):
            assert select.select([self.keyboard], [], [], 60)[0], self.shown
            self.shown += os.read(self.keyboard, 65536)

    def press_control_c(self):
        """Returns the seconds that the command went on working."""
        before = seconds_worked(self.process)
        os.write(self.keyboard, b"\x03")
        self.wait_for(rb"truemap: interrupted")
        after = seconds_worked(self.process)
        assert self.process.wait(60) == 130
        return after - before


@pytest.fixture
def on_terminal(command, tmp_path):
    started = []

    def start(*args):
        started.append(OnTerminal([command, *args], tmp_path))
        return started[-1]

    yield start
    for terminal in started:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.keyboard)


@pytest.fixture
def slow(tmp_path):
    """The arguments of a run that takes many seconds."""
    np.save(tmp_path / "data.npy", np.random.default_rng(0).normal(size=(3000, 30)))
    return ["sweep", "data.npy", "--steps", "501", "-o", "map.csv", "--plot", "map.svg"]


def test_progress_has_an_estimate_and_control_c_leaves_all_as_it_was(on_terminal, slow, tmp_path):
    (tmp_path / "map.csv").write_text("earlier")
    terminal = on_terminal(*slow)
    terminal.wait_for(rb"\[#*-*\] \d+%, about \d+ (s|min) left")
    assert b"rows" in terminal.shown
    assert terminal.press_control_c() < 1
    assert sorted(os.listdir(tmp_path)) == ["data.npy", "map.csv"]
    assert (tmp_path / "map.csv").read_text() == "earlier"


def test_control_c_ends_a_wait_for_input(on_terminal):
    terminal = on_terminal("map", "-")
    wait_until(lambda: waits_on_its_input(terminal.process))
    assert terminal.press_control_c() < 1


def test_no_progress_in_a_pipe_and_sigterm_cleans_up(command, slow, tmp_path):
    with subprocess.Popen([command, *slow], cwd=tmp_path, stderr=subprocess.PIPE) as process:
        wait_until(lambda: seconds_worked(process) > 0.5)
        process.terminate()
        assert process.stderr.read() == b"truemap: interrupted\n"
    assert process.returncode == 128 + signal.SIGTERM
    assert os.listdir(tmp_path) == ["data.npy"]
