"""The laws of docs/materials.md, by both methods."""

import math

import numpy as np
import pytest

from lab import FRONT, METHODS, PATHS, ball, floor, fresnel, render
from support.studio import assert_near, overhead

METHOD = pytest.mark.parametrize("method", METHODS, ids=["paths", "classic"])
ANGLES = [5, 45, 56.3, 70, 80, 87]


def glancing(degrees):
    """A camera that sees the origin alone, at this angle from the floor's normal."""
    angle = math.radians(degrees)
    return (f"camera {{ from = {{{math.sin(angle)}, 0, {math.cos(angle)}}}, at = {{0, 0, 0}}, "
            "angle = 0.001 }")


@pytest.mark.parametrize("material", [
    "matte {}", "metal {}", "glass {}", "glass { ior = 2.4 }", "plastic {}",
    "material { diffuse = 0.2, reflect = 0.2, transmit = 0.6 }",
    "material { reflect = 0.5 }"])
def test_white_vanishes_in_a_furnace(studio, material):
    scene = studio.save(PATHS, FRONT, "background { color = 0.6 }", ball(material))
    assert_near(render(scene, (21, 21), 32), 0.6 * 255, 1)


def test_a_deep_white_corner_vanishes_too(studio):
    scene = studio.save(PATHS, FRONT, "background { color = 0.6 }", floor("matte {}"),
                        "camera { from = {0, -4, 2} }", ball("matte {}", "{-1, 0, 1}"),
                        ball("metal {}", "{1, 0, 1}"))
    assert_near(render(scene, (21, 21), 64).mean(), 0.6 * 255, 0.5)


@pytest.mark.parametrize("roughness", [0.05, 0.3, 1])
@pytest.mark.parametrize("word", ["metal", "glass", "plastic"])
def test_nothing_rough_gains_energy(studio, word, roughness):
    picture = studio.draw(PATHS, FRONT, "background { color = 0.6 }",
                          ball(f"{word} {{ roughness = {roughness} }}"), size=(9, 9), samples=16)
    assert picture.max() <= 0.6 * 255 + 1
    assert picture.mean() > 0.6 * 255 * (0.97 if roughness < 0.1 else 0.4)


@METHOD
@pytest.mark.parametrize("surface, ior", [
    ("glass { ior = 1.33 }", 1.33), ("plastic { color = 0 }", 1.5), ("glass { ior = 2.4 }", 2.4)])
def test_fresnels_equations(studio, method, surface, ior):
    bed = "plane { point = {0, 0, -1}, normal = {0, 0, 1}, material = matte { color = 0 } }"
    found = [studio.draw(method, glancing(angle), "background { color = 1 }", floor(surface), bed,
                         size=(1, 1), samples=512 if method == PATHS else 1)[0, 0, 0]
             for angle in ANGLES]
    assert_near(found, 255 * fresnel(np.cos(np.radians(ANGLES)), ior), 1)


@METHOD
def test_metal_whitens_by_schlick(studio, method):
    color = np.array([0.9, 0.5, 0.1])
    for angle in ANGLES:
        found = studio.draw(method, glancing(angle), "background { color = 1 }",
                            floor("metal { color = {0.9, 0.5, 0.1} }"), size=(1, 1))
        assert_near(found, 255 * (color + (1 - color) * (1 - math.cos(math.radians(angle)))**5), 1)


@METHOD
def test_glass_absorbs_by_beers_law(studio, method):
    picture = studio.draw(method, FRONT, "camera { angle = 0.01 } background { color = 1 }",
                          ball("glass { ior = 1, absorb = {0, 0.3, 1} }"), size=(1, 1))
    assert_near(picture, 255 * np.exp(-2 * np.array([0, 0.3, 1])), 1)


@METHOD
def test_a_lamp_shows_its_pattern_on_both_sides_and_reflects_nothing(studio, method):
    lamp = "lamp { color = checker { colors = {{0.2, 4, 0}, {8, 0.4, 0}}, size = 10 } }"
    for side in (10, -10):
        camera = f"camera {{ from = {{0, 0, {side}}}, at = {{0, 0, 0}}, up = {{0, 1, 0}} }}"
        picture = studio.draw(method, camera, "picture { exposure = 0.1 }",
                              f"light {{ at = {{0, 0, {side}}}, color = 5 }}", floor(lamp),
                              size=(2, 2))
        assert sorted(picture[0].tolist()) == [[5, 102, 0], [204, 10, 0]]


def test_the_classic_shadow_of_glass_is_tinted(studio):
    """The camera is below the pane."""
    pane = "box { min = {-1, -1, 4}, max = {1, 1, 4.5}, material = glass { absorb = {0, 1, 4} } }"
    lines = [overhead(1, 0.01, 2), "picture { ambient = 0 } light { direction = {0, 0, -1} }",
             floor("matte {}"), pane]
    assert_near(studio.draw(*lines, size=(1, 1)),
                255 * 0.96**2 * np.exp(-0.5 * np.array([0, 1, 4])), 1)
    assert not studio.draw(*lines, ball("metal {}", "{0, 0, 6}"), size=(1, 1)).any()


def test_a_rough_classic_highlight_is_where_the_paths_have_it_and_as_bright(studio):
    paths, classic = (
        studio.draw(method, overhead(9, 0.5), "light { direction = {0, 0, -1}, color = 0.1 }",
                    floor("metal { color = {1, 0.5, 0.2}, roughness = 0.6 }"), size=(9, 9),
                    samples=4) for method in METHODS)
    assert paths[4, 4, 0] > paths[0, 0, 0] > 20
    assert_near(classic, paths, 3)


def test_the_new_words_may_be_a_scenes_own_variables(studio):
    picture = studio.draw(FRONT, "picture { ambient = 1 } glass = material { color = 0.4 }",
                          "local metal = glass", ball("metal"), size=(3, 3))
    assert_near(picture[1, 1], 102, 0)


@pytest.mark.parametrize("line, message", [
    ("metal { color = {255, 200, 0} }", "colours run from 0 to 1"),
    ("glass { roughness = 2 }", "roughness"), ("plastic { ior = 0.5 }", "ior"),
    ('picture { method = "path" }', '"classic" or "paths"'),
    ('picture { tone = "aces" }', '"clip" or "filmic"'),
    ("picture { samples = 5000 }", "4096"), ("picture { noise = 0.1 }", "is for method"),
    ("light { at = {0, 0, 1}, angle = 20 }", "needs both"),
    ("light { at = {0, 0, 1}, toward = {0, 0, 1}, angle = 20 }", "own place"),
    ("light { direction = {0, 0, -1}, falloff = 2 }", "with a place")])
def test_mistakes(studio, rayquilt, line, message):
    said = rayquilt("info", studio.save(FRONT, line), status=1).stderr
    assert "scene.lua:2" in said and message in said
