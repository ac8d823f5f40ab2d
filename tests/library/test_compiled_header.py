"""`compile`, the example firmware, and the code in docs/library.md."""

import json
import re
import subprocess

from support.places import BUILD, ROOT
from support.running import wait_until

MAIN = """#include <stdio.h>
void set_pixel(uint16_t x, uint16_t y, const rq_pixel *pixel) { fwrite(pixel, 3, 1, stdout); }
int main(void) { return !draw(); }
"""


def native_pixels(rayquilt, folder, scene, width, height, *options):
    rayquilt("render", scene, f"--size={width}x{height}", "--emulate=native", "-o", "native.ppm",
             *options)
    return (folder / "native.ppm").read_bytes()[-3 * width * height:]


def test_the_example_draws_what_native_does(rayquilt, spawn, tmp_path):
    expected = b"P6 64 48 255\n" + native_pixels(rayquilt, tmp_path, "sphereflake", 64, 48)
    picture = tmp_path / "postcard.ppm"
    picture.touch()
    spawn("qemu-system-arm", "-M", "microbit", "-global", "nrf51-soc.sram-size=512", "-nodefaults",
          "-display", "none", "-kernel", BUILD / "example/microbit-ring.elf",
          "-serial", f"file:{picture}")
    wait_until(lambda: picture.stat().st_size >= len(expected), "the whole picture")
    assert picture.read_bytes() == expected


def test_four_spheres_take_an_uno_under_185_bytes(rayquilt, tmp_path):
    rayquilt("compile", "four-spheres", "-o", "picture.h")
    subprocess.run(["make", "-f", "boards/firmware.mk", "BOARD=uno", "SETS=balls", "MAKEFLAGS=",
                    "PROGRAM=firmware/example/postcard.c", "EMULATOR_PROGRAM=", f"OUT={tmp_path}",
                    f"EXTRA_FLAGS=-Icore -I{tmp_path}"], cwd=ROOT, check=True)
    build, = json.loads((tmp_path / "uno.json").read_text())["builds"]
    assert 100 < build["static_bytes"] + build["stack_bytes"] < 185


def test_the_documented_code_with_the_flags_that_the_header_gives(rayquilt, tmp_path):
    rayquilt("compile", "pyramid", "--size=10x7", "--samples=2", "-o", "picture.h")
    flags = re.findall(r"-DRQ_\S+", (tmp_path / "picture.h").read_text())
    code = re.search(r"```c\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)[1]
    (tmp_path / "main.c").write_text(code + MAIN)
    compiler = ["cc", "-std=c11", "-Wall", "-Werror", f"-I{ROOT}/core", "main.c"]
    subprocess.run([*compiler, *flags, *ROOT.glob("core/**/*.c")], cwd=tmp_path, check=True)
    assert subprocess.check_output(tmp_path / "a.out") == native_pixels(
        rayquilt, tmp_path, "pyramid", 10, 7, "--samples=2")

    for flag in ["-DRQ_FEATURES=0", "-DRQ_NESTING=1"]:
        result = subprocess.run([*compiler, "-E", flag], cwd=tmp_path, capture_output=True)
        assert b"too small for this scene" in result.stderr


def test_any_file_name_gives_identifiers(rayquilt, tmp_path):
    rayquilt("compile", "sphereflake", "-o", "3d view*é.h")
    assert "scene_3d_view____job" in (tmp_path / "3d view*é.h").read_text()
