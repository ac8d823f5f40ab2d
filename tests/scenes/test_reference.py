"""The reference tracer, against published pictures and known answers."""

import math

import numpy as np
import pytest

from scene_files import draw, load_picture

# Looks down on z = 0, where pixel (row, column) shows x = (column - 20) / 10, y = (20 - row) / 10.
FROM_ABOVE = """
    picture { size = {41, 41}, ambient = 0 }
    local lens = { from = {0, 0, 100}, at = {0, 0, 0}, up = {0, 1, 0},
                   angle = 2 * math.deg(math.atan(0.02)) }
    camera(lens)
    local glow = material { diffuse = 0, emit = 1 }
    local function floor(fields, z)
      plane { point = {0, 0, z or 0}, normal = {0, 0, 1}, material = material(fields) }
    end
    local function left_half(z, paint)
      return polygon { points = { {0, -900, z}, {0, 900, z}, {-900, 900, z}, {-900, -900, z} },
                       material = paint }
    end
"""
XS = (np.arange(41) - 20) / 10


def profile(folder, script):
    """The brightness from left to right, from 0 to 1."""
    return folder.draw(FROM_ABOVE + script, samples=64).mean(axis=(0, 2)) / 255


def disc_share(edge):
    """The share of the unit disc that lies left of x = edge."""
    edge = np.clip(edge, -1, 1)
    return 0.5 + (edge * np.sqrt(1 - edge**2) + np.arcsin(edge)) / np.pi


@pytest.mark.parametrize("name, counts", [
    ("balls", [263169, 175095, 0, 954368]),
    ("gears", [245086, 304643, 207564, 2246955]),
    ("mount", [173125, 354769, 354769, 412922]),
    ("rings", [263169, 315236, 0, 1085002]),
    ("teapot", [161120, 225248, 0, 407656]),
    ("tetra", [49788, 0, 0, 46112]),
    ("tree", [169836, 0, 0, 1097419]),
])
def test_standard_procedural_databases(spd, tmp_path, name, counts):
    """Reads ../shared/spd. At 129x129, the rays are every fourth of those at 513x513."""
    picture, counted = draw(spd / f"{name}.nff", tmp_path, "--size", "129x129")
    assert (picture != load_picture(spd / f"{name}.png")[::4, ::4]).any(axis=2).mean() < 0.001
    assert [count * (513 / 129)**2 for count in counted.values()] == pytest.approx(counts, rel=0.1)


def test_a_checker_starts_with_its_first_color_at_the_shapes_point(folder):
    picture = folder.draw(FROM_ABOVE + """picture { ambient = 1 }
        local paint = material { color = checker { colors = {1, 0} } }
        plane { point = {0.25, 0.25, 0}, normal = {0, 0, -1}, material = paint }""")
    cells = np.floor(XS - 0.25)[None, :] + np.floor(-XS - 0.25)[:, None]
    assert (picture[..., 0] == np.where(cells % 2, 0, 255)).all()


def test_copies_and_instances_equal_shapes_that_are_placed_by_hand(folder):
    stage = FROM_ABOVE + "light { at = {3, 2, 9} } floor({}, -1) red = material { color = {1,0,0} }"
    nested = folder.draw(stage + """
        instance { material = red, scale = 0.5, move = {-1, 0, 0}, shape = group {
          shapes = { sphere { center = {0, 0, 0}, radius = 1 } },
          leaves = { box { min = {2.1, -0.9, 0}, max = {4.1, 1.1, 1} } },
          copies = { { scale = 0.5, rotate = {0, 0, 90}, move = {2, 0, 0} } }, depth = 1 } }""")
    flat = folder.draw(stage + """
        sphere { center = {-1, 0, 0}, radius = 0.5, material = red }
        sphere { center = {0, 0, 0}, radius = 0.25, material = red }
        box { min = {-0.275, 0.525, 0}, max = {0.225, 1.025, 0.25}, material = red }""")
    assert (abs(nested - flat) > 1).any(axis=2).sum() <= 8 and (flat[..., 0] > flat[..., 1]).any()


def test_a_penumbra_is_the_visible_share_of_the_light(folder):
    seen = profile(folder, "floor {} left_half(200) light { at = {0, 0, 400}, radius = 1.5 }")
    assert seen == pytest.approx(disc_share(XS / 1.5), abs=0.03)


def test_a_blur_circle_has_the_lenss_size_at_twice_the_focus(folder):
    seen = profile(folder, "lens.aperture, lens.focus = 1, 50 camera(lens) left_half(0, glow)")
    assert seen == pytest.approx(disc_share(-XS), abs=0.03)


def test_motion_is_even_over_the_shutter(folder):
    seen = profile(folder, "instance { shape = left_half(0, glow), motion = {1, 0, 0} }")
    assert seen == pytest.approx(np.clip(1 - XS, 0, 1), abs=0.03)


@pytest.mark.parametrize("script, spread", [
    ("floor { diffuse = 0, reflect = 1, gloss = 1 } left_half(200, glow)", 200 / 3),
    ("floor { diffuse = 0, transmit = 1, frost = 1 } left_half(-100, glow)", 100 / 2),
])
def test_gloss_and_frost_fill_their_cone_evenly(folder, script, spread):
    expected = disc_share(-XS / (spread * math.tan(math.radians(1))))
    assert profile(folder, script) == pytest.approx(expected, abs=0.03)


def test_absorption_follows_beers_law(folder):
    picture = folder.draw(FROM_ABOVE + """background { color = 1 }
        box { min = {-9, -9, -2}, max = {9, 9, 0},
              material = material { diffuse = 0, transmit = 1, absorb = {0, 0.5, 1} } }""")
    assert picture[20, 20].tolist() == [255, round(255 / math.e), round(255 / math.e**2)]


@pytest.mark.parametrize("gather, depth, terms", [(0, 5, 1), (2, 5, 3), (4, 2, 2)])
def test_a_glowing_enclosure_sums_its_bounces(folder, gather, depth, terms):
    picture = folder.draw(FROM_ABOVE + f"""
        picture {{ gather = {gather}, depth = {depth}, exposure = 2, gamma = 2 }}
        sphere {{ center = {{0, 0, 0}}, radius = 200,
                  material = material {{ diffuse = 0.5, emit = 0.2 }} }}""")
    assert (picture == round(255 * math.sqrt(0.4 * sum(0.5**k for k in range(terms))))).all()


def test_gathering_weighs_by_the_cosine(folder):
    seen = profile(folder, """picture { gather = 1 } background { color = 1, horizon = 0 } floor {}
        camera { from = {0, -1, 1}, at = {0, 0, 0}, up = {0, 0, 1} }""")
    assert seen.mean() == pytest.approx(2 / 3, abs=0.005)


def test_an_emission_profile_runs_over_the_angle(folder):
    picture = folder.draw(FROM_ABOVE + """
        plane { point = {0, 0, 0}, normal = {math.sqrt(3), 0, 1},
                material = material { emit = 1, emit_profile = {1, 0.9, 0} } }""")
    assert picture[20, 20, 0] == round(255 * 0.6)
