"""What docs/porting.md promises to someone with a board of their own."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from bench.rate import pixels_a_second
from support.building import borrow, make
from support.places import BUILD, ROOT

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "tests/boards/soft-core"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "boards" / "mine")


def bench(build, module, *words):
    result = subprocess.run(
        [sys.executable, "-B", "-m", f"tests.bench.{module}", *words], cwd=ROOT, text=True,
        env=os.environ | {"RAYQUILT_BUILD": str(build)}, capture_output=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_polled_board_with_a_fixed_rate_works_from_outside(folder, rayquilt, tmp_path):
    result = make(tmp_path, "firmware-mine", f"EXTRA_BOARDS={folder}/", ci=True)
    assert result.returncode == 0, result.stderr
    tool = borrow(tmp_path, "bin/rayquilt", "tests/bench/prepare", "tests/bench/counter.so")

    render = ["render", "four-spheres", "--size=12x9", "-o"]
    rayquilt(*render, "mine.ppm", "--emulate=mine", tool=tool)
    rayquilt(*render, "native.ppm", "--emulate=native")
    assert (tmp_path / "mine.ppm").read_bytes() == (tmp_path / "native.ppm").read_bytes()

    image = ["image", "four-spheres", "--board=mine", "-o", "mine.bin"]
    rayquilt(*image, "--baud=115200", tool=tool)
    assert "it can at 115200" in rayquilt(*image, "--baud=9600", tool=tool, status=None).stderr

    first, second = (bench(tmp_path, "profile", "mine", "four-spheres", "--size=12x9")
                     for _ in range(2))
    assert first == second
    assert re.search(r" [1-4],\d{3}\.\d instructions a pixel", first)


def test_a_variant_of_an_avr_may_poll_too(tmp_path):
    folder = tmp_path / "polled"
    folder.mkdir()
    (folder / "board.mk").write_text("include boards/uno/board.mk\nSETS := minimal\n")
    source = (ROOT / "boards/uno/board.c").read_text()
    assert "wait_for_interrupt();" in source
    (folder / "board.c").write_text(source.replace("wait_for_interrupt();", ""))
    result = make(tmp_path, "firmware-polled", f"EXTRA_BOARDS={folder}", ci=True)
    assert result.returncode == 0, result.stderr
    borrow(tmp_path, "tests/bench/prepare")
    assert re.search(r" [12]\d,\d{3}\.\d cycles a pixel",
                     bench(tmp_path, "profile", "polled", "four-spheres", "--size=12x9"))


@pytest.mark.parametrize("setting, message", [
    ("CPU := picorv32", "CPU is 'picorv32' but must be one of .*cortex-m0 .*rv32imac"),
    ("CPU :=", "CPU is '' but must be one of"),
    ("BAUDS := 9600 19200", "BAUD is 115200 but BAUDS lacks that rate"),
    ("RAM_BUDGET :=", "RAM_BUDGET is not set"),
    ("SETS := spheres all", "has no set all")])
def test_a_wrong_setting_is_named(setting, message, folder, tmp_path):
    with (folder / "board.mk").open("a") as file:
        print(setting, file=file)
    result = make(tmp_path, "firmware-mine", f"EXTRA_BOARDS={folder}")
    assert result.returncode != 0
    assert re.search(f"mine/board.mk: .*{message}", result.stderr)


def test_a_folder_that_is_no_board_is_named(tmp_path):
    assert f"{tmp_path} has no board.mk" in make(tmp_path, f"EXTRA_BOARDS={tmp_path}").stderr


@pytest.mark.parametrize("rate", [30, 4_000, 9_000_000])
def test_the_rate_leaves_out_the_time_on_the_line(rate):
    found = pixels_a_second(lambda samples: 1.4 + 80 * 50 * samples / rate, 10)
    assert found == pytest.approx(rate)


def test_the_rate_of_a_board():
    answer = bench(BUILD, "rate", "--mhz=50", "--seconds=0.05", "--emulate=native")
    rate, per_mhz = (float(each.replace(",", "")) for each in re.findall(r"\d[\d,.]*", answer))
    assert per_mhz == pytest.approx(rate / 50, abs=0.1) and rate > 0
