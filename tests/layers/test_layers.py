"""The check of `make lint` that includes point one way."""

import subprocess
import sys
from pathlib import Path

import pytest


def check(folder, files):
    for name, headers in files.items():
        path = folder / "top" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f'#include "{header}"\n' for header in headers.split()))
    return subprocess.run([sys.executable, Path(__file__).with_name("layers.py"), "top"],
                          cwd=folder, capture_output=True, text=True)


def test_a_folder_may_lie_between_the_files_beside_it(tmp_path):
    result = check(tmp_path, {"main.c": "top/middle/a.h", "middle/a.c": "a.h ../base.h",
                              "middle/a.h": "top/base.h", "base.h": "",
                              "middle/b.c": "internal.h", "middle/internal.h": "top/middle/b.h"})
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("files, culprit", [
    ({"a.c": "b.h", "b.c": "c.h", "c.c": "a.h", "a.h": "", "b.h": "", "c.h": ""},
     "top/c.c includes top/a.h"),
    ({"x/a.c": "top/y/b.h", "y/deep/c.c": "../../x/d.h", "y/b.h": "", "x/d.h": ""},
     "top/y/deep/c.c includes top/x/d.h"),
    ({"a.c": "top/x/b.h", "x/c.c": "top/a.h", "a.h": "", "x/b.h": ""},
     "top/x/c.c includes top/a.h")], ids=["files", "folders", "a file and a folder"])
def test_a_circle_is_shown_with_its_includes(files, culprit, tmp_path):
    result = check(tmp_path, files)
    assert result.returncode == 1 and culprit in result.stderr
