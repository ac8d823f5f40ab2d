"""A user's `make` goes on without what its compilers cannot make, and the tool says what is
missing. In CI the same is a failure."""

import json
import re

import pytest

from bare import PROGRAMS
from support.building import borrow, make
from support.places import SCENES

pytestmark = pytest.mark.slow

QUICKLY = [f"PROGRAM={PROGRAMS / 'echo.c'}", "CORE_SOURCES=", "KERNEL=", "SETS=spheres classic"]
TOO_LARGE = ["firmware-microbit-ring", *QUICKLY, "FLASH_BUDGET_classic=16"]


def test_a_set_over_its_budget_is_left_out(rayquilt, tmp_path):
    for _ in range(2):
        result = make(tmp_path, *TOO_LARGE)
        assert result.returncode == 0, result.stderr
        assert re.search("'classic' of microbit-ring is left out: .* over the budget of 16",
                         result.stderr)

    tool = borrow(tmp_path, "bin/rayquilt")
    listing = rayquilt("boards", "--json", tool=tool)
    assert [build["set"] for build in json.loads(listing.stdout)[0]["builds"]] == ["spheres"]
    assert "microbit-ring was built in part: 'classic' failed its proof" in listing.stderr
    image = ["image", "--board=microbit-ring", "-o", "image.hex"]
    rayquilt(*image, SCENES / "four-spheres.lua", tool=tool)
    refusal = rayquilt(*image, SCENES / "sphereflake.lua", tool=tool, status=1).stderr
    assert re.search("Not all of microbit-ring was built: 'classic' .* budget of 16", refusal)

    result = make(tmp_path, *TOO_LARGE, ci=True)
    assert result.returncode != 0 and "over the budget of 16" in result.stderr


@pytest.mark.parametrize("absent", ["TOOLS_riscv=absent-", "FLAGS_picolibc=--specs=absent.specs"])
def test_a_board_without_its_compiler_is_left_out_until_it_is_there(absent, rayquilt, tmp_path):
    goal = ["firmware-hifive1-ring", *QUICKLY]
    result = make(tmp_path, *goal, absent)
    assert result.returncode == 0, result.stderr
    assert re.search("hifive1-ring is left out: .*gcc with picolibc is not inst", result.stderr)

    tool = borrow(tmp_path, "bin/rayquilt")
    assert json.loads(rayquilt("boards", "--json", tool=tool).stdout) == []
    render = rayquilt("render", "sphereflake", "--emulate=hifive1-ring", "-o", "out.png", tool=tool,
                      status=None)
    assert render.returncode != 0
    assert re.search("hifive1-ring was left out .*: .*gcc with picolibc is not", render.stderr)

    assert make(tmp_path, *goal, absent, ci=True).returncode != 0
    assert make(tmp_path, *goal, absent).returncode == 0
    assert make(tmp_path, *goal, ci=True).returncode == 0
    assert "hifive1-ring" in rayquilt("boards", tool=tool).stdout


def test_only_the_tests_make_errors_of_warnings(tmp_path):
    assert "-Werror" not in make(tmp_path, "--dry-run", "all", ci=True).stdout
    commands = make(tmp_path, "--dry-run", "--assume-old=example", "test-programs").stdout
    warned = [line for line in commands.splitlines() if "-Wall" in line]
    assert any("-flto" in line for line in warned) and all("-Werror" in line for line in warned)
    assert "LENIENT=1" not in commands
