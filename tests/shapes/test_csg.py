"""Constructive solids against outlines and optics that are known."""

import math

import numpy as np
import pytest

from support.studio import FLAT, assert_matches, assert_near, centres, overhead

SIDE, PITCH = 41, 0.06
ABOVE = [FLAT, overhead(SIDE, PITCH, distance=3000)]
X, Y = np.meshgrid(centres(SIDE, PITCH), -centres(SIDE, PITCH))
ASLANT = ["camera { from = {3, -5, 4}, at = {0, 0, 0}, angle = 30 } light { at = {1, -4, 9} }",
          "background { color = {0.2, 0.4, 0.9}, horizon = 1 }"]
GLASS = "material { diffuse = 0.1, reflect = 0.1, transmit = 0.8, ior = 1.5 }"
CUBE = "min = {-1, -1, -1}, max = {1, 1, 1}"


def ball(x, y, z, radius, rest=""):
    return f"sphere {{ center = {{{x}, {y}, {z}}}, radius = {radius}, {rest} }}"


def solid(word, *shapes, rest=""):
    return f"{word} {{ shapes = {{ {', '.join(shapes)} }}, {rest} }}"


def assert_outline(picture, inside):
    """`inside` is the distance within the outline, which a pixel right on it need not obey."""
    clear = np.abs(inside) > 1e-3
    assert (inside > 0).any() and ((picture[..., 0] > 0) == (inside > 0))[clear].all()


def test_a_lens_is_a_disc_from_the_front_and_two_arcs_from_the_side(studio):
    front = solid("intersection", ball(0, 0, 1.2, 1.5), ball(0, 0, -1.2, 1.5))
    assert_outline(studio.draw(*ABOVE, front, size=(SIDE, SIDE)), 0.9 - np.hypot(X, Y))
    side = solid("intersection", ball(1.2, 0, 0, 1.5), ball(-1.2, 0, 0, 1.5))
    assert_outline(studio.draw(*ABOVE, side, size=(SIDE, SIDE)), 1.5 - np.hypot(abs(X) + 1.2, Y))


@pytest.mark.parametrize("share, filled", [(1, True), (0.9, False), (1.1, False)])
def test_a_glass_lens_has_the_lensmakers_focus(studio, share, filled):
    radius, thickness, ior = 20, 0.1, 1.5
    focus = 1 / ((ior - 1) * (2 / radius - (ior - 1) * thickness / (ior * radius**2)))
    away = radius - thickness / 2
    picture = studio.draw(
        FLAT, overhead(5, 0.2, distance=10000),
        solid("intersection", ball(0, 0, away, radius), ball(0, 0, -away, radius),
              rest=f"material = material {{ diffuse = 0, transmit = 1, ior = {ior} }}"),
        ball(0, 0, -focus * share, 0.01), size=(5, 5))
    assert (picture > 250).sum() == 3 * (25 if filled else 1)


DISCS = [(-0.4, 0.2), (0.4, 0.2), (0, -0.4)]


@pytest.mark.parametrize("word, combine", [
    ("union", lambda a, b, c: np.max([a, b, c], axis=0)),
    ("intersection", lambda a, b, c: np.min([a, b, c], axis=0)),
    ("difference", lambda a, b, c: np.min([a, -b, -c], axis=0))])
def test_three_flush_discs_make_a_venn_diagram(studio, word, combine):
    discs = [f"cylinder {{ from = {{{x}, {y}, 0}}, to = {{{x}, {y}, 0.1}}, radius = 0.7 }}"
             for x, y in DISCS]
    assert_outline(studio.draw(*ABOVE, solid(word, *discs), size=(SIDE, SIDE)),
                   combine(*(0.7 - np.hypot(X - x, Y - y) for x, y in DISCS)))


def test_a_cone_ends_at_its_tip_and_its_base(studio):
    cone = "cone { from = {0, -1, 0}, to = {0, 0.5, 0}, radii = {0.9, 0} }"
    assert_outline(studio.draw(*ABOVE, solid("union", cone), size=(SIDE, SIDE)),
                   np.minimum(Y + 1, 0.6 * (0.5 - Y) - abs(X)))


def test_the_deepest_solid_is_sixteen_rings(studio):
    picture = studio.draw(*ABOVE, """
        local function disc(i)
          return cylinder { from = {0, 0, 0}, to = {0, 0, 0.1}, radius = i / 27 }
        end
        local rings = disc(1)
        for i = 2, 32 do rings = difference { shapes = { disc(i), rings } } end
        """, size=(SIDE, SIDE))
    rings = np.hypot(X, Y) * 27
    assert_outline(picture, np.where(rings < 32, -np.sin(math.pi * rings) / 27, -1))


@pytest.mark.parametrize("shape", [
    solid("union", "box { min = {-1, -1, -1}, max = {0.3, 1, 1} }",
          "box { min = {0.3, -1, -1}, max = {1, 1, 1} }"),
    solid("union", f"group {{ shapes = {{ box {{ {CUBE} }}, {ball(0, 0, 0, 0.7)} }} }}"),
    solid("difference", "box { min = {-1, -1, -1}, max = {1, 1, 2} }",
          "instance { shape = box { min = {-1, 1, -1}, max = {1, 2, 1} }, rotate = {90, 0, 0} }"),
    solid("intersection", *(f"plane {{ point = {{{way}}}, normal = {{{way}}} }}" for way in
                            ["1,0,0", "-1,0,0", "0,1,0", "0,-1,0", "0,0,1", "0,0,-1"])),
], ids=["no seam", "no inner face", "no skin", "only planes"])
def test_a_glass_cube_is_the_same_however_it_is_made(studio, shape):
    pictures = [studio.draw(*ASLANT, f"instance {{ shape = {made}, material = {GLASS} }}",
                            size=(40, 40)) for made in (shape, f"box {{ {CUBE} }}")]
    assert_matches(*pictures)


@pytest.mark.parametrize("shape", [
    solid("intersection", ball(-2, 0, 0, 1), ball(2, 0, 0, 1)),
    solid("difference", ball(0, 0, 0, 1), ball(0, 0, 0, 1))])
def test_a_solid_may_come_to_nothing(studio, shape):
    assert studio.draw(*ABOVE, shape, size=(SIDE, SIDE)).max() == 0


RED, GREEN, BLUE = (f"material = material {{ color = {{{color}}} }}"
                    for color in ("1, 0, 0", "0, 1, 0", "0, 0, 1"))


@pytest.mark.parametrize("body, cutter, whole, face, cut", [
    (RED, GREEN, BLUE, 0, 1), (RED, "", "", 0, 0), ("", GREEN, BLUE, 2, 1), (RED, "", BLUE, 0, 2)])
def test_a_face_shows_the_nearest_material(studio, body, cutter, whole, face, cut):
    picture = studio.draw(FLAT, overhead(1, 0.8), solid(
        "difference", f"box {{ {CUBE}, {body} }}", ball(0, 0, 1, 0.5, cutter), rest=whole),
        size=(3, 1))
    assert_near(picture[0], 255 * np.eye(3)[[face, cut, face]], 0)
