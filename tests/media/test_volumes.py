"""Isosurfaces and mists against closed forms."""

import math

import numpy as np
import pytest

from support.studio import FLAT, FLOOR, assert_matches, assert_near, centres, overhead, psnr

BOX = "min = {-1, -1, 1}, max = {1, 1, 3}"
WHITE = "background { color = 1 }"
DOWN = overhead(1, 0.2, distance=3000)
X = centres(9, 0.2)


def volume(formula, look, size="2, 2, 2", box=BOX):
    return (f"volume {{ {box}, size = {{{size}}}, {look},"
            f" values = function(x, y, z) return {formula} end }}")


def transfer(*stops):
    return "transfer = { " + ", ".join(f"{{ value = {stop} }}" for stop in stops) + " }"


def even(fields, box=BOX):
    return volume("0", transfer(f"0, {fields}", f"1, {fields}"), box=box)


def row(studio, *lines):
    return studio.draw(DOWN, *lines, size=(len(X), 1))[0] / 255


def assert_light(found, expected, levels=1):
    assert_near(255 * found, 255 * np.reshape(expected, (-1, 1)), levels)


@pytest.mark.parametrize("density", [0, 0.01, 0.3, 1, 2.5, 1e9])
def test_an_even_mist_follows_beers_law(studio, density):
    assert_light(row(studio, WHITE, even(f"density = {density}, color = 0")),
                 math.exp(-2 * density))


def test_density_follows_the_trilinear_value(studio):
    mist = volume("(x + 1) * (z - 1) * (y + 1)", transfer("0, density = 0, color = 0",
                                                          "8, density = 4, color = 0"))
    assert_light(row(studio, WHITE, mist), np.exp(-(X + 1)))


def test_a_transfer_function_may_be_narrower_than_a_cell(studio):
    mist = volume("x", transfer("-0.3, density = 0, color = 0", "0.3, density = 0.5, color = 0"))
    assert_light(row(studio, WHITE, mist), np.exp(-2 * np.interp(X, [-0.3, 0.3], [0, 0.5])), 2)


def test_a_transfer_function_may_be_far_wider_than_the_values(studio):
    mist = volume("x", transfer("-1, density = 0, color = 0", "1e6, density = 5e5, color = 0"))
    assert_light(row(studio, WHITE, mist), np.exp(-(X + 1)))


def test_two_stops_at_one_value_make_a_step(studio):
    mist = volume("x", transfer("0.1, density = 0", "0.1, density = 1, color = 0"))
    assert_light(row(studio, WHITE, mist), np.where(X > 0.1, math.exp(-2), 1))


def test_emission_builds_up_and_hides_what_lies_behind(studio):
    near = even("density = 0.4, color = 0, emit = {1, 0, 0}")
    far = even("density = 1, color = 0, emit = {0, 3, 0}", "min = {-1, -1, -1}, max = {1, 1, 0}")
    seen = math.exp(-0.8)
    assert_near(255 * row(studio, "background { color = {0, 0, 1} }", near, far),
                255 * np.array([1 - seen, 3 * seen * (1 - 1 / math.e), seen / math.e]), 1)


def test_mists_that_overlap_add_their_densities(studio):
    red = even("density = 0.3, color = 0, emit = {1, 0, 0}")
    green = even("density = 0.9, color = 0, emit = {0, 1, 0}")
    assert_near(255 * row(studio, red, f"instance {{ shape = {green}, rotate = {{0, 0, 90}} }}"),
                255 * (1 - math.exp(-2.4)) * np.array([0.25, 0.75, 0]), 1)


@pytest.mark.parametrize("direction, expected", [
    ("0, 0, -1", (1 - math.exp(-4)) / 2), ("0, 0, 1", 2 * math.exp(-2)),
    ("1, 0, 0", (1 - math.exp(-2)) * np.exp(-(X + 1)))], ids=["front", "back", "side"])
def test_light_is_dimmed_on_its_way_in_and_scattered_once(studio, direction, expected):
    assert_light(row(studio, "picture { ambient = 0 }", even("density = 1, color = 0.8"),
                     f"light {{ direction = {{{direction}}} }}"), 0.8 * expected)


def test_a_shape_casts_its_shadow_through_mist(studio):
    picture = row(studio, "picture { ambient = 0.25 } light { direction = {0, 1, 0} }",
                  even("density = 0.5, color = 1"), "box { min = {0.1, -3, 0}, max = {2, -2, 4} }")
    assert_light(picture, (1 - 1 / math.e) * (0.25 + math.exp(-0.5) * (X < 0.1)))


