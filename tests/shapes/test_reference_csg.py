"""Constructive solids against the reference tracer's."""

import pytest

from support.studio import assert_matches, draw_file

SIZE = (80, 60)
STAGE = """camera { from = {3, -4, 2.5}, at = {0, 0, 0} } background { color = {0.3, 0.5, 0.9} }
light { at = {4, -2, 6} } light { at = {-3, -5, 1}, color = 0.3 }
plane { point = {0, 0, -1.5}, normal = {0, 0, 1},
        material = material { reflect = 0.3, diffuse = 0.6 } }
local red = material { color = {1, 0.2, 0.1}, specular = 0.3 }
local blue = material { color = {0.2, 0.3, 1} }
local clear = material { diffuse = 0, transmit = 0.9, reflect = 0.1, ior = 1.5,
                         absorb = {0, 0.3, 0.6} }
local veined = material { color = marble { colors = {1, 0.1}, size = 0.8 } }
local function cube(m) return box { min = {-1, -1, -1}, max = {1, 1, 1}, material = m } end
local function ball(at, r, m) return sphere { center = at, radius = r, material = m } end
local function rod(to, r, m)
  return cylinder { from = -vec(to), to = to, radius = r, material = m }
end
local function cut(normal, d) return plane { point = d * vec(normal):unit(), normal = normal } end
"""
SOLIDS = {
    "nested": """difference { material = red, shapes = {
        intersection { shapes = { cube(), ball({0, 0, 0}, 1.35, blue) } },
        group { shapes = { rod({0, 2, 0}, 0.6), rod({2, 0, 0}, 0.5) } } } }""",
    "a cut shows what was cut": """difference { shapes = {
        instance { shape = cube(veined), rotate = {0, 20, 30}, scale = 0.9 },
        ball({0.8, -0.8, 0.8}, 0.9), rod({0, 0, 2}, 0.3, blue) } }""",
    "a pattern over the whole": """union { material = veined, shapes = {
        ball({0.3, 0, 0}, 1),
        cone { from = {-1, 0, -1}, to = {-1, 0, 1.5}, radii = {0.9, 0} } } }""",
    "lens": """intersection { material = clear, shapes = {
        ball({0, 1, 0}, 1.7), ball({0, -1, 0}, 1.7) } }""",
    "glass without inner faces": """union { material = clear, shapes = {
        cube(), ball({1, 0, 0.5}, 0.8) } }""",
    "flush faces": """difference { material = red, shapes = {
        cube(), box { min = {0, -1, -0.5}, max = {1, 0.5, 1} } } }""",
    "half-spaces alone": """local faces = {}
        for i = 0, 7 do faces[i + 1] = cut({i % 2 - 0.5, i // 2 % 2 - 0.5, i // 4 - 0.5}, 0.8) end
        intersection { shapes = faces, material = red }""",
    "less an endless solid": """difference { shapes = { ball({0, 0, 0}, 1.4, red), instance {
        rotate = {0, 0, 20},
        shape = intersection { shapes = { cut({0, 1, 0}, 0), cut({0, 0, -1}, 0) } } } } }""",
    "shared": """local bowl = difference { shapes = { ball({0, 0, 0}, 1), ball({0, 0, 0.5}, 0.9) } }
        instance { shape = bowl, move = {-1, 0, 0}, material = blue }
        instance { shape = bowl, move = {1, 0, 0}, rotate = {50, 0, 0}, scale = 0.8,
                   material = veined }""",
}


@pytest.mark.parametrize("name", SOLIDS)
def test_a_solid_matches(studio, name):
    path = studio.save(STAGE, SOLIDS[name])
    assert_matches(draw_file(path, *SIZE), studio.reference(path, *SIZE, 1))
