"""Runs the project's Makefile as a user does, into a build folder of the test's own."""

import os
import shutil
import subprocess

from support.places import BUILD, ROOT


def make(build, *words, ci=False):
    return subprocess.run(
        ["make", f"BUILD={build}", *words], cwd=ROOT, capture_output=True, text=True,
        env=os.environ | {"MAKEFLAGS": "", "CI": "true" if ci else ""})


def borrow(build, *programs):
    """Copies built programs into another build folder, whose firmware they then use."""
    for program in programs:
        (build / program).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(BUILD / program, build / program)
    result = make(build, f"{build}/tests/lib")  # and with it the other links of a prefix
    assert result.returncode == 0, result.stderr
    return build / programs[0]
