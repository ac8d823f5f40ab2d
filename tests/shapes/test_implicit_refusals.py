"""Mistakes and limits get the file, the line and the cause."""

import pytest

START = """camera { from = {0, -5, 0}, at = {0, 0, 0} }
local function ball(radius) return sphere { center = {0, 0, 0}, radius = radius or 1 } end
local function many(n, make) local all = {} for i = 1, n do all[i] = make(i) end return all end
local function drop(radius) return { center = {0, 0, 0}, radius = radius } end
local function flat() return 0 end
"""
GRID = "volume { min = {0, 0, 0}, max = {1, 1, 1},"
SMALL = GRID + " size = {2, 2, 2},"
CLEAR = "{ value = 0, density = 0 }"


@pytest.mark.parametrize("line, cause", [
    ("union { shapes = {} }", "at least one shape"),
    ("union { ball(), ball() }", "shapes"),
    ("difference { shapes = { ball(), 3 } }", "shapes[2]"),
    ("union { shapes = many(33, ball) }", "more than 32 parts"),
    ("local it = ball() for i = 1, 60 do it = union { shapes = {it, it} } end", "more than 32"),
    ("local it = ball() for i = 1, 50 do it = group { shapes = {it, it} } end "
     "union { shapes = {it} }", "more than 32"),
    ("local it = ball() for i = 1, 99 do it = union { shapes = {it} } end", "64"),
    ("union { shapes = { blobs { balls = { drop(1) } } } }", "cannot be in a solid"),
    ("union { shapes = { sphere { center = {0, 0, 0}, radius = 1, motion = {1, 0, 0} } } }",
     "has a `motion`"),
    ("difference { shapes = { plane { point = {0, 0, 0}, normal = {0, 0, 1} }, ball() } }",
     "endless"),
    ("union { shapes = { ball(), sphere { center = {1, 0, 0}, radius = 1e-9 } } }", "radius below"),
    ("blobs { balls = {} }", "balls"),
    ("blobs { balls = many(257, function() return drop(1) end) }", "256"),
    ("blobs { balls = { drop(1), drop(101) } }", "100 times"),
    ("blobs { balls = { drop(0) } }", "balls[1].radius"),
    ("blobs { balls = { ball() } }", "balls[1]"),
    ("blobs { balls = { { centre = {0, 0, 0}, radius = 1 } } }", "center"),
    ("blobs { balls = { drop(1) }, sharpness = 9 }", "sharpness"),
    (SMALL + " level = 0 }", "either `file`"),
    (SMALL + " values = flat }", "either `level`"),
    (SMALL + " level = 0, values = {1, 2} }", "a function of x, y and z"),
    (SMALL + " level = 0, values = function() end }", "returns nil for 0, 0, 0"),
    (SMALL + " level = 0, values = function(x) return 0 / (x - 1) end }",
     "NaN (not a number) for 1"),
    (SMALL + " level = 0, values = function() error('no luck') end }", "no luck"),
    (SMALL + ' level = 0, values = flat, type = "uint8" }', "only for a `file`"),
    (SMALL + f" values = flat, transfer = {{ {CLEAR} }} }}", "stops"),
    (SMALL + f" values = flat, transfer = {{ {{ value = 1, density = 1 }}, {CLEAR} }} }}",
     "below the one before"),
    (SMALL + f" values = flat, transfer = {{ {CLEAR}, {{ value = 1, density = -1 }} }} }}",
     "transfer[2].density"),
    (SMALL + f" values = flat, transfer = {{ {CLEAR}, {CLEAR} }}, material = material {{}} }}",
     "needs a surface"),
    (GRID + " size = {1, 2, 2}, level = 0, values = flat }", "size[1]"),
    (GRID + " size = {513, 2, 2}, level = 0, values = flat }", "512 a side"),
    (GRID + ' size = {512, 512, 512}, level = 0, file = "none.raw" }', "`resample` it"),
])
def test_it_is_refused(studio, rayquilt, line, cause):
    message = rayquilt("info", studio.save(START + line), status=1).stderr
    assert "scene.lua:6:" in message and cause in message
