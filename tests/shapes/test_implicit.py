"""Implicit shapes among the other words, in any unit, on boards, and with damaged bytes."""

import pytest

from support.places import BUILD, FAST_TOOL
from support.studio import FLOOR, assert_matches, psnr, run

# Each is the unit sphere, once it is given the rest of its fields.
BALLS = {
    "sphere": "sphere { center = {0, 0, 0}, radius = 1,",
    "solid": "difference { shapes = { sphere { center = {0, 0, 0}, radius = 1 },"
             " plane { point = {0, 0, -1.1}, normal = {0, 0, 1} } },",
    "blobs": "blobs { balls = { { center = {0, 0, 0}, radius = 1 } },",
    "volume": "volume { min = {-1.2, -1.2, -1.2}, max = {1.2, 1.2, 1.2}, size = {31, 31, 31},"
              " level = 0,"
              " values = function(x, y, z) return 1 - (x * x + y * y + z * z) ^ 0.5 end,",
}
STAGE = f"""camera {{ from = {{2, -7, 4}}, at = {{0, 0, 1}}, angle = 35 }}
    light {{ at = {{-4, -3, 9}} }} background {{ color = {{0.2, 0.4, 0.9}}, horizon = 1 }}
    plane {{ {FLOOR}, material = material {{ diffuse = 0.6, reflect = 0.4 }} }}"""
GRAIN = "marble { colors = { 1, {0.5, 0, 0} }, size = 1.2, turbulence = 0.3 }"
UP = "move = {0, 0, 1.2}"
USES = {
    "glass": ("material = material { diffuse = 0, transmit = 0.9, ior = 1.3, "
              "absorb = {0.5, 0, 0} }",
              f"instance {{ shape = it, {UP} }}"),
    "pattern": (f"material = material {{ color = {GRAIN}, bump = 0.1, emit = 0.1 }}",
                f"instance {{ shape = it, rotate = {{20, 30, 0}}, {UP} }}"),
    "copies": ("", f"""instance {{ {UP},
        material = material {{ color = {{1, 0.5, 0}}, specular = 0.2 }},
        shape = group {{ shapes = {{ it }}, depth = 2,
          copies = {{ {{ scale = 0.5, rotate = {{0, 50, 0}}, move = {{1.3, 0, 0.9}} }} }} }} }}"""),
    "motion": ("", f"instance {{ shape = it, motion = {{0.8, 0, 0}}, {UP} }}"),
    "tree": ("", "for i = 0, 24 do"
             " instance { shape = it, scale = 0.4, move = {i % 5 - 2, i // 5 - 2, 0.3} } end"),
}


@pytest.mark.parametrize("use", USES)
def test_a_round_shape_serves_as_a_sphere_does(studio, use):
    fields, line = USES[use]
    pictures = {kind: studio.draw(STAGE, f"local it = {start} {fields} }}", line, size=(48, 36))
                for kind, start in BALLS.items()}
    assert_matches(pictures["solid"], pictures["sphere"])
    assert_matches(pictures["blobs"], pictures["sphere"])
    if use != "pattern":  # which starts at a volume's corner
        assert psnr(pictures["volume"], pictures["sphere"]) > 33


EVERYTHING = """
local function p(x, y, z) return {x * unit + far, y * unit - far, z * unit + far} end
local function wave(x, y, z)
  return math.sin(2 * (x - far) / unit) + math.cos(3 * (y + far) / unit) - (z - far) / unit
end
local glass = material { diffuse = 0.1, specular = 0.2, transmit = 0.7, ior = 1.4 }
local grain = material { color = marble { colors = {1, {0.6, 0, 0}}, size = 0.7 * unit } }
picture { depth = 3 } background { color = 0.3 } light { at = p(-3, -5, 8) }
camera { from = p(0.3, -7, 4), at = p(0, 0, 0.8), angle = angle or 30 }
plane { point = p(0, 0, 0), normal = {0, 0, 1},
  material = material { diffuse = 0.6, reflect = 0.3 } }
difference { material = grain, shapes = {
  box { min = p(-2, -1, 0.1), max = p(-0.6, 0, 1.3) },
  sphere { center = p(-0.7, -1, 1.3), radius = 0.6 * unit },
  cone { from = p(-1.5, -2, 0.6), to = p(-1.4, 1, 0.6), radii = {0.4 * unit, 0.1 * unit} } } }
blobs { material = glass, balls = {
  { center = p(0.2, -1, 0.7), radius = 0.5 * unit },
  { center = p(1, -1, 1), radius = 0.3 * unit } } }
volume { min = p(-1, 1, 0.1), max = p(1, 2, 2), size = {5, 3, 2}, values = wave, level = -1.1,
  material = grain }
volume { min = p(-0.3, -2, 0.2), max = p(2, 1.5, 1.7), size = {3, 4, 2}, values = wave, transfer = {
  { value = -1, density = 0 }, { value = 1, density = 2 / unit, color = 0.5, emit = {0, 0, 1} } } }
"""
PLAIN = "local unit, far, angle = 1, 0"


@pytest.mark.parametrize("unit, far", [(1000, 0), (0.001, 0), (1, 10000)])
def test_the_unit_and_the_origin_do_not_matter(studio, unit, far):
    moved = studio.draw(f"local unit, far, angle = {unit}, {far}", EVERYTHING, size=(40, 30))
    assert_matches(moved, studio.draw(PLAIN, EVERYTHING, size=(40, 30)))


@pytest.mark.parametrize("board", ["microbit", "hifive1", "stm32vldiscovery", "netduinoplus2"])
def test_a_board_gives_the_bytes_of_the_pc(studio, rayquilt, board):
    expected = studio.draw(PLAIN, EVERYTHING, size=(12, 9)).astype("uint8").tobytes()
    rayquilt("render", "scene.lua", "--size=12x9", "--emulate", board, "-o", "out.ppm",
             tool=FAST_TOOL)
    assert (studio.folder / "out.ppm").read_bytes().endswith(expected)


def test_no_damage_leads_outside_the_scene_or_into_an_endless_loop(studio):
    path = studio.save("local unit, far, angle = 1, 0, 7", EVERYTHING)
    traced, refused = map(int, run(BUILD / "tests/shapes/damage", path).split())
    assert traced > 2000 and refused > 300
