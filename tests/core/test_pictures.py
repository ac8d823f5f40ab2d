"""The core's pictures against the reference tracer's."""

import random
import subprocess

import pytest

from support.places import BUILD, SCENES
from support.studio import assert_matches, draw_file, lua

SIZE = (100, 76)
STAGE = """
background { color = {0.1, 0.2, 0.6}, horizon = {0.9, 0.8, 0.7} }
light { at = {4, -3, 6} } light { at = {-5, -4, 2}, color = {0.3, 0.3, 0.5} }
local shiny = material { color = {1, 0.6, 0.3}, diffuse = 0.6, specular = 0.4, shine = 20 }
local matt = material { color = {0.4, 0.8, 0.5} }
local glass = material { diffuse = 0, specular = 0.1, transmit = 0.9, ior = 1.5 }
local tiles = material { color = checker { colors = {{1, 0.2, 0.2}, {1, 1, 1}}, size = 0.75 } }
local function look(from, at, angle) camera { from = from, at = at, angle = angle or 40 } end
local function floor(m) plane { point = {0.1, 0.2, -1}, normal = {0, 0, 1}, material = m } end
"""
LOOK = "look({3, -5, 2.5}, {0, 0, 0})"
DOWN = "look({2, -4, 5}, {0, 0, 0})"
BALL = "sphere { center = {0, 0, 0}, radius = 1, material = %s }"
FLAKE = "sphereflake { center = {0.2, 0.1, 0}, radius = 0.8, depth = %d, material = %s }"
STAR = ", ".join(lua(point) for point in [
    (0, 0, 2), (0.4, 0, 0.6), (2, 0, 0.6), (0.7, 0, -0.1), (1.2, 0, -1), (0, 0, -0.4),
    (-1.2, 0, -1), (-0.7, 0, -0.1), (-2, 0, 0.6), (-0.4, 0, 0.6)])
TWIG = "shapes = { cone { from = {0, 0, -1}, to = {0, 0, 0}, radii = {0.15, 0.1} } }"