def test_samples_find_a_shadow_that_is_thinner_than_a_slab(studio):
    """A board shades 0.02 of the way down, wherever that lies among the slabs."""
    def light_with(board):
        return studio.draw(DOWN, "picture { ambient = 0, exposure = 10 }", board,
                           "light { direction = {0, 1, 0} }", even("density = 0.04, color = 1"),
                           size=(1, 1), samples=256)[0, 0, 0]

    open_light = light_with("")
    for top in [1.5, 1.52, 1.54, 1.56]:
        board = f"box {{ min = {{-2, -3, {top - 0.02}}}, max = {{2, -2, {top}}} }}"
        assert 1 <= open_light - light_with(board) <= 3


def test_mist_casts_a_shadow_as_deep_as_it_is_dense(studio):
    picture = row(studio, f"picture {{ ambient = 0 }} plane {{ {FLOOR} }}",
                  "light { direction = {0, -1, -1} }",
                  volume("x", transfer("-1, density = 0", "1, density = 1"),
                         box="min = {-1, 0.5, 1}, max = {1, 5, 3}"))
    assert_light(picture, np.exp(-(X + 1) * math.sqrt(2)) / math.sqrt(2))


def test_a_shape_may_stand_in_mist(studio):
    picture = row(studio, FLAT, even("density = 1, color = 0"),
                  "box { min = {-2, -2, 0}, max = {0.1, 2, 2.5} }")
    assert_light(picture, math.exp(-0.5) * (X < 0.1))


def test_the_camera_may_stand_in_mist(studio):
    picture = studio.draw(WHITE, overhead(1, 0.01, distance=1.7), even("density = 1, color = 0"),
                          size=(1, 1))
    assert_near(picture, 255 * math.exp(-0.7), 1)


def test_a_mirror_shows_mist_a_second_time(studio):
    mirror = f"plane {{ {FLOOR}, material = material {{ diffuse = 0, reflect = 1 }} }}"
    assert_light(row(studio, WHITE, mirror, even("density = 0.3, color = 0")), math.exp(-1.2))


def test_instances_of_mist_keep_its_look_at_any_scale(studio):
    picture = row(studio, WHITE, f"local mist = {even('density = 0.2, color = 0')}",
                  "instance { shape = mist, scale = 0.3, rotate = {0, 0, 90} }",
                  "instance { shape = mist, scale = 2 }")
    assert_light(picture, np.exp(-0.4 * (1 + (abs(X) < 0.3))))


LIT = ["camera { from = {4, -5, 6}, at = {0, 0, 2}, angle = 30 } light { at = {1, -4, 9} }"]


@pytest.mark.parametrize("size", ["2, 2, 2", "9, 3, 5"])
def test_the_isosurface_of_a_slope_is_a_cut_box(studio, size):
    cut = (f"intersection {{ shapes = {{ box {{ {BOX} }},"
           " plane { point = {0, 0, 2.2}, normal = {1, -1, 1} } } }")
    assert_matches(studio.draw(*LIT, volume("y - x - z", "level = -2.2", size), size=(40, 40)),
                   studio.draw(*LIT, cut, size=(40, 40)))


def test_an_isosurface_is_trilinear_within_a_cell(studio):
    """Glass that swallows light shows the depth below the saddle."""
    glass = "material = material { diffuse = 0, transmit = 1, absorb = 1 }"
    picture = studio.draw(WHITE, overhead(9, 0.2, distance=3000),
                          volume("0.9 * x * y - z", f"level = -2, {glass}"), size=(9, 9))
    assert_near(picture[..., 0], 255 * np.exp(-1 - 0.9 * np.outer(-X, X)), 2)


def test_a_few_endless_values_do_not_coarsen_the_rest(studio):
    ball = "0.9 - math.sqrt(x * x + y * y + (z - 2) ^ 2)"
    smooth, wild = (studio.draw(*LIT, volume(formula, "level = 0", "16, 16, 16"), size=(40, 40))
                    for formula in (ball, f"z < 1.3 and -math.huge or {ball}"))
    assert psnr(wild[:24], smooth[:24]) > 40


def test_a_function_may_call_other_words(studio):
    picture = row(studio, FLAT, volume("material {} and x", "level = 0.1"))
    assert_light(picture, X > 0.1)
