"""Emission, gathered light, absorption, exposure and gamma, each against its formula."""

import math

import numpy as np
import pytest

from support.studio import FLOOR, assert_near, centres, lua, overhead, psnr

INSIDE = "camera { from = {0.3, 0.1, 0.2}, at = {1, 1, 1}, angle = 120 }"
ENCLOSURES = {"sphere": "center = {0, 0, 0}, radius = 1",
              "box": "min = {-1, -1, -1}, max = {1, 2, 1}"}


def glowing(color):
    return f"material {{ diffuse = 0, emit = {lua(color)} }}"


@pytest.mark.parametrize("profile", [[1, 1], [1, 0], [0, 1], [1, 0.8, 0.2, 0.1, 0]])
def test_emission_follows_its_profile(studio, profile):
    row = studio.draw(
        overhead(1, 0.02, 1000), "sphere { center = {0, 0, 0}, radius = 1, material = material {",
        f"  diffuse = 0, emit = {{1, 0.5, 0}}, emit_profile = {lua(profile)} }} }}",
        size=(99, 1))[0]
    factors = np.interp(np.arcsin(abs(centres(99, 0.02))),
                        np.linspace(0, math.pi / 2, len(profile)), profile)
    assert_near(row, 255 * np.outer(factors, [1, 0.5, 0]), 2)


@pytest.mark.parametrize("shape", ENCLOSURES)
@pytest.mark.parametrize("gather", [0, 1, 4])
def test_a_glowing_enclosure_sums_a_geometric_series(studio, shape, gather):
    albedo = np.array([0.9, 0.5, 0.1])
    picture = studio.draw(
        f"picture {{ ambient = 0, gather = {gather} }}", INSIDE,
        f"{shape} {{ {ENCLOSURES[shape]},",
        f"  material = material {{ color = {lua(albedo)}, emit = {{0.2, 0.2, 0.2}} }} }}",
        size=(16, 16), samples=8)
    assert_near(picture, 255 * 0.2 * sum(albedo**n for n in range(gather + 1)), 1)


def test_a_ball_hides_its_form_factor_of_the_sky(studio):
    row = studio.draw(
        "picture { gather = 1 } background { color = {1, 1, 1} }", overhead(1, 0.2, 0.9),
        f"plane {{ {FLOOR} }}", "sphere { center = {0, 0, 2}, radius = 1,",
        "  material = material { diffuse = 0 } }", size=(31, 1), samples=1024)[0, :, 0]
    assert_near(row, 255 * (1 - 2 / np.hypot(centres(31, 0.2), 2)**3), 2.5)


def test_a_lit_wall_bleeds_its_colour_over_half_the_floors_sky(studio):
    pixel = studio.draw(
        "picture { gather = 1, ambient = 0 } light { direction = {1, 0, 0} }", overhead(1, 0.01),
        f"plane {{ {FLOOR}, material = material {{ color = {{0.8, 0.8, 0.8}} }} }}",
        "plane { point = {1, 0, 0}, normal = {-1, 0, 0},",
        "  material = material { color = {1, 0.25, 0} } }", size=(1, 1), samples=1024)
    assert_near(pixel, 255 * 0.8 * 0.5 * np.array([1, 0.25, 0]), 1.5)


def test_a_room_with_glass_and_a_mirror_agrees_with_the_reference(studio):
    picture = studio.draw(
        "picture { gather = 2, gamma = 2.2, ambient = 0.02, depth = 4 }",
        "camera { from = {0, -1.9, 1}, at = {0, 0, 0.7}, angle = 60 }",
        "light { at = {0, 0, 1.7}, radius = 0.2, color = {0.5, 0.4, 0.3} }",
        "box { min = {-1, -2, 0}, max = {1, 1, 2}, material = material { diffuse = 0.6 } }",
        "box { min = {-1, 0, 0}, max = {-0.5, 1, 1.5},",
        "  material = material { color = {0.8, 0.1, 0.1}, reflect = 0.2, emit = {0, 0, 0.1} } }",
        "sphere { center = {0.3, 0, 0.4}, radius = 0.4, material = material {",
        "  diffuse = 0.1, reflect = 0.1, transmit = 0.8, ior = 1.5, absorb = {2, 0.2, 1} } }",
        size=(12, 12), samples=1024)
    assert psnr(picture, studio.reference(studio.folder / "scene.lua", 12, 12, 4096)) >= 42


ABSORB = np.array([0.1, 0.7, 3])
TINTED = f"material {{ diffuse = 0, transmit = 1, absorb = {lua(ABSORB)} }}"
WHITE_SKY = "background { color = {1, 1, 1} }"


def beer(distance):
    return 255 * np.exp(-np.multiply.outer(distance, ABSORB))


