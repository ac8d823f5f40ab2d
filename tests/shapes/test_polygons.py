"""Polygons of many corners, whose test leaps over some of them."""

import numpy as np
import pytest

from support.studio import FLAT, lua, overhead

SIDE = 301


def is_inside(corners, x, y):
    inside = np.zeros(x.shape, bool)
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, 1, axis=0)):
        inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return inside


@pytest.mark.parametrize("count, dent", [(17, 1), (40, 0.9), (144, 0.95)])
def test_every_pixel_lies_on_its_side_of_the_outline(studio, count, dent):
    turns = (np.arange(count) + 0.3) * 2 * np.pi / count
    corners = np.stack([np.cos(turns), np.sin(turns)], 1) * np.resize([1, 1, dent], count)[:, None]
    points = ", ".join(lua([*corner, 0]) for corner in corners)
    pitch = 2.1 / SIDE
    picture = studio.draw(FLAT, overhead(SIDE, pitch), "background { color = 0 }",
                          f"polygon {{ points = {{ {points} }} }}", size=(SIDE, SIDE))
    x, y = np.meshgrid(*(sign * (np.arange(SIDE) - SIDE // 2) * pitch for sign in (1, -1)))
    drawn = picture[..., 0] > 0
    assert drawn[is_inside(corners * 0.9999, x, y)].all()
    assert not drawn[~is_inside(corners * 1.0001, x, y)].any()
