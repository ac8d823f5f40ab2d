"""Terrain against what must hold for any height field. Black land in white fog shows distances."""

import numpy as np
import pytest

from support.studio import FLAT, FLOOR, assert_matches, assert_near, centres, lens, overhead

pytestmark = pytest.mark.slow

SEEDS = [1, 2, 3, 77, 123456789]
HEIGHT = 4
SIDE, PITCH, ABOVE = 161, 0.25, 400  # of the map, which is seen from nearly straight above
BLACK = "grass = 0, rock = 0, snow = 0"


def island(seed, fields="sea_level = 0"):
    return f"terrain {{ size = 10, height = {HEIGHT}, radius = 20, seed = {seed}, {fields} }}"


def survey(studio, seed):
    """The heights, with +Y in the first row. A layer of fog ends just above the peaks."""
    top, density = 1.5 * HEIGHT, 0.15
    seen = studio.draw(overhead(SIDE, PITCH, ABOVE), island(seed, f"sea_level = 0, {BLACK}"),
                       "picture { exposure = 1.6 }",
                       f"plane {{ {FLOOR}, material = material {{ color = 0 }} }}",
                       f"fog {{ density = {density}, color = 1, thickness = {2 * top} }}",
                       size=(SIDE, SIDE))[:, :, 0]
    return top + np.log(1 - seen / 255 / 1.6) / density


