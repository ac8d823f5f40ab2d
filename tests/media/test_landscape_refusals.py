"""Mistakes and limits get the file, the line and the cause."""

import re

import pytest

CAMERA = "camera {{ from = {{0, -5, {}}}, at = {{0, 0, 0}} }}".format
SUN = "light { direction = {0, 1, -0.2} }"


@pytest.mark.parametrize("line, cause", [
    ("terrain { size = 1, height = 5 }", "height"),
    ("terrain { roughness = 2 }", "roughness"),
    ("terrain { seed = 1.5 }", "whole"),
    ("terrain { height = 1, sea_level = 2 }", "above the peaks"),
    ("terrain { height = 100 }", "clear a `basin`"),
    ("terrain { height = 100, basin = 1000 }", "under this terrain's water"),
    ("fog { color = 1 }", "density"),
    ("fog { density = 1, cover = 0.5 }", "give their `size` too"),
    ("for _ = 1, 5 do fog { density = 1 } end", "at most 4 fogs"),
    ("fog { density = 1, size = 1e-9 }", "fixed point"),
    ("rainbow {}", "opposite the first light"),
    (SUN + " rainbow {} rainbow {}", "one rainbow"),
    (SUN + " rainbow { depth = 1 }", "`distance`, which is missing"),
])
def test_it_is_refused(studio, rayquilt, line, cause):
    message = rayquilt("info", studio.save(CAMERA(3), line), status=1).stderr
    assert "scene.lua:2:" in message and cause in message


def test_a_buried_camera_is_told_how_high_the_ground_is(studio, rayquilt):
    land = "terrain { height = 100, sea_level = 0 }"
    message = rayquilt("info", studio.save(CAMERA(0), land), status=1).stderr
    ground = float(re.search(r"z = ([\d.]+) there", message)[1])
    rayquilt("info", studio.save(CAMERA(ground - 0.1), land), status=1)
    rayquilt("info", studio.save(CAMERA(ground + 0.1), land))
