"""The bows against Descartes's angles."""

import math

import numpy as np
import pytest

from support.studio import FLAT, assert_near, centres, lens, lua

ROWS, PITCH = 601, 0.001
MIDDLE = 46  # degrees from the point opposite the sun
ANGLES = MIDDLE - np.degrees(np.arctan(centres(ROWS, PITCH)))
VIEW = (0, math.cos(math.radians(MIDDLE)), math.sin(math.radians(MIDDLE)))
CAMERA = f"camera {{ from = {{0, 0, 0}}, at = {lua(VIEW)}, {lens(ROWS, PITCH, 1)} }}"
SUN = "light { direction = {0, 1, 0} }"

# Water's index of refraction at 615, 540 and 452 nm.
INDICES = [1.3326, 1.3350, 1.3395]


def descartes(index, reflections):
    """The angle at which a drop's deflection turns back."""
    incidence = math.acos(math.sqrt((index**2 - 1) / (reflections * (reflections + 2))))
    refraction = math.asin(math.sin(incidence) / index)
    deflection = 2 * (incidence - refraction) + reflections * (math.pi - 2 * refraction)
    return abs(180 - math.degrees(deflection))


def across(studio, *lines):
    return studio.draw(CAMERA, *lines, size=(1, ROWS))[:, 0]


def peaks(seen, least, most):
    within = (least < ANGLES) & (ANGLES < most)
    return ANGLES[within][seen[within].argmax(axis=0)]


def test_the_first_bow_stands_near_42_degrees_with_red_outside(studio):
    red, green, blue = found = peaks(across(studio, SUN, "rainbow { strength = 1 }"), 35, 46)
    assert_near(found, [descartes(index, 1) for index in INDICES], 0.5)
    assert red > green > blue


def test_the_second_bow_stands_near_51_degrees_with_red_inside(studio):
    red, green, blue = found = peaks(across(studio, SUN, "rainbow { strength = 4 }"), 46, 57)
    assert_near(found, [descartes(index, 2) for index in INDICES], 0.7)
    assert red < green < blue


def test_the_second_is_faint_and_the_band_between_them_dark(studio):
    seen = across(studio, SUN, "rainbow { strength = 0.8 }")
    assert_near(seen.max(), 0.8 * 255, 3)
    assert 0.05 < seen[ANGLES > 46].max() / seen.max() < 0.3
    assert seen[(43.5 < ANGLES) & (ANGLES < 49)].max() <= 1
    assert seen[(36 < ANGLES) & (ANGLES < 39)].min() > 10


def test_secondary_scales_only_the_second_bow(studio):
    single = across(studio, SUN, "rainbow { strength = 0.8, secondary = 0 }")
    double = across(studio, SUN, "rainbow { strength = 0.8 }")
    assert single[ANGLES > 46].max() == 0
    assert_near(single[ANGLES < 46], double[ANGLES < 46], 1)


def test_it_is_a_circle_around_the_point_opposite_the_sun(studio):
    away = lua((0.6, -0.48, -0.64))
    seen = studio.draw(f"camera {{ from = {{0, 0, 0}}, at = {away}, {lens(121, 0.02, 1)} }}",
                       f"light {{ direction = {away} }}", "rainbow { strength = 1, secondary = 0 }",
                       size=(121, 121))[:, :, 0]
    x, y = np.meshgrid(centres(121, 0.02), centres(121, 0.02))
    bright = seen > 150
    assert_near(np.degrees(np.arctan(np.hypot(x, y)))[bright], descartes(INDICES[0], 1), 0.8)
    assert len(set(np.degrees(np.arctan2(y, x))[bright] // 30 % 12)) == 12


def test_it_has_the_colour_of_the_light(studio):
    white = across(studio, SUN, "rainbow { strength = 1 }")
    tinted = across(studio, "light { direction = {0, 1, 0}, color = {1, 0.5, 0} }",
                    "rainbow { strength = 1 }")
    assert_near(tinted, white * [1, 0.5, 0], 1.5)


@pytest.mark.parametrize("rain, share", [
    ("", 0), ("distance = 12", 0),
    ("distance = 8, depth = 4", 0.5), ("distance = 2, depth = 3", 1)])
def test_a_shape_shows_the_rain_that_is_in_front_of_it(studio, rain, share):
    dome = "sphere { center = {0, 0, 0}, radius = 10, material = material { color = 0 } }"
    whole = across(studio, SUN, "rainbow { strength = 1 }")
    assert_near(across(studio, SUN, dome, f"rainbow {{ strength = 1, {rain} }}"), share * whole, 2)


def test_a_mirror_shows_it(studio):
    downward = CAMERA.replace(lua(VIEW), lua((0, VIEW[1], -VIEW[2])))
    mirror = ("plane { point = {0, 0, -1}, normal = {0, 0, 1}, "
              "material = material { diffuse = 0, reflect = 0.5 } }")
    seen = across(studio, downward, FLAT, SUN, mirror, "rainbow { strength = 1 }")
    assert_near(seen[::-1], across(studio, SUN, "rainbow { strength = 1 }") / 2, 2)