@pytest.mark.parametrize("ball", [
    f"sphere {{ center = {{0, 0, 0}}, radius = 1, material = {TINTED} }}",
    f"local ball = sphere {{ center = {{0, 0, 0}}, radius = 4, material = {TINTED} }} "
    "for y = 0, 9, 9 do instance { shape = ball, scale = 0.25, move = {0, y, 0} } end",
], ids=["sphere", "instance"])
def test_beers_law_along_every_chord_of_a_ball(studio, ball):
    row = studio.draw(WHITE_SKY, overhead(1, 0.05, 1000), ball, size=(39, 1))[0]
    assert_near(row, beer(2 * np.sqrt(1 - centres(39, 0.05)**2)), 1)


@pytest.mark.parametrize("camera_height, stretch", [(10, 1.5), (0.5, 0.5)], ids=["above", "under"])
def test_water_dims_the_way_up_from_a_mirror_on_its_bed(studio, camera_height, stretch):
    pixel = studio.draw(
        WHITE_SKY, f"plane {{ point = {{0, 0, 1.5}}, normal = {{0, 0, 1}}, material = {TINTED} }}",
        f"plane {{ {FLOOR}, material = material {{ diffuse = 0, reflect = 1 }} }}",
        overhead(1, 0.001, camera_height), size=(1, 1))
    assert_near(pixel, beer(1.5 + (stretch if camera_height > 1.5 else 0)), 1)


def test_what_lies_in_water_is_dimmed_by_its_depth(studio):
    row = studio.draw(
        overhead(1, 0.1, 1000), f"plane {{ {FLOOR}, material = {TINTED} }}",
        f"plane {{ point = {{0, 0, -1}}, normal = {{0.5, 0, 1}}, material = {glowing([1] * 3)} }}",
        size=(39, 1))[0]
    assert_near(row, beer(1 + centres(39, 0.1) / 2), 1)


def test_the_way_beyond_a_body_is_clear(studio):
    pixel = studio.draw(
        f"box {{ min = {{-1, -1, 4}}, max = {{1, 1, 5}}, material = {TINTED} }}",
        f"plane {{ {FLOOR}, material = {glowing([1] * 3)} }}", overhead(1, 0.001), size=(1, 1))
    assert_near(pixel, beer(1), 1)


def ramp(studio, settings, light):
    """A ball that is lit from the right, and the cosine at each pixel of its lit half."""
    row = studio.draw(f"picture {{ {settings} }}", overhead(1, 0.005, 20),
                      f"light {{ direction = {{-1, 0, 0}}, color = {lua(light)} }}",
                      "sphere { center = {0, 0, 0}, radius = 1 }", size=(399, 1))[0]
    tilt = np.arctan(centres(399, 0.005) / 20)
    return row, np.maximum(np.sin(np.arcsin(20 * np.sin(tilt)) - tilt), 0)


@pytest.mark.parametrize("gamma", [0.5, 1, 1.8, 2.2, 3])
@pytest.mark.parametrize("exposure", [1 / 4096, 0.3, 4])
def test_exposure_then_clamp_then_gamma(studio, gamma, exposure):
    light = np.array([2, 1, 0.25]) / min(exposure, 1)
    row, cosine = ramp(studio, f"ambient = 0, gamma = {gamma}, exposure = {exposure}", light)
    lit = cosine != 0
    expected = 255 * np.minimum(np.outer(cosine, light * exposure), 1)**(1 / gamma)
    assert_near(row[lit], expected[lit], 1.5)
    assert row[:199].max() == 0


@pytest.mark.parametrize("brightness", [15, 17, 200])
def test_a_very_bright_light_saturates_and_leaves_the_dim_parts_alone(studio, brightness):
    light = [brightness, 1, 0]
    row, cosine = ramp(studio, "ambient = 0.1", light)
    assert_near(row, 255 * np.minimum(0.1 + np.outer(cosine, light), 1), 1 + brightness / 30)


def test_a_very_bright_lamp_shows_in_a_faint_mirror(studio):
    pixel = studio.draw(
        overhead(1, 0.001), f"plane {{ {FLOOR}, material = material {{ diffuse = 0, reflect = "
        f"{1 / 2048} }} }}", f"sphere {{ center = {{0, 0, 20}}, radius = 1, material = "
        f"{glowing([4000, 1024, 256])} }}", size=(1, 1))
    assert_near(pixel, [255, 127.5, 32], 1)


def test_samples_are_clamped_before_their_mean_and_gamma_comes_after_it(studio):
    pixel = studio.draw(
        "picture { gamma = 2.2 }", overhead(1, 0.1), "polygon { points = { {0, -9, 0}, {9, 0, 0},",
        f"  {{0, 9, 0}} }}, material = {glowing([50, 1, 0.5])} }}", size=(1, 1), samples=16)
    assert_near(pixel, 255 * np.array([0.5, 0.5, 0.25])**(1 / 2.2), 1)
