"""Tori, lathes, patches and uneven scales: against finely cut meshes, and known answers."""

import math
import subprocess

import numpy as np
import pytest

from support.places import BUILD, SCENES
from support.studio import FLAT, assert_matches, assert_near, centres, lens, lua, overhead

SIZE = (80, 60)
STAGE = """
background { color = {0.1, 0.2, 0.6}, horizon = {0.9, 0.8, 0.7} }
light { at = {4, -3, 6} } light { at = {-5, -4, 2}, color = {0.3, 0.3, 0.5} }
local shiny = material { color = {1, 0.6, 0.3}, diffuse = 0.6, specular = 0.4, shine = 20 }
local clear = material { diffuse = 0, transmit = 0.9, ior = 1.5 }
local tiles = material { color = checker { colors = {{1, 0.2, 0.2}, {1, 1, 1}}, size = 0.73 } }
local function look(from, at, angle) camera { from = from, at = at, angle = angle or 30 } end
local function floor() plane { point = {0, 0, -1}, normal = {0, 0, 1} } end
"""
LOOK = "look({3, -5, 2.5}, {0, 0, 0}) floor() "
RING = "torus { center = {0, 0, 0}, radii = {1, %g}, material = %s }"
VASE = ("lathe { points = {{0, -0.9}, {0.5, -0.9}, {0.9, -0.2}, {0.3, 0.6}, {0.5, 1.1}}, "
        "smooth = %s, material = %s }")
BOWL = ("lathe { points = {{0, -0.9}, {0.6, -0.9}, {1.2, 0.5}, {1.1, 0.5}, {0.5, -0.6}, {0, -0.7}},"
        " material = clear }")
WAVE = "patch { points = {%s}, material = %%s }" % ", ".join(
    lua((x - 1.5, y - 1.5, math.sin(2 * x + y) * 0.9)) for y in range(4) for x in range(4))
TEAPOT = f'mesh {{ file = "{SCENES / "teapot.bpt"}", material = shiny }}'
BALL = "sphere { center = {0, 0, 0}, radius = 1, material = %s }"
BOX = "box { min = {-0.8, -0.8, -0.8}, max = {0.8, 0.8, 0.8} }"


def stretched(shape, scale, fields=""):
    return f"instance {{ shape = {shape}, scale = {lua(scale)}, rotate = {{10, 0, 25}}, {fields} }}"


def solid(word, *shapes):
    return f"{word} {{ shapes = {{ {', '.join(shapes)} }} }}"


PICTURES = {
    "torus": LOOK + RING % (0.4, "shiny"),
    "tilted torus": LOOK + "torus { center = {0.1, 0, 0.2}, axis = {1, -1, 1}, radii = {0.9, 0.3}, "
    "material = tiles }",
    "glass torus": LOOK + RING % (0.45, "clear"),
    "torus without a hole": LOOK + "torus { center = {0, 0, 0}, radii = {0.4, 0.9} }",
    "thin ring": "look({1.2, -0.5, 0.3}, {1, 0, 0}, 12)" + RING % (0.01, "shiny"),
    "torus edge on": "look({0, -6, 0}, {0, 0, 0})" + RING % (0.3, "shiny"),
    "torus grazed": "look({0, -6, 0.3}, {0, 0, 0.3}, 3)" + RING % (0.3, "shiny"),
    "torus from afar": "look({6000, -10000, 5000}, {0, 0, 0}, 0.013)" + RING % (0.3, "shiny"),
    "inside a torus": "look({1, 0, 0}, {0.6, 1, 0}, 80) light { at = {0.7, 0.7, 0.1} }" +
    RING % (0.4, "shiny"),
    "vase": LOOK + VASE % ("true", "shiny"),
    "faceted vase": LOOK + VASE % ("false", "tiles"),
    "glass bowl": LOOK + BOWL,
    "shared lathes": LOOK + "local g = group { shapes = {" + VASE % ("true", "nil") + "} } "
    "instance { shape = g, move = {-1, 0, 0}, rotate = {40, 0, 0}, material = shiny } "
    "instance { shape = g, move = {1, 0, 0}, scale = 0.7, material = tiles }",
    "egg": LOOK + stretched(BALL % "tiles", (0.6, 1.3, 0.8)),
    "glass lens": LOOK + stretched(BALL % "nil", (1.2, 1.2, 0.25), "material = clear"),
    "oval ring": LOOK + stretched(RING % (0.3, "shiny"), (1.3, 0.6, 1.5)),
    "sheared box": LOOK + stretched("instance { rotate = {0, 0, 45}, shape = " + BOX + " }",
                                    (1.5, 0.5, 1)),
    "stretched plane": "look({2, -4, 7}, {0, 0, 0})" + stretched(
        "group { shapes = { plane { point = {0, 0, -1}, normal = {0.2, 0, 1}, material = tiles }, "
        + BALL % "shiny" + " } }", (1, 0.7, 0.5)),
    "box less a torus": LOOK + solid("difference", BOX, RING % (0.4, "shiny")),
    "half a glass torus": LOOK + solid("intersection", RING % (0.4, "clear"),
                                       "box { min = {-2, -0.3, -2}, max = {2, 2, 0.2} }"),
    "bowl with a handle": LOOK + solid(
        "union", BOWL, "torus { center = {1, 0, 0}, axis = {0, 1, 0}, radii = {0.4, 0.1}, "
        "material = clear }"),
    "stretched parts": LOOK + solid(
        "difference", stretched(BALL % "tiles", (1.4, 1, 0.7)),
        stretched("cylinder { from = {0, 0, -2}, to = {0, 0, 2}, radius = 0.5 }", (0.5, 1, 1)),
        stretched(RING % (0.2, "shiny"), (1.3, 0.9, 1.2)),
        stretched("box { min = {0.5, -3, 0.2}, max = {3, 0, 3} }", (1, 0.5, 1))),
    "stretched solid": LOOK + stretched(solid("difference", BOX, BALL % "shiny"), (1.4, 1, 0.6)),
    "patch": LOOK + WAVE % "shiny",
    "checkered patch": LOOK + WAVE % "tiles",
    "glass patch": LOOK + WAVE % "clear",
    "teapot": "look({4, -10, 6}, {0.2, 0, 1.4}, 26) floor()" + TEAPOT,
    "teapot's outline, close": "look({0, -12, 3}, {2.7, 0, 2.1}, 3)" + TEAPOT,
}


