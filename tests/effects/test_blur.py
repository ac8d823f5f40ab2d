"""Area lights, lenses, motion, gloss and frost, each against its geometry."""

import math

import numpy as np
import pytest

from support.studio import FLAT, FLOOR, assert_near, centres, disc_share, lens, overhead, psnr


def half_plane(height, material="material {}"):
    """Covers x < 0."""
    corners = ", ".join(f"{{{x}, {y}, {height}}}" for x, y in [(-99, -99), (0, -99), (0, 99),
                                                               (-99, 99)])
    return f"polygon {{ points = {{ {corners} }}, material = {material} }}"


@pytest.mark.parametrize("light, width", [
    ("at = {0, 0, 60}, radius = 2", 2 * 20 / 40),
    ("at = {0, 0, 2020}, radius = 50", 50 * 20 / 2000),  # far outside the scene's own range
    ("direction = {0, 0, -1}, radius = 3", 20 * math.tan(math.radians(3))),
])
def test_a_penumbra_has_the_width_and_profile_of_the_lights_disc(studio, light, width):
    row = studio.draw("picture { ambient = 0 }", overhead(1, 0.05), f"light {{ {light} }}",
                      f"plane {{ {FLOOR} }}", half_plane(20), size=(61, 1), samples=256)[0, :, 0]
    x = centres(61, 0.05)
    assert_near(row, 255 * disc_share(x / width), 5)
    assert set(row[x < -width - 0.03]) == {0} and row[x > width + 0.03].min() >= 254


def test_a_wide_distant_light_fills_its_cone_evenly(studio):
    pixel = studio.draw("picture { ambient = 0 }", overhead(1, 0.01), f"plane {{ {FLOOR} }}",
                        "light { direction = {0, 0, -1}, radius = 60 }", size=(1, 1), samples=1024)
    assert_near(pixel, 255 * (1 + math.cos(math.radians(60))) / 2, 1)  # the cone's mean cosine


@pytest.mark.parametrize("focus", [5, 20])
def test_a_point_out_of_focus_is_an_even_disc(studio, focus):
    radius = 0.5 * abs(10 - focus) / focus
    pitch, ball = radius / 7, radius / 4
    picture = studio.draw(
        overhead(21, pitch, fields=f"aperture = 0.5, focus = {focus}"),
        f"sphere {{ center = {{0, 0, 0}}, radius = {ball},",
        "  material = material { diffuse = 0, emit = {1, 1, 1} } }",
        size=(21, 21), samples=256)[:, :, 0]
    away = np.hypot(*np.meshgrid(centres(21, pitch), centres(21, pitch)))
    assert picture[away > radius + ball + pitch].max() == 0
    assert picture[away < radius].min() > 0
    for ring in (away < radius * 0.4, (away > radius * 0.4) & (away < radius * 0.65)):
        assert_near(picture[ring].mean(), 255 * (ball / radius)**2, 1)


def test_the_whole_plane_of_focus_is_sharp(studio):
    floor = (f"plane {{ {FLOOR}, material = material {{ color = "
             "checker { colors = { {0, 0, 0}, {1, 1, 1} }, size = 2 } } }")
    picture = studio.draw(FLAT, overhead(16, 1, fields="aperture = 2"), floor, size=(16, 16),
                          samples=16)[:, :, 0]
    squares = np.floor(centres(16, 1) / 2)
    assert_near(picture, 255 * ((squares[::-1, None] + squares) % 2), 0)


BALL = "sphere { center = {0, 0, 0}, radius = 1 }"
CUBE = "box { min = {-1, -1, -1}, max = {1, 1, 1} }"
MOVERS = {
    "sphere": "sphere { center = {-2, 0, 0}, radius = 1, motion = {4, 0, 0} }",
    "instance": f"instance {{ shape = {CUBE}, move = {{-2, 0, 0}}, motion = {{4, 0, 0}} }}",
    "turned instance": f"instance {{ shape = group {{ shapes = {{ {BALL} }} }}, "
                       "rotate = {0, 0, 90}, move = {-2, 0, 0}, motion = {4, 0, 0} }",
    "within an instance": "local ball = sphere { center = {0, 4, 0}, radius = 2, motion = "
                          "{0, -8, 0} } local part = group { shapes = { ball } } for y = 0, 9, 9 do"
                          " instance { shape = part, scale = 0.5, rotate = {0, 0, 90}, "
                          "move = {0, y, 0} } end",
}


def time_covered(x):
    return np.clip((3 - abs(x)) / 4, 0, 0.5)


