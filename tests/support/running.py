"""Runs the tool, and the programs around it, so that none outlives its test."""

import os
import socket
import subprocess
import time
from pathlib import Path

from support.places import TOOL

PATIENCE = 180  # seconds; only a hang takes this long, even on a loaded machine
SANITIZER_STATUS = 99  # by default a sanitizer exits with 1, as a clean refusal does

os.environ["ASAN_OPTIONS"] = os.environ["UBSAN_OPTIONS"] = f"exitcode={SANITIZER_STATUS}"
os.environ["RAYQUILT_SYSROOT"] = "/nonexistent"  # so that no test finds a real board


def wait_until(condition, what="the condition"):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.03)
    return result


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def run_tool(*words, status=0, tool=TOOL, env=None, **options):
    """Runs the tool to its end and checks its exit status, unless `status` is None."""
    result = subprocess.run(
        [tool, *map(str, words)], capture_output=True, text=True, errors="replace",
        stdin=subprocess.DEVNULL, env=os.environ | (env or {}),
        **{"timeout": PATIENCE} | options)
    assert result.returncode != SANITIZER_STATUS, result.stderr
    assert status in (None, result.returncode), f"status {result.returncode}\n{result.stderr}"
    return result


class Background(subprocess.Popen):
    """A program whose output gathers in a file, so that it never blocks on a pipe."""

    def __init__(self, words, log, env=None, **options):
        self.log = log
        with log.open("wb") as stream:
            streams = {"stdin": subprocess.DEVNULL, "stdout": stream, "stderr": stream}
            super().__init__(list(map(str, words)), env=os.environ | (env or {}),
                             **streams | options)

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    @property
    def children(self):
        return Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()

    def wait_for(self, text, times=1):
        """Waits until it has printed the text."""
        wait_until(lambda: self.poll() is not None or self.output.count(text) >= times, text)
        assert self.output.count(text) >= times, self.output

    def finish(self, status=0):
        """Waits for its end, checks its exit status, and returns all that it printed."""
        assert self.wait(PATIENCE) == status, self.output
        return self.output