def sample(heights, x, y):
    column, row = (np.rint(way / PITCH + SIDE // 2).astype(int) for way in (x, -y))
    inside = (column >= 0) & (column < SIDE) & (row >= 0) & (row < SIDE)
    return np.where(inside, heights[row.clip(0, SIDE - 1), column.clip(0, SIDE - 1)], 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_has_its_height_and_radius_and_no_terraces(studio, seed):
    heights = survey(studio, seed)
    x, y = np.meshgrid(centres(SIDE, PITCH), centres(SIDE, PITCH))
    assert 0.5 * HEIGHT < heights.max() < 1.3 * HEIGHT
    assert_near(heights[np.hypot(x, y) > 20], 0, 0.08)
    counts = np.histogram(heights, np.arange(0.1, 0.45, 0.05) * HEIGHT)[0]
    assert (counts[1:] < 2 * counts[:-1]).all() and (counts[:-1] < 2 * counts[1:]).all()


def test_another_seed_gives_other_mountains(studio):
    middle = np.s_[40:-40, 40:-40]
    one, other = (survey(studio, seed)[middle].ravel() for seed in (1, 2))
    assert abs(np.corrcoef(one, other)[0, 1]) < 0.5


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("roughness", [0.5, 1])
def test_no_ray_slips_through_a_ridge(studio, seed, roughness):
    """For a level camera a column is an upright slice, in which a lower ray never gets further."""
    rows, pitch, density = 120, 0.004, 0.03
    seen = studio.draw(
        f"camera {{ from = {{0, -24, 1}}, at = {{0, 0, 1}}, {lens(rows, pitch, 1)} }}",
        island(seed, f"sea_level = 0.01, water = 0, roughness = {roughness}, {BLACK}"),
        f"fog {{ density = {density}, color = 1 }}", size=(240, rows))[:rows // 2, :, 0]
    assert 0.1 < (seen < 250).mean() < 0.9
    assert (np.diff(seen, axis=0) <= 2).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_its_outline_is_that_of_its_map(studio, seed):
    heights = survey(studio, seed)
    rows, pitch = 200, 0.06
    seen = studio.draw(f"camera {{ from = {{0, -{ABOVE}, 0.01}}, at = {{0, 0, 0.01}}, "
                       f"{lens(rows, pitch, ABOVE)} }}", "background { color = 1 }",
                       island(seed, f"sea_level = 0, {BLACK}"), size=(500, rows))[:rows // 2, :, 0]
    x, y = np.meshgrid(centres(500, pitch), centres(SIDE, PITCH))
    farther = 1 + y / ABOVE
    expected = (sample(heights, x * farther, y) / farther).max(axis=0)
    assert np.abs((seen == 0).sum(axis=0) * pitch - expected).mean() < 0.03 * HEIGHT


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_its_shadow_is_that_of_its_map(studio, seed):
    heights = survey(studio, seed)
    seen = studio.draw(overhead(SIDE, PITCH, ABOVE), "picture { ambient = 0 }",
                       "light { direction = {4, 0, -1}, color = 4 }", island(seed),
                       size=(SIDE, SIDE))[:, :, 0]
    x, y = np.meshgrid(centres(SIDE, PITCH), -centres(SIDE, PITCH))
    tops = np.array([sample(heights, x - way, y) - way / 4 for way in np.arange(PITCH, 25, PITCH)])
    near, far = tops[:3].max(axis=0), tops[3:].max(axis=0)
    shaded = far > heights + 0.3
    sunny = (far < heights - 0.2) & (near < heights - 0.05) & (heights > 0.2)
    assert shaded.mean() > 0.05 and sunny.mean() > 0.05
    assert (seen[shaded] == 0).mean() > 0.99
    assert (seen[sunny] > 0).mean() > 0.8


def test_grass_lies_low_and_snow_high(studio):
    heights = survey(studio, 1)
    seen = studio.draw(overhead(SIDE, PITCH, ABOVE), FLAT,
                       island(1, "sea_level = 0, grass_line = 1, snow_line = 2, rock = {1, 0, 0}, "
                                 "grass = {0, 1, 0}, snow = {0, 0, 1}"), size=(SIDE, SIDE))
    cover = seen.argmax(axis=2)
    rock, grass, snow = (np.median(heights[(cover == kind) & (heights > 0.1)]) for kind in range(3))
    assert grass < 1 < rock < 2 < snow


LAKE = ("terrain {{ size = 10, height = 1, radius = 100, basin = 100, sea_level = 0.9, water = 0, "
        "waves = {waves}, wave_size = 0.1 }}")


def test_still_water_mirrors_by_schlicks_rule(studio):
    rows, pitch = 41, 0.04
    seen = studio.draw(f"camera {{ from = {{0, 0, 2}}, at = {{0, 1, 1}}, {lens(rows, pitch, 1)} }}",
                       "background { color = 1 }", LAKE.format(waves=0), size=(1, rows))[:, 0, 0]
    descent = np.sin(np.pi / 4 + np.arctan(centres(rows, pitch)))
    assert_near(seen, 255 * (0.25 + 0.75 * (1 - descent)**5), 1.5)


def mirrored_ball(studio, waves):
    """The camera looks at the image of a ball of radius 1, from 5 away."""
    return studio.draw(
        f"camera {{ from = {{0, -4, 1.9}}, at = {{0, 0, -1.1}}, {lens(61, 0.008, 1)} }}",
        FLAT, "sphere { center = {0, 0, 2.9}, radius = 1 }", LAKE.format(waves=waves),
        size=(61, 61))[:, :, 0] > 0


def test_still_water_shows_a_ball_where_its_image_is_and_waves_fray_it(studio):
    outward = np.hypot(*np.meshgrid(centres(61, 0.008), centres(61, 0.008))) * np.sqrt(24)
    still, rippled = mirrored_ball(studio, 0), mirrored_ball(studio, 0.15)
    assert still[outward < 0.99].all() and not still[outward > 1.01].any()
    assert 0.02 < (still != rippled).mean() < 0.3
    assert 0 < (still != mirrored_ball(studio, 0.05)).sum() < (still != rippled).sum()


def test_a_mirror_shows_it(studio):
    land = (FLAT, island(1, f"sea_level = 0, {BLACK}"), "background { color = 1 }")
    view = "camera {{ from = {{0, -{0}, 1}}, at = {{0, -25, 1}}, angle = 15 }}".format
    mirror = ("plane { point = {0, -30, 0}, normal = {0, 1, 0}, "
              "material = material { diffuse = 0, reflect = 1 } }")
    direct = studio.draw(view(40), *land, size=(120, 40))
    mirrored = studio.draw(view(20), mirror, *land, size=(120, 40))
    assert 0.1 < (direct == 0).mean() < 0.9
    assert (mirrored[:, ::-1] != direct).mean() < 0.01


@pytest.mark.parametrize("unit, away", [(0.001, 0), (1000, 0), (1, 10_000)])
def test_units_and_place_do_not_matter(studio, unit, away):
    def draw(unit, away):
        return studio.draw(
            f"camera {{ from = {{{away}, {-22 * unit}, {3 * unit}}}, at = {{{away}, 0, {unit}}} }}",
            "light { direction = {1, 1, -1} }", "background { color = 0.5 }",
            f"terrain {{ center = {{{away}, 0, 0}}, size = {10 * unit}, radius = {20 * unit} }}",
            size=(96, 64))

    assert_matches(draw(unit, away), draw(1, 0))