PICTURES = {
    "nothing": LOOK,
    "only a plane": LOOK + "floor(shiny)",
    "checker": DOWN + "floor(tiles)" + BALL % "matt",
    "checkered solids": DOWN + BALL % "tiles" + "box { min = {1, 0, -1}, max = {2.5, 1.5, 0.5}, "
    "material = tiles }",
    "horizon": "look({0, -6, 0}, {0, 0, 0}) floor(shiny)" + BALL % "shiny",
    "shadow to the horizon": "look({-8, -2, 3}, {30, 0, -1}, 20) floor(matt)" + BALL % "matt" +
    "light { direction = {1, 0, -0.004}, color = {90, 90, 90} }",
    "floor and ceiling": "look({0, -6, 0}, {0, 0, 0}) floor(shiny)" + BALL % "matt" +
    "plane { point = {0, 0, 3}, normal = {0, 0, 1}, material = matt }",
    "light behind a wall": LOOK + "floor(matt)" + BALL % "shiny" +
    "plane { point = {-3, 0, 0}, normal = {1, 0, 0} }",
    "under water": DOWN + "floor(matt) plane { point = {0, 0, 0}, normal = {0, 0, 1}, "
    "material = glass }" + BALL % "shiny",
    "light on the ceiling": LOOK + "floor(matt)" + BALL % "matt" +
    "polygon { points = {{-9, -9, 6}, {9, -9, 6}, {9, 9, 6}, {-9, 9, 6}} }",
    "very far light": LOOK + "floor(matt) light { at = {1e12, -2e12, 3e12} }" + BALL % "shiny",
    "very bright light": LOOK + "light { at = {-3, 9, 1}, color = {40, 9, 2} }" + BALL % "shiny",
    "inside a sphere": LOOK + BALL % "shiny" + "sphere { center = {0, 0, 0}, radius = 9 }",
    "light inside a sphere": LOOK + "floor(matt) light { at = {0, 0, 0.5} }" + BALL % "matt",
    "huge ground sphere": LOOK + BALL % "shiny" +
    "sphere { center = {0, 0, -1001}, radius = 1000, material = matt }",
    "telephoto": "look({600, -1000, 500}, {0, 0, 0}, 0.15) floor(matt)" + BALL % "shiny",
    "fisheye": "look({1, -1, 1}, {0, 0, 0}, 170) floor(matt)" + BALL % "shiny",
    "glass sphere": LOOK + "floor(matt)" + BALL % "glass",
    "glass box": LOOK + "floor(matt) box { min = {-1, -1, -0.9}, max = {1, 1, 1}, "
    "material = glass }",
    "inside a box": LOOK + BALL % "shiny" + "box { min = {-6, -6, -1}, max = {6, 6, 7} }",
    "disc": DOWN + "floor(matt) disc { center = {0.1, 0, 0}, normal = {1, -2, 3}, radius = 1.5, "
    "material = tiles }",
    "closed cone": LOOK + "floor(matt) cone { from = {0, 1, 0}, to = {1, -1, 0.5}, "
    "radii = {0.5, 1}, closed = true, material = tiles }",
    "glass cylinder": LOOK + "floor(matt) cylinder { from = {0, 0, -0.9}, to = {0, 0, 0.5}, "
    "radius = 1, closed = true, material = glass }",
    "concave polygon": LOOK + "floor(matt) polygon { points = {" + STAR + "}, material = shiny }",
    "smooth triangle": LOOK + "triangle { points = {{-2, 0, -1}, {2, 0, -1}, {0, 1, 2}}, normals = "
    "{{-1, -2, 0}, {1, -2, 0}, {0, -1, 1}}, material = shiny } floor(matt)",
    "cones": LOOK + "floor(matt) cone { from = {-1, 0, -1}, to = {-1, 0, 1}, radii = {1, 0} } "
    "cylinder { from = {1, 1, 0}, to = {1.5, -1, 0.7}, radius = 0.5, material = shiny } "
    "cone { from = {1, 2, 1}, to = {1, 2, 1.01}, radii = {1, 0.2}, material = shiny }",
    "down a pipe": "look({0, -3, 0}, {0, 0, 0}) light { at = {0, -2, 0.2} } "
    "cylinder { from = {0, -1, 0}, to = {0, 9, 0}, radius = 0.6, material = matt }",
    "bare flake": LOOK + "floor(matt)" + FLAKE % (0, "shiny"),
    "flake from below": "look({1, -2, -5}, {0, 0, 0}) light { at = {0, 1, -9} }" +
    FLAKE % (4, "shiny"),
    "among a deep flake": "look({1.2, -0.5, 0.75}, {0.2, 0.1, 0.9})" + FLAKE % (6, "matt"),
    "glass flake": LOOK + "floor(matt)" + FLAKE % (2, "glass"),
    "turned flake": LOOK + "floor(matt) instance { rotate = {50, 20, 0}, shape = " +
    FLAKE % (2, "shiny") + "}",
    "turned plane": LOOK + "instance { rotate = {10, 5, 30}, shape = plane { point = {0, 0, -2}, "
    "normal = {0, 0, 1} } }" + BALL % "shiny",
    "shared group": DOWN + "floor(matt) local g = group { " + TWIG + " } for i = 1, 60 do "
    "instance { shape = g, scale = 0.5 + i / 90, rotate = {i * 7, i * 11, 0}, move = "
    "{i % 8 / 2 - 2, i // 8 / 2 - 2, 0}, material = i % 2 == 0 and shiny or nil } end",
    "trees in trees": DOWN + "local s = {} for i = 1, 40 do s[i] = sphere { center = {i % 5, "
    "i // 5 % 4, i // 20}, radius = 0.4 } end local g = group { shapes = s } for i = 1, 36 do "
    "instance { shape = g, scale = 0.15, rotate = {0, 0, i * 40}, move = {i % 6 - 3, i // 6 - 3, "
    "0}, material = matt } end floor(shiny)",
    "recursion": LOOK + "floor(matt) group { " + TWIG + ", depth = 7, material = shiny, leaves = "
    "{ sphere { center = {0, 0, 0}, radius = 0.6, material = matt } }, copies = { { scale = 0.7, "
    "rotate = {35, 0, 90}, move = {0, 0.4, 0.6} }, { scale = 0.6, rotate = {-40, 0, 90}, move = "
    "{0, -0.4, 0.5} } } }",
    "recursion that does not shrink": LOOK + "group { shapes = { box { min = {0.2, -0.2, -1}, max "
    "= {1.5, 0.2, -0.9} } }, depth = 20, copies = { { rotate = {0, 0, 25}, "
    "move = {0, 0, 0.12} } } }",
    "inherited checker": DOWN + "local g = group { shapes = { " + BALL % "nil" + ", polygon { "
    "points = {{0.2, 0.1, -1}, {2, 0.1, -1}, {2, 1.9, -1}} } } } for i = -1, 1, 2 do "
    "instance { shape = g, rotate = {0, 0, 20 * i}, move = {1.3 * i, 0, 0}, material = tiles } end",
    "checker inherited by recursion": LOOK + "for i, scale in ipairs { 0.6, 0.9 } do instance { "
    "material = tiles, move = {0, 0, 1.6 * i - 2.4}, shape = group { depth = 2, shapes = { sphere "
    "{ center = {0.3, 0.1, 0.2}, radius = 0.7 } }, copies = { { scale = scale, move = {1.2, 0, 0} "
    "} } } } end",
    "checker in a wide world": DOWN + "floor(tiles) sphere { center = {0, -300, 1}, radius = 1 }",
    "model on a vast floor": LOOK + "polygon { points = {{-900, -900, -1}, {900, -900, -1}, {0, "
    "900, -1}} } for i = 1, 200 do sphere { center = {math.sin(i) * 2, math.cos(i * 3) * 2, "
    "math.sin(i * 7)}, radius = 0.15, material = matt } end",
    "every shine": LOOK + "for i, s in ipairs { 0, 0.5, 1, 3, 50, 2000, 1e5 } do sphere { center "
    "= {i * 0.7 - 2.8, i * 0.4 - 1.6, 0}, radius = 0.4, material = material { diffuse = 0.1, "
    "specular = 0.7, reflect = 0, shine = s } } end",
}


