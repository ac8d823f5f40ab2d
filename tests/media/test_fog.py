"""Fog against Beer's law."""

import math

import numpy as np
import pytest

from support.studio import FLAT, FLOOR, assert_matches, assert_near, centres, lens, overhead

BLACK_FLOOR = f"plane {{ {FLOOR}, material = material {{ color = 0 }} }}"
ROWS, PITCH = 21, 1.0
SLANT = np.hypot(1, centres(ROWS, PITCH) / 10)  # each row's way to the floor, over the height


def column(studio, *lines):
    return studio.draw(overhead(ROWS, PITCH), *lines, size=(1, ROWS))[:, 0]


@pytest.mark.parametrize("density", [0.002, 0.03, 0.1, 0.4, 5])
def test_even_fog_dims_what_is_behind_it_and_adds_its_colour(studio, density):
    seen = column(studio, FLAT,
                  f"plane {{ {FLOOR}, material = material {{ color = {{1, 0, 0}} }} }}",
                  f"fog {{ density = {density}, color = {{0, 1, 0.5}} }}")
    clear = np.exp(-density * 10 * SLANT)
    assert_near(seen, 255 * np.stack([clear, 1 - clear, (1 - clear) / 2], axis=1), 1.5)


def test_endless_fog_hides_the_sky(studio):
    seen = column(studio, "background { color = 1 }", "fog { density = 0.01, color = 0.4 }")
    assert_near(seen, 102, 1)


@pytest.mark.parametrize("height, thickness, crossed",
                         [(5, 4, 4), (0, 6, 3), (10, 4, 2), (20, 4, 0)])
def test_a_layer_counts_only_where_the_ray_is_in_it(studio, height, thickness, crossed):
    seen = column(studio, BLACK_FLOOR, "fog { density = 0.2, color = 1, "
                  f"center = {{0, 0, {height}}}, thickness = {thickness} }}")
    assert_near(seen[:, 0], 255 * (1 - np.exp(-0.2 * crossed * SLANT)), 1.5)


def test_layers_are_taken_front_to_back(studio):
    seen = column(studio, BLACK_FLOOR,
                  "fog { density = 0.3, color = {0, 1, 0}, center = {0, 0, 2}, thickness = 2 }",
                  "fog { density = 0.4, color = {1, 0, 0}, center = {0, 0, 7}, thickness = 2 }")
    upper, lower = np.exp(-0.8 * SLANT), np.exp(-0.6 * SLANT)
    assert_near(seen[:, 0], 255 * (1 - upper), 1.5)
    assert_near(seen[:, 1], 255 * upper * (1 - lower), 1.5)


def test_overlapping_fogs_add_their_densities(studio):
    seen = column(studio, BLACK_FLOOR, "fog { density = 0.03, color = 1 }",
                  "fog { density = 0.05, color = 1 }")
    assert_near(seen[:, 0], 255 * (1 - np.exp(-0.8 * SLANT)), 1.5)


@pytest.mark.parametrize("field, share", [("", 1), ("shadow = 0.5", 0.5), ("shadow = 0", 0)])
def test_a_layer_casts_a_shadow(studio, field, share):
    seen = column(studio, "picture { ambient = 0 }", f"plane {{ {FLOOR} }}",
                  "light { direction = {3, 0, -4} }",
                  f"fog {{ density = 0.2, center = {{0, 0, 20}}, thickness = 4, {field} }}")
    assert_near(seen, 255 * 0.8 * math.exp(-0.2 * share * 4 / 0.8), 1.5)


def test_a_mirror_shows_the_fog_again(studio):
    seen = column(studio, "background { color = 1 }",
                  f"plane {{ {FLOOR}, material = material {{ diffuse = 0, reflect = 1 }} }}",
                  "fog { density = 0.1, color = 0, center = {0, 0, 5}, thickness = 4 }")
    assert_near(seen[:, 0], 255 * np.exp(-2 * 0.4 * SLANT), 1.5)


def banks(studio, cover, seed=1, unit=1):
    return studio.draw(overhead(48, unit / 2, 40 * unit), BLACK_FLOOR,
                       f"fog {{ density = {0.3 / unit}, color = 1, shade = 1, size = {4 * unit}, "
                       f"center = {{0, 0, {5 * unit}}}, thickness = {4 * unit}, cover = {cover}, "
                       f"seed = {seed} }}", size=(48, 48))


def test_banks_lie_between_clear_air_and_the_full_layer(studio):
    sparse, half, full = (banks(studio, cover) for cover in (0.2, 0.5, 1))
    assert sparse.min() == 0
    assert (sparse <= half + 1).all() and (half <= full + 1).all()
    assert sparse.mean() + 10 < half.mean() < full.mean() - 10
    assert full.max() <= 255 * (1 - math.exp(-0.3 * 4 * 1.1))


def test_another_seed_gives_other_banks(studio):
    one, other = banks(studio, 0.5, seed=1), banks(studio, 0.5, seed=2)
    assert abs(np.corrcoef(one.ravel(), other.ravel())[0, 1]) < 0.4


@pytest.mark.parametrize("unit", [0.001, 1000])
def test_units_do_not_matter(studio, unit):
    assert_matches(banks(studio, 0.5, unit=unit), banks(studio, 0.5))


@pytest.mark.parametrize("height, rise", [(0, -1), (6, 1)])
def test_a_layer_reaches_the_horizon(studio, height, rise):
    """Rows look from 1 in 50 to 1 in 5,000 below the level, or above it."""
    seen = studio.draw(f"camera {{ from = {{0, 0, 3}}, at = {{0, 1, {3 + rise * 0.0101}}}, "
                       f"{lens(100, 0.0002, 1)} }}", BLACK_FLOOR,
                       f"fog {{ density = 1, thickness = 1, center = {{0, 0, {height}}} }}",
                       size=(1, 100))
    assert_near(seen, 204, 1)
