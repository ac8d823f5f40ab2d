"""The word `bounds`."""

import math

import numpy as np
import pytest

from scene_files import CAMERA

CUBE = "box { min = {-1, -1, -1}, max = {1, 1, 1} }"
BALL = "sphere { center = {0, 0, 0}, radius = 1 }"
FLOOR = "plane { point = {0, 0, 0}, normal = {0, 0, 1} }"
ROOT_2 = math.sqrt(2)


@pytest.mark.parametrize("shape, low, high", [
    (f"instance {{ shape = {BALL}, scale = 2, rotate = {{10, 20, 30}}, move = {{0, 0, 5}} }}",
     [-2, -2, 3], [2, 2, 7]),
    ("cone { from = {0, 0, 0}, to = {0, 0, 3}, radii = {2, 1} }", [-2, -2, 0], [2, 2, 3]),
    (f"instance {{ shape = {CUBE}, rotate = {{0, 0, 45}} }}",
     [-ROOT_2, -ROOT_2, -1], [ROOT_2, ROOT_2, 1]),
    ("instance { shape = mesh 'wedge.obj', rotate = {0, 0, 45} }",
     [-ROOT_2 / 2, 0, 0], [ROOT_2 / 2, ROOT_2 / 2, 0]),
    (f"intersection {{ shapes = {{ {BALL}, {FLOOR} }} }}", [-1, -1, -1], [1, 1, 0]),
    (f"group {{ shapes = {{ {CUBE} }}, copies = {{ {{ scale = 0.5, move = {{0, 0, 4}} }} }}, "
     "depth = 2 }", [-1, -1, -1], [1, 1, 6.25]),
    ("volume { min = {0, 0, 0}, max = {1, 2, 3}, size = {2, 2, 2}, level = 1, "
     "values = function(x, y, z) return z end }", [0, 0, 0], [1, 2, 3]),
])
def test_the_box_fits_closely(folder, shape, low, high):
    folder.write("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "wedge.obj")
    model = folder.read(CAMERA + f"""local b = bounds({shape})
        for _, v in ipairs {{ b.min, b.max, b.center, b.size }} do print(v.x, v.y, v.z) end""")
    low, high = np.array(low), np.array(high)
    np.testing.assert_allclose(np.loadtxt(folder.printed.splitlines()),
                               [low, high, (low + high) / 2, high - low], atol=1e-9)
    assert len(model["shapes"]) == 1, "measuring a shape does not use it up"


@pytest.mark.parametrize("shape, cause", [
    (f"group {{ shapes = {{ {BALL}, {FLOOR} }} }}", "is endless"),
    (f"union {{ shapes = {{ {BALL}, {FLOOR} }} }}", "is endless"),
    ("group { shapes = {} }", "is empty"),
    ("blobs { balls = { { center = {0, 0, 0}, radius = 1, strength = -1 } } }", "is empty"),
    (BALL + ".bounds", "`bounds(shape)` measures"),
    ("material {}", "must be a shape"),
    ("group { shapes = {}, copies = { {}, {} }, depth = 60 }", "more than 4000000 parts"),
])
def test_what_has_no_bounds_is_refused(folder, shape, cause):
    message = folder.refusal(CAMERA + f"bounds {{ shape = {shape} }}")
    assert "scene.lua:2: " in message and cause in message
