"""Images, marble and wood against the reference tracer's."""

import numpy as np
import pytest

from support.studio import assert_matches, draw_file

SIZE = (80, 60)
STAGE = """camera { from = {3.1, -4, 4}, at = {0, 0, 0}, angle = 40 }
light { at = {4, -2, 6}, color = 0.8 }
picture { gamma = 2.2, ambient = 0.2 }"""
PATTERNS = {
    "image": "texture { file = 'image.png', size = 1.7 }",
    "marble": "marble { colors = {'#f0e8e0', '#504060'}, size = 0.9, turbulence = 1.3 }",
    "wood": "wood { colors = {'#d0a060', '#805020'}, size = 0.4 }",
}
SHAPES = {
    "flat": """plane { point = {0.1, 0.2, -1}, normal = {0, 0, 1}, material = m }
        polygon { points = {{-2, 0, -1}, {1, 1, -1}, {1, 1.5, 1}, {-2, 0.5, 1}}, material = m }""",
    "round": """sphere { center = {-0.8, -0.5, 0}, radius = 1.2, material = m }
        cone { from = {1.2, 0.5, -1}, to = {1, 0.7, 1}, radii = {1, 0.4}, material = m }""",
    "instanced": """local pair = group { shapes = { sphere { center = {0, 0, 1}, radius = 0.7 },
                                        box { min = {-0.7, -0.6, -1}, max = {0.5, 0.8, 0.3} } } }
        instance { shape = pair, rotate = {30, 10, 70}, move = {-1, -0.6, 0}, material = m }
        instance { shape = pair, rotate = {0, -20, 0}, scale = 0.8, move = {1, 0.6, 0},
                   material = m }""",
}


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("shapes", SHAPES)
def test_a_texture_matches(studio, pattern, shapes):
    studio.save_image(np.random.default_rng(1).integers(40, 256, (3, 5, 3)))
    path = studio.save(STAGE, f"local m = material {{ color = {PATTERNS[pattern]} }}",
                       SHAPES[shapes])
    assert_matches(draw_file(path, *SIZE), studio.reference(path, *SIZE, 1))
