"""How the package behaves in a process: imports, signals, threads, forks and memory."""

import signal
import subprocess
import sys
import textwrap
import time
from subprocess import PIPE

import psutil
import pytest

SETUP = """
import numpy as np, truemap
small = np.random.default_rng(0).normal(size=(60, 4))
large = np.random.default_rng(0).normal(size=(100_000, 40))
"""


def python(code):
    return [sys.executable, "-u", "-c", code]


def seconds_worked(process):
    """By its busiest thread. Unlike the clock's time, this does not grow on a busy machine."""
    return max(each.user_time + each.system_time for each in psutil.Process(process.pid).threads())


def output_of(code, setup=SETUP):
    done = subprocess.run(
        python(setup + textwrap.dedent(code)), capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split("\n")[-2]


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import truemap", "numpy"),
        ("import truemap._command as c; sys.argv[1:] = ['methods']; c.main()", "numpy"),
        (SETUP + "truemap.check(small, small[:, :2]); truemap.tl", "scipy pandas anndata"),
    ],
)
def test_heavy_libraries_are_imported_only_when_used(code, unwanted):
    loaded = output_of(code + "\nprint(*sys.modules)", "import sys\n").split()
    assert "truemap._core" in loaded
    assert not {"sklearn", "matplotlib", "dask", *unwanted.split()} & set(loaded)


@pytest.mark.parametrize(
    "call", ["model.fit(large)", "truemap.check(large, large[:, :2])", "truemap.sweep(large)"]
)
def test_ctrl_c_stops_within_a_second_and_leaves_the_model_usable(call):
    code = f"""
    model = truemap.LocalMDS()
    before = model.fit_transform(small)
    try:
        print("started")
        {call}
    except KeyboardInterrupt:
        print("stopped")
    input()
    print(model.embedding_ is before, np.array_equal(model.fit_transform(small), before))
    """
    # A shell's background job ignores SIGINT, and its children would inherit that.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = python(listen + SETUP + textwrap.dedent(code))
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "started\n"
            midway, give_up = seconds_worked(child) + 0.4, time.monotonic() + 60
            while seconds_worked(child) < midway and time.monotonic() < give_up:
                time.sleep(0.01)
            child.send_signal(signal.SIGINT)
            sent = seconds_worked(child)
            assert child.stdout.readline() == "stopped\n"
            assert seconds_worked(child) - sent < 1
            print(file=child.stdin, flush=True)
            assert child.stdout.readline() == "True True\n"
        finally:
            child.kill()


def test_other_threads_run_during_the_work():
    # This thread is never made to hand over the GIL, so the other counts only if it is released.
    code = """
    import sys, threading, time
    from truemap import _core
    data = _core.Data(large[:4000], {}, {})
    ticks = []
    def tick():
        while True:
            time.sleep(0.001)
            ticks.append(0)
    sys.setswitchinterval(1000)
    threading.Thread(target=tick, daemon=True).start()
    before = len(ticks)
    _core.make_map(data, {}, {"threads": 1})
    print(len(ticks) - before)
    """
    assert int(output_of(code)) > 5


def test_a_forked_child_can_fit():
    code = """
    import os, signal
    fit = lambda: truemap.LocalMDS(n_jobs=4).fit_transform(large[:1200, :5])
    before = fit()
    if os.fork() == 0:
        signal.alarm(60)
        os._exit(0 if np.array_equal(fit(), before) else 1)
    print(os.wait()[1])
    """
    assert output_of(code) == "0"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_does_not_grow_over_a_thousand_fits():
    # The smallest thing to leak, one map, would add 960 kB to each thousand. The threads' malloc
    # arenas grow too, but only now and then.
    code = """
    import gc, os
    def resident_after(fits):
        for _ in range(fits):
            truemap.check(small, truemap.LocalMDS(n_jobs=2).fit_transform(small.copy()))
        gc.collect()
        return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    first, second, third = map(resident_after, (100, 1000, 1000))
    print(min(second - first, third - second))
    """
    assert int(output_of(code)) < 400_000
