"""Which frames of an animation are read, and which a compiled scene or a header holds."""

import json
import os
import re
import subprocess

import pytest

from support.places import ROOT

STAGE = "light { at = {4, -4, 8} } sphere { center = {0, 0, 0}, radius = 1 }\n"
FLIGHT = STAGE + "camera { from = {math.sin(frame), -6, frame / 50}, at = {0, 0, 0} }\n"
MOVING = FLIGHT + "sphere { center = {frame // 2 / 2, -1, 0}, radius = 0.5 }\n"
SLOW = "for i = 1, 200000 do end\n"
RENDER = ["render", "scene.lua", "--emulate=native", "--size=8x8", "-q", "-o", "f-#.ppm"]
PLAYER = """
#include "film.h"
#include <stdio.h>
int main(void) {
    static rq_workspace work;
    for (int i = 0; i < FILM_FRAMES; i++) {
        rq_job job = film_job;
        job.camera = film_frames[i].camera;
        if (rq_start(&work, film_frames[i].scene, &job) != RQ_OK) return 1;
        for (int at = 0; at < 64; at++)
            fwrite(rq_render_pixel(&work, at % 8, at / 8), 3, 1, stdout);
    }
}
"""


def cameras_in(header):
    """Each camera adds 64 bytes."""
    return int(re.search(r"/\* (\d+) bytes", header.read_text())[1]) / 64


def test_a_slow_flight_is_read_once_for_each_frame_asked_for(folder, rayquilt, tmp_path):
    folder.write("picture { frames = 128 } print(frame)" + FLIGHT + SLOW)
    assert rayquilt(*RENDER, "--frames=5-7").stderr.split() == ["5", "6", "7"]
    rayquilt("compile", "scene.lua", "--frames=1", "-o", "one.h")
    info = json.loads(rayquilt("info", "scene.lua", "--json").stdout)
    assert info["bytes"] / 64 == cameras_in(tmp_path / "one.h")


def test_a_quick_flight_has_the_same_pixels_whichever_frames_are_asked(folder, rayquilt, tmp_path):
    folder.write("picture { frames = 5 } print(frame)" + FLIGHT)
    assert rayquilt(*RENDER, "--frames=3").stderr == "3\n"
    alone = (tmp_path / "f-3.ppm").read_bytes()
    rayquilt(*RENDER, "--frames=1-5")
    assert (tmp_path / "f-3.ppm").read_bytes() == alone


@pytest.mark.parametrize("text, held", [(FLIGHT, 128), (MOVING, 1)])
def test_a_header_says_which_frames_it_leaves_out(folder, rayquilt, text, held):
    folder.write("picture { frames = 200 }" + text)
    said = rayquilt("compile", "scene.lua", "-o", "film.h").stderr
    assert f"only the first {held} of the scene's 200 frames" in said


def test_a_header_holds_a_long_flight_in_one_scene(folder, rayquilt, tmp_path):
    folder.write("picture { frames = 200 }" + FLIGHT)
    rayquilt("compile", "scene.lua", "--frames=1", "-o", "one.h")
    assert "note" not in rayquilt("compile", "scene.lua", "--frames=61-200", "-o", "all.h").stderr
    assert cameras_in(tmp_path / "all.h") - cameras_in(tmp_path / "one.h") == 139


def test_a_header_plays_moving_shapes(folder, rayquilt, tmp_path):
    folder.write("picture { frames = 5 }" + MOVING)
    rayquilt("compile", "scene.lua", "--size=8x8", "--frames=2-5", "-o", "film.h")
    folder.write(PLAYER, "main.c")
    subprocess.run(["cc", "-Wall", "-Werror", f"-I{ROOT}/core", "main.c",
                    *ROOT.glob("core/**/*.c")], cwd=tmp_path, check=True)
    rayquilt(*RENDER, "--frames=2-5")
    frames = [(tmp_path / f"f-{frame}.ppm").read_bytes()[-192:] for frame in range(2, 6)]
    assert len(set(frames)) == 4
    assert subprocess.check_output(tmp_path / "a.out") == b"".join(frames)


@pytest.mark.parametrize("change", [
    "volume { min = {0, 0, 0}, max = {1, 1, 1}, size = {2, 2, 2}, level = 1.5,"
    " values = function(x) return x + frame end }",
    "local two = { material {}, material { color = 0.5 } }"
    " sphere { center = {1, 0, 0}, radius = 1, material = two[frame] }",
    "local word = frame == 1 and union or difference word { shapes = {"
    " sphere { center = {1, 0, 0}, radius = 1 }, sphere { center = {2, 0, 0}, radius = 1 } } }",
])
def test_frames_that_differ_in_more_than_the_camera_are_not_joined(folder, rayquilt, change):
    folder.write("picture { frames = 2 }" + FLIGHT + change)
    assert "only the first 1 of" in rayquilt("compile", "scene.lua", "-o", "film.h").stderr


@pytest.mark.parametrize("name", ["n##.png", "n#.png"])
def test_a_numbered_name_needs_frames(folder, rayquilt, tmp_path, name):
    folder.write(FLIGHT)
    assert "--frames" in rayquilt("render", "scene.lua", "-o", name, status=2).stderr
    assert os.listdir(tmp_path) == ["scene.lua"]


def test_slow_reading_shows_progress(folder, start_rayquilt):
    folder.write("while true do end")
    start_rayquilt("info", "scene.lua").wait_for("reading scene.lua (")
