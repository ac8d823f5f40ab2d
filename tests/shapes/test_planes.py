"""Planes in shared groups, and rays that come back from far out on them."""

import pytest

from support.studio import FLAT, FLOOR, assert_matches, assert_near, draw_file

STAGE = """camera { from = {1, -6, 2}, at = {0, 0, 0.5} } light { at = {1, -3, 3} }
local red = material { color = {1, 0, 0} }
local tiles = material { color = checker { colors = {0.3, 1}, size = 3 } }
local wall = plane { point = {0.1, 8, 0.1}, normal = {0, 1, 0} }
local ball = sphere { center = {1, 1, 0}, radius = 0.7 }
"""


def against_reference(studio, *lines, size=(60, 44)):
    path = studio.save(*lines)
    picture = draw_file(path, *size)
    assert_matches(picture, studio.reference(path, *size, 1))
    return picture


@pytest.mark.parametrize("uses", [
    """local side = group { shapes = { wall, ball } }
       instance { shape = side, rotate = {0, 0, 40}, material = red }
       instance { shape = side, rotate = {0, 0, -50}, scale = 1.5, material = tiles }""",
    """group { shapes = { ball, wall }, depth = 2,
               copies = { { rotate = {0, 0, 50}, scale = 0.8 } } }""",
    """group { shapes = { ball }, leaves = { wall }, depth = 1, material = tiles,
               copies = { { rotate = {0, 0, 50} }, { rotate = {0, 0, -30} } } }""",
])
def test_a_plane_stands_wherever_its_group_does(studio, uses):
    against_reference(studio, STAGE, uses)


@pytest.mark.parametrize("uses, cause", [
    ("group { leaves = { wall }, copies = { {}, {} }, depth = 60 }", "at most 255 planes"),
    ("instance { shape = group { shapes = { wall } }, motion = {1, 0, 0} }", "cannot move"),
])
def test_what_a_plane_cannot_do(studio, rayquilt, uses, cause):
    message = rayquilt("info", studio.save(STAGE, uses), status=1).stderr
    assert "scene.lua:4: " in message and cause in message


def test_a_ray_comes_back_from_the_far_end_of_a_wedge_of_mirrors(studio):
    """The ball is behind the camera, and the mirrors meet 13 away."""
    picture = against_reference(
        studio, FLAT, "picture { depth = 32 } local mirror = material { diffuse = 0, reflect = 1 }",
        "camera { from = {0, 0, 0}, at = {1, 0, 0.6}, angle = 30 }",
        "plane { point = {13, 0, 0}, normal = {1, 0, 13}, material = mirror }",
        "plane { point = {13, 0, 0}, normal = {1, 0, -13}, material = mirror }",
        "cylinder { from = {-0.9, -1, 0}, to = {-0.9, 1, 0}, radius = 0.8 }")
    assert (picture == 255).mean() > 0.01


def test_a_lamp_lights_a_floor_far_away(studio):
    """A ball of radius 1 and radiance L, at the distance d, gives a matt surface L cos / d^2."""
    picture = studio.draw(
        "picture { ambient = 0, gather = 1, exposure = 1 }",
        "camera { from = {1.1, 0, 1}, at = {6, 0, 0}, angle = 0.1 }", f"plane {{ {FLOOR} }}",
        "sphere { center = {0, 0, 1}, radius = 1, material = material { diffuse = 0, emit = 1 } }",
        size=(12, 12), samples=512)
    assert_near(picture.mean(), 255 / 37**1.5, 0.3)
