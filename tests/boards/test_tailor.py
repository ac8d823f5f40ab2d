"""--tailor, its cache, and what the ready builds hold without it."""

import json
import os
import shutil
import sys

import pytest

from bare import manifest_of
from support.places import FAST_TOOL

STAGE = """camera { from = {0, -6, 2}, at = {0, 0, 1} } light { at = {4, -4, 8} }
           background { color = {0.2, 0.4, 0.9}, horizon = {1, 1, 1} }"""
FLOOR = """plane { point = {0, 0, 0}, normal = {0, 0, 1},
                   material = material { color = checker { colors = {0.2, 1} } } }"""
BALL = "sphere { center = {0, 0, 1}, radius = 1, material = %s }"
BOX = "box { min = {1, 0, 0}, max = {2, 1, 1} }"
FLAKE_AND_RING = STAGE + """sphereflake { center = {-1, 0, 1}, radius = 0.6, depth = 2 }
                            torus { center = {1.5, 0, 1}, radii = {0.8, 0.3} }"""


@pytest.fixture
def tool(rayquilt, tmp_path):
    """With a cache of its own, and variables that must not reach the makefile."""
    (tmp_path / "odd.lua").write_text(FLAKE_AND_RING)
    variables = {"XDG_CACHE_HOME": str(tmp_path / "my cache"), "EXTRA_FLAGS": "-nonsense",
                 "MAKEFLAGS": "-n"}
    return lambda *words, env={}, **options: rayquilt(*words, env=variables | env, **options)


def path_with(folder, *programs):
    (folder / "bin").mkdir(exist_ok=True)
    for program in programs:
        target = sys.executable if program == "python3" else shutil.which(program)
        (folder / "bin" / program).symlink_to(target)
    return {"PATH": str(folder / "bin")}


def picture(tool, folder, scene, *words, **options):
    tool("render", scene, "--size=9x6", "-o", "out.ppm", "--report=report.json", *words, **options)
    return (folder / "out.ppm").read_bytes()


def test_it_draws_what_no_ready_build_holds_and_is_compiled_once(tool, tmp_path):
    refusal = tool("image", "odd.lua", "--board=uno-ring", "-o", "a.hex", status=1).stderr
    assert "With --tailor" in refusal
    assert "With --tailor" in tool("info", "odd.lua", "--board=uno-ring").stdout

    expected = picture(tool, tmp_path, "odd.lua", "--emulate=native")
    assert picture(tool, tmp_path, "odd.lua", "--emulate=uno-ring", "--tailor") == expected
    worker, = json.loads((tmp_path / "report.json").read_text())["workers"]
    assert worker["set"] == "tailored"

    bare = path_with(tmp_path)
    info = json.loads(
        tool("info", "odd.lua", "--tailor", "--board=uno-ring", "--json", env=bare).stdout)
    build = info["builds"]["uno-ring"]
    assert (build["features"], build["flake_depth"]) == (info["features"], 2)
    assert 0 < worker["stack_bytes"] <= build["stack_bytes"] <= 512 - build["static_bytes"]
    image = ["image", "odd.lua", "--tailor", "--board=uno-ring", "-o", "a.bin"]
    tool(*image, env=bare)
    assert (tmp_path / "a.bin").stat().st_size == build["flash_bytes"] + info["bytes"]

    assert "cannot start make" in tool(*image, "--samples=2", env=bare, status=1).stderr
    code, = tmp_path.glob("my cache/rayquilt/*/uno-ring.bin")
    os.truncate(code, 1000)
    assert "cannot start make" in tool(*image, env=bare, status=1).stderr


def test_a_missing_compiler_is_named_with_its_package(tool, tmp_path):
    bare = path_with(tmp_path, "make", "python3", "mkdir", "rm")
    message = tool("render", "four-spheres", "--tailor", "-o", "a.png", env=bare, status=1).stderr
    assert "apt install gcc-arm-none-eabi picolibc-arm-none-eabi" in message
    assert "Without --tailor" in message and "hifive1" not in message


def test_an_unusable_cache_is_named(tool, tmp_path):
    (tmp_path / "my cache").write_text("")
    message = tool("info", "tiny", "--tailor", "--board=uno", status=1).stderr
    assert "my cache/rayquilt" in message and "XDG_CACHE_HOME" in message


def test_a_hopeless_scene_is_neither_advised_nor_compiled(tool, tmp_path):
    (tmp_path / "many.lua").write_text(
        STAGE + "for i = 1, 2000 do sphere { center = {i % 45, 0, i // 45}, radius = 0.4 } end")
    image = ["image", "many.lua", "--board=uno", "-o", "a.hex"]
    assert "--tailor" not in tool(*image, status=1).stderr
    assert "no room" in tool(*image, "--tailor", status=1).stderr
    assert not (tmp_path / "my cache").exists()


def test_it_is_refused_where_it_would_do_nothing(tool):
    assert "--flash" in tool("render", "tiny", "--tailor", "-p", "port", "-o", "a.png",
                             status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("scene, board, what", [
    ("odd.lua", "attiny85", "flash"), ("deep.lua", "microbit-ring", "RAM")])
def test_what_does_not_fit_is_refused_with_the_figures(scene, board, what, tool, tmp_path):
    (tmp_path / "deep.lua").write_text(
        STAGE + "picture { depth = 16 }" + BALL % "material { transmit = 0.9 }")
    message = tool("image", scene, "--tailor", "--board", board, "-o", "a.hex", status=1).stderr
    assert f"bytes of {what}" in message and "over the budget" in message
    assert not (tmp_path / "a.hex").exists()


@pytest.mark.slow
def test_what_is_too_large_when_fast_is_compiled_for_size(tool):
    assert "'compact'" in tool("image", "landscape", "--tailor", "--board=ch32v003",
                               "-o", "a.bin").stderr


SMALL_BOARDS = ["uno", "nano", "ch32v003", "uno-ring", "microbit-ring", "hifive1-ring"]
FIRST_SCENES = [
    (BALL % "material { transmit = 0.9 }" + BOX, SMALL_BOARDS),
    (BALL % "glass {}" + BOX, ["uno", "nano"]),
    (BALL % "metal {}" + "cylinder { from = {2, 0, 0}, to = {2, 0, 1}, radius = 1, closed = true }",
     ["uno", "nano"]),
]


def test_the_ready_builds_hold_what_beginners_write(rayquilt, tmp_path):
    def holders(scene):
        return set(json.loads(rayquilt("info", scene, "--json", tool=FAST_TOOL).stdout)["boards"])

    assert holders("tiny") >= set(SMALL_BOARDS)
    for text, boards in FIRST_SCENES:
        (tmp_path / "first.lua").write_text(STAGE + FLOOR + text)
        assert holders("first.lua") >= set(boards), text


def test_the_unos_materials_give_the_pixels_of_native(tool, tmp_path):
    (tmp_path / "first.lua").write_text(STAGE + FLOOR + BALL % "glass {}" + BOX)
    expected = picture(tool, tmp_path, "first.lua", "--emulate=native")
    assert picture(tool, tmp_path, "first.lua", "--emulate=uno") == expected
    worker, = json.loads((tmp_path / "report.json").read_text())["workers"]
    build, = (each for each in manifest_of("uno")["builds"] if each["set"] == "materials")
    assert worker["set"] == "materials" and worker["stack_bytes"] <= build["stack_bytes"]
