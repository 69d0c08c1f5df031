"""How a command ends when it is interrupted, or loses its pipe or its disk."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands import COMMAND


def started(*arguments, stdout=subprocess.PIPE):
    process = subprocess.Popen([*COMMAND, *arguments], stdin=subprocess.PIPE, stdout=stdout, stderr=subprocess.PIPE)
    process.stdin.write(b'{"text": "a"}\n')
    process.stdin.flush()
    return process


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_a_command_that_waits_for_input(jobs):
    ignored = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits SIG_IGN.
    with started("analyze", "--jsonl", "--jobs", jobs) as process:
        signal.signal(signal.SIGINT, ignored)
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read().strip()) == (1, b"Aborted!")


def interrupted(hook, *arguments):
    """Runs the command after `hook`, which calls `ctrl_c`. Its input stays open, so a lost signal leaves it waiting."""
    program = f"""if True:
        import os, signal, sys, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def ctrl_c():
            signal.raise_signal(signal.SIGINT)
        class Litter:  # Python prints and drops what a finaliser raises, as with those of its import locks.
            __del__ = lambda self: ctrl_c()
        def on_import(name, do):
            sys.addaudithook(lambda event, about: event == "import" and about[0] == name and do())
        {hook}
        from dialog_nlu.__main__ import main
        main()"""
    command = [sys.executable, "-c", program, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        return process.wait(30), process.stderr.read().strip()


@pytest.mark.parametrize(
    "hook",
    [
        "on_import('dialog_nlu.cli.interrupts', ctrl_c)",
        "on_import('click', ctrl_c)",
        "on_import('dialog_nlu.analyzer', Litter)",
        "on_import('click', lambda: (ctrl_c(), time.sleep(60)))",
        "os.register_at_fork(after_in_parent=ctrl_c, after_in_child=ctrl_c)",
    ],
    ids=["at once", "in an import", "in a finaliser", "in an import that hangs", "in a fork"],
)
def test_ctrl_c_ends_a_command_that_is_still_starting(hook):
    assert interrupted(hook, "analyze", "--jsonl", "--jobs", "2") == (1, b"Aborted!")


def test_jobs_that_cannot_all_start_end_the_command():
    command = ["sh", "-c", 'ulimit -n 24 && exec "$@"', "-", *COMMAND, "analyze", "--jsonl", "--jobs", "32"]
    result = subprocess.run(command, input=b"", capture_output=True, timeout=30, check=False)
    assert (result.returncode, result.stderr) == (1, b"Error: Too many open files\n")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_a_command_quietly(jobs):
    with started("analyze", "--jsonl", "--jobs", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        process.stdin.write(b'{"text": "b"}\n')
        process.stdin.flush()
        assert (process.wait(30), process.stderr.read()) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full, started("analyze", "--jsonl", stdout=full) as process:
        assert (process.wait(30), process.stderr.read()) == (1, b"Error: No space left on device\n")
