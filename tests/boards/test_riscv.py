"""The smaller RISC-V cores. Their emulators also run what those lack, so the code is read."""

import re
import shutil
import subprocess

import pytest

from bare import manifest_of
from support.building import borrow, make
from support.places import BUILD, ROOT

pytestmark = pytest.mark.slow

MULTIPLY = r"\t(mul|div|rem)\w*\t"
ATOMIC = r"\t(amo\w+|lr|sc)\.w"
COMPRESSED = r":\t[0-9a-f]{4} +\t(?!\.)"
UPPER_REGISTER = r"[\t,(]x(1[6-9]|[23]\d)\b"
CONTROL_REGISTER = r"\tcsr\w+\t"


def kinds_in(elf):
    code = subprocess.check_output(["riscv64-unknown-elf-objdump", "-dMnumeric", elf], text=True)
    functions = code.partition("<baud_setting>:")[0]
    return {kind for kind in (MULTIPLY, ATOMIC, COMPRESSED, UPPER_REGISTER, CONTROL_REGISTER)
            if re.search(kind, functions)}


def test_the_ch32v003s_code_is_all_rv32ec():
    for build in manifest_of("ch32v003")["builds"]:
        assert kinds_in(BUILD / "firmware" / build["elf"]) == {COMPRESSED, CONTROL_REGISTER}


@pytest.mark.parametrize("cpu, feature_set, scene, kinds", [
    ("rv32i", "full", "still-life", {UPPER_REGISTER}),
    ("rv32e", "classic", "sphereflake", set()),
    ("rv32imc", "spheres", "four-spheres", {MULTIPLY, COMPRESSED, UPPER_REGISTER})],
    ids=["rv32i", "rv32e", "rv32imc"])
def test_a_soft_core_without_control_registers(cpu, feature_set, scene, kinds, rayquilt, tmp_path):
    folder = shutil.copytree(ROOT / "tests/boards/soft-core", tmp_path / "boards" / "mine")
    with (folder / "board.mk").open("a") as settings:
        settings.write(f"CPU := {cpu}\nTRAPS := none\nSETS := {feature_set}\n")
    result = make(tmp_path, "firmware-mine", f"EXTRA_BOARDS={folder}", ci=True)
    assert result.returncode == 0, result.stderr
    assert kinds_in(tmp_path / "firmware" / "mine.elf") == kinds

    render = ["render", scene, "--size=9x6", "-o"]
    rayquilt(*render, "mine.ppm", "--emulate=mine", tool=borrow(tmp_path, "bin/rayquilt"))
    rayquilt(*render, "native.ppm", "--emulate=native")
    assert (tmp_path / "mine.ppm").read_bytes() == (tmp_path / "native.ppm").read_bytes()