@pytest.mark.parametrize("name", PICTURES)
def test_picture_matches(studio, name):
    picture = studio.draw(STAGE, PICTURES[name], size=SIZE)
    assert_matches(picture, studio.reference(studio.folder / "scene.lua", *SIZE, 1))


@pytest.mark.parametrize("distance", [10, 20_000])
def test_rays_along_the_axis_find_the_ring_and_its_hole(studio, distance):
    seen = studio.draw(FLAT, overhead(41, 0.07, distance), RING % (0.25, "nil"), size=(41, 41))
    radius = np.hypot(*np.meshgrid(centres(41, 0.07), centres(41, 0.07)))
    sure = abs(abs(radius - 1) - 0.25) > 0.01
    assert np.array_equal((seen[..., 0] > 0)[sure], (abs(radius - 1) < 0.25)[sure])


def test_a_piece_of_a_very_thin_ring_looks_like_a_cylinder(studio):
    look = "look({1.002, 0, 0.004}, {1, 0, 0}, 4.1)"
    assert_matches(
        studio.draw(STAGE, look, RING % (1e-4, "nil"), size=SIZE),
        studio.draw(STAGE, look, "cylinder { from = {1, -1, 0}, to = {1, 1, 0}, radius = 1e-4 }",
                    size=SIZE))


@pytest.mark.parametrize("way", ["0, 6, 1", "6, 0, -1"], ids=["upward", "downward"])
def test_a_lathe_through_points_of_a_half_circle_is_a_sphere(studio, way):
    turned = studio.draw(STAGE, LOOK, f"local p = {{}} for i = {way} do p[#p + 1] = "
                         "{0.9 * math.sin(i * math.pi / 6), -0.9 * math.cos(i * math.pi / 6)} end",
                         "lathe { points = p, material = clear }", size=SIZE)
    assert_matches(turned, studio.draw(
        STAGE, LOOK, "sphere { center = {0, 0, 0}, radius = 0.9, material = clear }", size=SIZE))


@pytest.mark.parametrize("fields", [
    "points = {{0, -0.9}, {1, -0.9}, {0.6, 0.5}, {0, 0.5}}, smooth = false",
    "points = {{0, -0.9}, {1, -0.9}, {1, -0.9}, {0.6, 0.5}, {0.6, 0.5}, {0, 0.5}}",
], ids=["not smooth", "repeated points"])
def test_a_lathe_with_corners_is_a_closed_cone(studio, fields):
    assert_matches(
        studio.draw(STAGE, LOOK, f"lathe {{ {fields}, material = clear }}", size=SIZE),
        studio.draw(STAGE, LOOK, "cone { from = {0, 0, -0.9}, to = {0, 0, 0.5}, radii = {1, 0.6}, "
                    "closed = true, material = clear }", size=SIZE))


