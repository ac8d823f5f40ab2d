"""Effects in any unit of length, and at the ends of their ranges under the sanitizers."""

import numpy as np
import pytest

from support.places import SCENES
from support.studio import FLOOR, assert_matches, assert_near, draw_file, overhead

EVERYTHING = """
local function p(x, y, z) return {x * unit + far, y * unit - far, z * unit} end
picture { gather = 1, gamma = 2.2, depth = 4 } background { color = 0.4 }
camera { from = p(0, -7, 3), at = p(0, 0, 1), angle = 30, aperture = 0.1 * unit }
light { at = p(3, -3, 8), radius = unit, color = 0.6 }
local colors = { {0.8, 0.7, 0.6}, {0.2, 0.1, 0} }
plane { point = p(0, 0, 0), normal = {0, 0, 1},
  material = material { color = wood { colors = colors, size = unit }, reflect = 0.2, gloss = 9 } }
sphere { center = p(-1.2, 0, 1), radius = unit, motion = {0, 0, unit / 2}, material = material {
  color = marble { colors = colors, size = unit }, bump = 0.3, bump_size = unit / 2 } }
sphere { center = p(1.2, -1, 1), radius = unit, material = material {
  diffuse = 0, transmit = 0.9, ior = 1.4, frost = 9, absorb = {1 / unit, 0, 0} } }
"""


@pytest.mark.parametrize("unit, far", [(1000, 0), (0.001, 0), (1, 10000)])
def test_the_unit_and_the_origin_do_not_matter(studio, unit, far):
    pictures = [studio.draw(f"local unit, far = {setting}", EVERYTHING, size=(40, 30), samples=8)
                for setting in ("1, 0", f"{unit}, {far}")]
    assert_matches(*pictures)


GRAINS = [f"color = {kind} {{ colors = {{4, 0}}, size = {size}, turbulence = 8 }}"
          for kind in ("marble", "wood") for size in (1e-12, 1e12)]


@pytest.mark.parametrize("fields", [
    *GRAINS, *(f'color = texture {{ file = "image.png", size = {size} }}' for size in (1e-9, 1e9)),
    *(f"bump = 1, bump_size = {size}, reflect = 1, transmit = 1, ior = 15" for size in (1e-9, 1)),
    "color = 4, reflect = 4, transmit = 4, gloss = 90, frost = 90, ior = 0.07",
    "transmit = 1, absorb = {1e12, 1e-12, 1}, emit = {4000, 0, 1e-9}, emit_profile = {0, 1, 0}",
])
def test_nothing_overflows_at_the_ends_of_the_ranges(studio, fields):
    studio.save_image(np.full((1, 4096, 3), 200))
    picture = studio.draw(
        "picture { gather = 2, depth = 4 } background { color = 0.5 }",
        "camera { from = {0, -3, 1}, at = {0, 0, 1}, angle = 170, aperture = 0.89, focus = 1 }",
        "light { at = {0, 0, 3}, radius = 1e9 } light { direction = {1, 0, -1}, radius = 89.9 }",
        f"local paint = material {{ {fields} }} plane {{ {FLOOR}, material = paint }}",
        "sphere { center = {0, 0, 1}, radius = 2, motion = {50, 0, 0}, material = paint }",
        size=(12, 12), samples=4)
    assert picture.max() > 0


@pytest.mark.parametrize("absorb, level", [(1e12, 0), (1e-12, 255)])
def test_absorption_runs_from_opaque_to_clear(studio, absorb, level):
    assert_near(studio.draw(
        "background { color = 1 }", overhead(1, 0.01), "sphere { center = {0, 0, 0}, radius = 1,",
        f"material = material {{ diffuse = 0, transmit = 1, absorb = {absorb} }} }}",
        size=(1, 1)), level, 0)


@pytest.mark.parametrize("name", ["cornell-box", "still-life", "pawns", "billiards", "rotunda"])
def test_the_gallerys_scenes_draw_cleanly(name):
    assert draw_file(SCENES / f"{name}.lua", 40, 30, samples=2).std() > 20
