"""Runs each tests/*/fuzz_NAME.c briefly, from a fixed seed.

A target may have a fuzz_NAME.py beside it, with seeds(), which yields inputs to start from, and
RUNS. For a long run, call the program in the build folder by hand.
"""

import runpy
import subprocess

import pytest

from support.places import BUILD, ROOT
from support.running import PATIENCE

pytestmark = pytest.mark.slow

TARGETS = sorted(ROOT.glob("tests/*/fuzz_*.c"))


@pytest.mark.parametrize("source", TARGETS, ids=lambda source: source.stem)
def test_target_survives(source, tmp_path):
    companion = source.with_suffix(".py")
    settings = runpy.run_path(str(companion)) if companion.exists() else {}
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(settings.get("seeds", list)()):
        (corpus / str(number)).write_bytes(seed)
    runs = settings.get("RUNS", 20_000)

    program = BUILD / source.relative_to(ROOT).with_suffix("")
    result = subprocess.run(
        [program, "-seed=1", f"-runs={runs}", "-reload=0", f"-timeout={PATIENCE // 3}", corpus],
        cwd=tmp_path, timeout=PATIENCE, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stderr[-6000:]
    assert f"Done {runs} runs" in result.stderr