def assert_like_reference(studio, path, size=SIZE):
    assert_matches(draw_file(path, *size), studio.reference(path, *size, 1))


@pytest.mark.parametrize("name", PICTURES)
def test_picture_matches(studio, name):
    assert_like_reference(studio, studio.save(STAGE, PICTURES[name]))


@pytest.mark.parametrize("name", ["sphereflake", "four-spheres", "pyramid", "sponge", "tree"])
def test_bundled_scene_matches(studio, name):
    assert_like_reference(studio, SCENES / f"{name}.lua", (129, 129))


@pytest.mark.parametrize("size", [(1, 1), (9, 1), (1, 9), (2, 2), (16384, 2), (3, 16384)])
def test_any_size_matches(studio, size):
    assert_like_reference(studio, studio.save(STAGE, LOOK, BALL % "shiny"), size)


def jumble(seed, scale=1.0, shift=0.0):
    dice = random.Random(seed)

    def point(spread, around=(0, 0, 0)):
        return lua((part + dice.uniform(-spread, spread)) * scale + shift for part in around)

    def size(most):
        return dice.uniform(most / 5, most) * scale

    lines = [f"camera {{ from = {point(2, (4, -5, 3))}, at = {point(0.3)} }}",
             "background { color = {0.2, 0.3, 0.7} }",
             f"plane {{ point = {point(0.2, (0, 0, -2))}, normal = {{0.1, 0, 1}} }}"]
    lines += [f"light {{ at = {point(9, (0, -3, 9))} }}" for _ in range(dice.randint(1, 3))]
    for _ in range(dice.choice([4, 30])):
        near = [dice.uniform(-2, 2) for _ in range(3)]
        shape = dice.choice([
            f"sphere {{ center = {point(0, near)}, radius = {size(0.7)}",
            f"sphereflake {{ center = {point(0, near)}, radius = {size(0.5)}, depth = 2",
            f"triangle {{ points = {{{point(1, near)}, {point(1, near)}, {point(1, near)}}}",
            f"cone {{ from = {point(1, near)}, to = {point(1, near)}, "
            f"radii = {{{size(0.4)}, {size(0.2)}}}",
            f"box {{ min = {point(0, near)}, max = {point(0.3, [x + 0.5 for x in near])}"])
        lines.append(f"{shape}, material = material {{ color = {lua(dice.random() for _ in 'rgb')},"
                     f" specular = {dice.choice([0, 0.3])}, transmit = {dice.choice([0, 0, 0.5])},"
                     f" ior = 1.3, diffuse = 0.6 }} }}")
    return lines


@pytest.mark.parametrize("seed", range(8))
def test_jumble_matches(studio, seed):
    assert_like_reference(studio, studio.save(*jumble(seed)))


@pytest.mark.parametrize("scale, shift", [(1000, 0), (0.001, 0), (1, 10_000), (1e-30, 0)])
def test_units_are_the_users_own(studio, scale, shift):
    assert_matches(studio.draw(*jumble(1, scale, shift), size=SIZE),
                   studio.draw(*jumble(1), size=SIZE))


@pytest.mark.parametrize("text, cause", [
    (BALL % "nil" + "sphere { center = {1e9, 0, 0}, radius = 1 }", "fixed point"),
    ("sphere { center = {0, 0, 0}, radius = 1e-9 }", "fixed point"),
    ("polygon { points = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}} } "
     "polygon { points = {{-1e9, 0, -1}, {1e9, 0, -1}, {0, 1e9, -1}} }", "fixed point"),
    ("sphereflake { center = {0, 0, 0}, radius = 0.001, depth = 8 }", "fixed point"),
    ("light { at = {0, 0, 9}, color = {1e5, 1, 1} }", "brightest light"),
    ("local s = {} for i = 1, 1100 do s[i] = " + BALL % "nil" + " end "
     "local g = group { shapes = s } "
     "for i = 1, 1000 do instance { shape = g, material = material { bump = 1 / i } } end",
     "for each pattern"),
    (BALL % "material { color = {255, 128, 0} }", "255"),
    ("local g = group { shapes = { plane { point = {0, 0, 0}, normal = {0, 0, 1} } } } "
     "instance { shape = g, motion = {0, 0, 1} }", "plane has no bounds"),
])
def test_what_cannot_be_held_is_refused(studio, text, cause):
    path = studio.save("camera { from = {3, -5, 2}, at = {0, 0, 0} }", text)
    result = subprocess.run([BUILD / "tests/effects/draw", path, "1", "9", "9", "1", "0"],
                            capture_output=True, text=True)
    assert result.returncode == 1
    assert "scene.lua:" in result.stderr and cause in result.stderr