@pytest.mark.parametrize("mover", MOVERS)
def test_a_moving_shape_shows_for_the_time_that_it_covers_a_pixel(studio, mover):
    row = studio.draw(FLAT, overhead(1, 0.2, 1000), MOVERS[mover], size=(41, 1), samples=1024)
    assert_near(row[0, :, 0], 255 * time_covered(centres(41, 0.2)), 4)


@pytest.mark.parametrize("mover", MOVERS)
def test_its_shadow_moves_with_it(studio, mover):
    row = studio.draw(
        "picture { ambient = 0 }", MOVERS[mover], "light { direction = {0, 0, -1} }",
        "light { direction = {0, 0, -1}, color = {0.2929, 0, 0} }",
        f"camera {{ from = {{0, 0, -2}}, at = {{0, 0, -9}}, up = {{0, 1, 0}}, {lens(1, 0.2, 7)} }}",
        "plane { point = {0, 0, -9}, normal = {0, 0, 1} }", size=(41, 1), samples=1024)
    assert_near(row[0, :, 0], 255 * (1 - time_covered(centres(41, 0.2))), 4)


ROUGH = {"gloss": ("reflect = 1", 1), "frost": ("transmit = 1", -1)}


@pytest.mark.parametrize("word", ROUGH)
@pytest.mark.parametrize("cone, lamp", [(20, 5), (20, 14), (20, 25), (80, 40), (1, 0.5)])
def test_a_rough_surface_sees_a_lamp_by_its_share_of_the_cone(studio, word, cone, lamp):
    passing, side = ROUGH[word]
    pixel = studio.draw(
        overhead(1, 1e-4, 1),
        f"plane {{ {FLOOR}, material = material {{ diffuse = 0, {passing}, {word} = {cone} }} }}",
        f"sphere {{ center = {{0, 0, {10 * side}}}, radius = {10 * math.sin(math.radians(lamp))},",
        "  material = material { diffuse = 0, emit = {1, 1, 1} } }", size=(1, 1), samples=1024)
    share = (1 - math.cos(math.radians(lamp))) / (1 - math.cos(math.radians(cone)))
    assert_near(pixel, 255 * min(share, 1), 1.5)


@pytest.mark.parametrize("word", ROUGH)
def test_a_rough_surface_loses_no_light_at_a_grazing_angle(studio, word):
    passing, side = ROUGH[word]
    picture = studio.draw(
        "camera { from = {0, -10, 1}, at = {0, 0, 0}, angle = 4 }",
        f"plane {{ {FLOOR}, material = material {{ diffuse = 0, {passing}, {word} = 40 }} }}",
        f"plane {{ point = {{0, 0, {2 * side}}}, normal = {{0, 0, 1}},",
        "  material = material { diffuse = 0, emit = {0.8, 0.8, 0.8} } }",
        size=(5, 5), samples=256)
    assert_near(picture, 204, 1)


def test_all_blurs_together_agree_with_the_reference(studio):
    picture = studio.draw(
        "picture { depth = 4, gamma = 2.2 } background { color = {0.1, 0.2, 0.6} }",
        "camera { from = {0, -7, 3}, at = {0, 0, 1}, angle = 30, aperture = 0.3 }",
        "light { at = {3, -3, 8}, radius = 2 }",
        f"plane {{ {FLOOR}, material = material {{ diffuse = 0.6, reflect = 0.3, gloss = 15 }} }}",
        "sphere { center = {-1.2, 0, 1}, radius = 1, motion = {0, 0, 0.7},",
        "  material = material { color = {1, 0.2, 0.1}, specular = 0.2 } }",
        "sphere { center = {1.2, -1, 1}, radius = 1,",
        "  material = material { diffuse = 0, transmit = 0.9, ior = 1.4, frost = 12 } }",
        size=(24, 18), samples=256)
    assert psnr(picture, studio.reference(studio.folder / "scene.lua", 24, 18, 2048)) >= 42


def test_a_moving_crowd_stays_within_its_bounding_tree(studio):
    picture = studio.draw(
        "camera { from = {0, -9, 2}, at = {0, 0, 0} } light { at = {3, -5, 8} }",
        "local function any() return {4 * math.random() - 2, math.random(), 4 * math.random() - 2}",
        f"end local toy = group {{ shapes = {{ {CUBE},",
        "  sphere { center = {2, 0, 0}, radius = 1, motion = {0, 3, 0} } } }",
        "for _ = 1, 12 do sphere { center = any(), radius = 0.3, motion = any() }",
        "  instance { shape = toy, scale = 0.2, rotate = any(), move = any(), motion = any() } end",
        size=(12, 12), samples=1024)
    assert psnr(picture, studio.reference(studio.folder / "scene.lua", 12, 12, 4096)) >= 42
