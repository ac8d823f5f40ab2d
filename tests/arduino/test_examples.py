"""The examples, built from the zip, on an emulated Uno."""

import math
import os
import pty
import tty

import numpy as np
import pytest
from PIL import Image

from arduino import benchmark
from arduino.uno import FOLDER, LIBRARY, run_example, words
from bench.measure import measure
from support.places import FAST_TOOL, SCENES
from support.running import run_tool

pytestmark = pytest.mark.slow

# Bayer's matrix, by its recursive definition.
BAYER = np.zeros((1, 1))
for _ in range(3):
    BAYER = np.block([[4 * BAYER, 4 * BAYER + 2], [4 * BAYER + 3, 4 * BAYER + 1]])

ANGLE = math.radians(204 * 0.352)
ORBIT = f"local a = {ANGLE}" + """
local sin, cos = math.sin, math.cos
camera { from = {5 * sin(a), -5 * cos(a), 1}, at = {0, 0, 1}, angle = 32 }
background { color = {0, 0, 0.1}, horizon = 0 }
light { at = {7 * sin(a - math.rad(40)), -7 * cos(a - math.rad(40)), 6}, color = 1 }
plane { point = {0, 0, 0}, normal = {0, 0, 1},
        material = material { color = checker { colors = {1, 0}, size = 1.5 } } }
sphere { center = {0, 0, 1}, radius = 1,
         material = material { color = {0.9, 0.6, 0.3}, reflect = 0.4,
                               specular = 0.8, shine = 30 } }
sphere { center = {1.8 * cos(a), -1.8 * sin(a), 1.4}, radius = 0.5,
         material = material { color = {0.6, 1, 1} } }
"""


@pytest.fixture
def render(tmp_path):
    """render(name or text, size) gives `native`'s picture."""
    def draw(scene, size, *options):
        if "\n" in scene:
            (tmp_path / "scene.lua").write_text(scene)
        run_tool("render", "scene.lua" if "\n" in scene else scene, f"--size={size}", "-o",
                 "picture.ppm", *(options or ["--emulate=native"]), tool=FAST_TOOL, cwd=tmp_path)
        return np.array(Image.open(tmp_path / "picture.ppm"), int)
    return draw


def luma(picture):
    return (picture @ [77, 150, 29] + 128) // 256


def dithered(picture):
    return luma(picture) > np.tile(4 * BAYER + 1, (8, 16))


def test_serial_prints_the_picture_as_fast_as_the_bare_firmware_traces(render):
    run = run_example("Serial", lines=20)
    expected = luma(render("four-spheres", "64x40"))[::2] * 10 // 256
    assert run.lines == ["".join(" .:-=+*#%@"[shade] for shade in row) for row in expected]
    bare = measure("uno", SCENES / "four-spheres.lua", (48, 30))
    cycles = run.cycles / expected.size, bare.per_pixel(bare.work.total())
    print("a pixel takes %.0f cycles in the sketch, and %.0f in the firmware" % cycles)
    assert cycles[0] <= 1.05 * cycles[1]


def test_oled_shows_the_sphereflake_coarsely_and_then_finely_in_under_1_kib(render):
    start_up, a_page = 2 + 8 * 8 * 2, 2 * 128 // 8
    run = run_example("Oled", transfers=start_up + 8 * a_page + a_page // 2)
    fine = render("sphereflake", "128x64")
    expected = fine[::4, ::4].repeat(4, axis=0).repeat(4, axis=1)
    expected[:8, :64] = fine[:8, :64]
    assert (run.screen == dithered(expected)).all()
    assert run.ram < 1024


def test_tft_draws_a_changed_scene_from_flash(render):
    coarse, whole = 4 * 3, 30 * 22
    areas = [[int(field, 16) for field in line.split()]
             for line in run_example("Tft", lines=2 * whole).lines]
    assert sum(width * height for _, _, width, height, _ in areas[:coarse]) == whole
    assert len({(x, y) for x, y, *_ in areas[:whole]}) == whole
    screen = np.zeros((22, 30, 3))
    for x, y, width, height, color in areas:
        screen[y:y + height, x:x + width] = color >> 11, color >> 5 & 63, color & 31
    scene = (LIBRARY / "examples/Tft/picture.lua").read_text()
    scene = scene.replace("-0.6, 0.6}", "-0.6, 1.1}").replace("{1, 0.2, 0.1}", "{1, 0.5, 0.1}")
    wrong = np.abs(screen - render(scene, "30x22") / 255 * [31, 63, 31]).max(axis=2) > 0.8
    assert wrong.sum() <= 1


def test_orbit_follows_the_potentiometer_in_time(render):
    run, seconds = benchmark.on_uno()
    assert np.mean(run.screen == dithered(render(ORBIT, "128x64"))) > 0.998
    assert seconds <= benchmark.UNO_SECONDS
    assert run.ram <= 2048 - 128, "an interrupt may come when the stack is deepest"


def test_orbit_is_in_time_on_a_pico_2(render):
    green, seconds = benchmark.on_pico2(benchmark.PICO_SCALE // 4)
    assert green == pytest.approx(render(ORBIT, "40x32")[..., 1].mean() * 63 / 255, abs=0.1)
    assert 1 / (16 * seconds) >= benchmark.PICO_FRAMES


def test_worker_gives_natives_bytes(render, spawn, tmp_path):
    board, port = pty.openpty()
    tty.setraw(port)
    uno = spawn(*words("Worker", tmp_path / "report.json"), stdin=board, stdout=board)
    picture = render("sphereflake", "12x9", "-p", os.ttyname(port))
    uno.kill()
    os.close(board)
    os.close(port)
    assert (picture == render("sphereflake", "12x9")).all()


@pytest.mark.parametrize("example", ["Serial", "Oled", "Tft", "Orbit", "Worker"])
def test_the_library_gives_no_warning(example):
    log = (FOLDER / f"{example}.log").read_text().splitlines()
    assert not [line for line in log if "warning" in line and "/usr/share/arduino/" not in line]