@pytest.mark.parametrize("pitch", [0.04, 1e-3, 1e-5])
@pytest.mark.parametrize("height", [9, -9], ids=["lid", "bottom"])
def test_the_teapot_has_no_hole_where_an_edge_is_one_point(studio, height, pitch):
    """From either end, four patches meet in the middle pixel, and their seams are a row and a
    column. A ray that slipped through would end in the dark."""
    seen = studio.draw(
        "picture { ambient = 0 }",
        f"camera {{ from = {{0, 0, {height}}}, at = {{0, 0, 0}}, up = {{0, 1, 0}}, "
        f"{lens(7, pitch, abs(height))} }}",
        f"light {{ direction = {{0, 0, {-height}}}, color = 1 }}",
        TEAPOT.replace("shiny", "nil"), size=(7, 7))
    assert seen.min() > 240


def quarters(studio):
    """Red and green above blue and white."""
    studio.save_image([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]])
    return 'material { color = texture { file = "image.png" } }'


@pytest.mark.parametrize("shape", [
    "lathe { points = {{1, -1}, {1.2, 0}, {1, 1}}, material = %s }",
    "torus { center = {0, 0, 0}, radii = {0.6, 0.6}, material = %s }",
    "patch { points = {" + ", ".join(
        lua((1 - abs(y) * abs(z) / 4, y, z)) for z in (-1, -0.4, 0.4, 1) for y in (-1, -0.4, 0.4, 1)
    ) + "}, material = %s }",
], ids=["lathe", "torus", "patch"])
def test_an_image_covers_the_surface_once(studio, shape):
    seen = studio.draw(FLAT, "camera { from = {9, 0, 0}, at = {0, 0, 0}, angle = 6 }",
                       shape % quarters(studio), size=(4, 4))
    assert_near(seen, np.kron([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]],
                              np.ones((2, 2, 1))), 1)


def test_a_bpt_file_may_have_lower_degrees_and_any_line_ends(studio):
    (studio.folder / "flat.bpt").write_bytes(
        b"\xef\xbb\xbf1\r\n1 2\r\n-1 -1 0  0 -1 0  1 -1 0\r\n-1 1 0.5  0 1 0.5  1 1 0.5")
    assert_matches(
        studio.draw(STAGE, LOOK, 'mesh { file = "flat.bpt" }', size=SIZE),
        studio.draw(STAGE, LOOK, "polygon { points = "
                    "{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0.5}, {-1, 1, 0.5}} }", size=SIZE))


def refusal(studio, text):
    path = studio.save("camera { from = {3, -5, 2}, at = {0, 0, 0} }", text)
    result = subprocess.run([BUILD / "tests/effects/draw", path, "1", "9", "9", "1", "0"],
                            capture_output=True, text=True)
    assert result.returncode == 1 and "scene.lua:2" in result.stderr
    return result.stderr


@pytest.mark.parametrize("text, cause", [
    ("lathe { points = {{1, 0}} }", "points"),
    ("lathe { points = {{1, 0, 0}, {1, 0, 1}} }", "a radius and a height"),
    ("lathe { points = {{1, 0}, {-1, 1}} }", "at least 0"),
    ("lathe { points = {{0, 0}, {0, 1}} }", "no surface"),
    ("lathe { points = {{1, 0}, {1, 1}}, smooth = 1 }", "true or false"),
    ("torus { center = {0, 0, 0}, radii = {1} }", "then the tube's"),
    ("torus { center = {0, 0, 0}, radii = {1, 1e-8} }", "fixed point"),
    ("patch { points = {{0, 0, 0}} }", "16"),
    (solid("union", "lathe { points = {{1, 0}, {1, 1}} }"), "has no inside"),
    (stretched(BOX, (1, 0, 1)), "above 0 along every axis"),
    (stretched(BOX, (1, 1, 1e-4)), "1000 times"),
    (stretched(stretched(BOX, (1, 1, 2e-3)), (1, 1, 2e-3)), "together"),
    (f"group {{ shapes = {{ {BOX} }}, copies = {{ {{ scale = {{1, 1, 0.5}} }} }}, depth = 1 }}",
     "must be a number"),
])
def test_mistakes_are_named(studio, text, cause):
    assert cause in refusal(studio, text)


@pytest.mark.parametrize("contents, cause", [
    ("", "the number of patches"),
    ("1e9", "from 1 to 100000"),
    ("1\n4 4\n", "bad.bpt:2: a patch's degree"),
    ("2\n1 1\n" + "0 0 0\n" * 4, "the end of the file"),
    ("1\n1 1\n" + "0 0 0\n" * 5, "bad.bpt:7: the file goes on"),
])
def test_a_bad_bpt_file_is_refused(studio, contents, cause):
    (studio.folder / "bad.bpt").write_text(contents)
    assert cause in refusal(studio, 'mesh { file = "bad.bpt" }')
