"""Surfaces that touch or cross, against known answers."""

import numpy as np
import pytest

from support.studio import FLAT, FLOOR, assert_near, centres, overhead

STAGE = FLAT + """
camera { from = {2, -4, 9}, at = {0, 0, 0}, angle = 8 }
background { color = {0, 1, 0} }
local glass = material { diffuse = 0, transmit = 1, ior = 1.5 }
local red = material { color = {1, 0, 0} }
local function block(m) return box { min = {-2, -2, 0}, max = {2, 2, 0.5}, material = m } end
"""
TABLES = [
    f"plane {{ {FLOOR}, material = red }}",
    "polygon { points = {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}, material = red }",
    "instance { rotate = {0, 0, 10}, material = red, shape = "
    "box { min = {-4, -4, -1}, max = {4, 4, 0} } }",
]
GLASSES = [
    "block(glass)",
    "instance { rotate = {0, 0, 30}, shape = block(), material = glass }",
    "union { shapes = { cylinder { from = {0, 0, 0}, to = {0, 0, 0.5}, radius = 2 } }, "
    "material = glass }",
]


@pytest.mark.parametrize("table", TABLES, ids=["plane", "polygon", "turned box"])
@pytest.mark.parametrize("glass", GLASSES, ids=["box", "turned box", "solid"])
def test_glass_shows_the_table_that_it_stands_on(studio, table, glass):
    for lines in [(table, glass), (glass, table)]:
        assert_near(studio.draw(STAGE, *lines, size=(20, 20)), [255, 0, 0], 0)


def test_an_outline_that_crosses_itself_is_drawn(studio):
    seen = studio.draw(FLAT, overhead(8, 0.3), "polygon { points = "
                       "{{-2, -1, 0}, {2, 1, 0}, {2, -1, 0}, {-2, 1, 0}} }", size=(8, 8))
    x = centres(8, 0.3)
    assert np.array_equal(seen[..., 0] > 0, abs(x)[:, None] < abs(x) / 2)
