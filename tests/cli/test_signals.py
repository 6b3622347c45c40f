"""A signal that asks the command to end leaves no file behind."""

import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

NAMES = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU", "SIGALRM", "SIGUSR1", "SIGUSR2"]


def status_of(process, field):
    return re.search(rf"^{field}:\s+(\w+)", Path(f"/proc/{process.pid}/status").read_text(), re.M)[
        1
    ]


@pytest.fixture
def half_done(command, truemap, tmp_path):
    """Starts a run that has written its map, and waits for a reader of its other output."""
    truemap("generate", "open-box", "-n", 40, "-o", "box.csv")
    os.mkfifo(tmp_path / "pipe")
    args = [command, "map", "box.csv", "-o", "map.csv", "--points", "pipe", "--threads", "1"]
    started = []

    def start(number, disposition):
        def prepare():
            signal.signal(number, disposition)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

        process = subprocess.Popen(args, cwd=tmp_path, preexec_fn=prepare)
        started.append(process)
        while not (any(tmp_path.glob(".*.part")) and status_of(process, "State") == "S"):
            assert process.poll() is None
            time.sleep(0.01)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.mark.parametrize("name", NAMES)
def test_a_signal_leaves_no_file(half_done, tmp_path, name):
    number = getattr(signal, name)
    process = half_done(number, signal.SIG_DFL)
    process.send_signal(number)
    status = process.wait(60)
    assert sorted(os.listdir(tmp_path)) == ["box.csv", "pipe"]
    assert status == 128 + number


@pytest.mark.parametrize("name", NAMES)
def test_a_signal_that_was_ignored_at_the_start_stays_so(half_done, tmp_path, name):
    number = getattr(signal, name)
    process = half_done(number, signal.SIG_IGN)
    assert int(status_of(process, "SigIgn"), 16) >> (number - 1) & 1
    process.send_signal(number)
    # The scores fit in the pipe, so they need not be read.
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    status = process.wait(60)
    os.close(reader)
    assert status == 0
    assert sorted(os.listdir(tmp_path)) == ["box.csv", "map.csv", "pipe"]
