"""What `rayquilt info` foretells is near what the emulator counts."""

import pytest

from bench.costs import emulated_cost, estimates
from support.models import save_knot
from support.places import SCENES

pytestmark = pytest.mark.slow

SIZE = (18, 12)
UNSEEN = """
camera { from = {3, -6, 3}, at = {0, 0, 0.8} }
light { at = {-4, -4, 8} }
plane { point = {0, 0, 0}, normal = {0, 0, 1} }
box { min = {-2, -1, 0}, max = {-0.5, 1, 1.5} }
sphere { center = {1, 0, 1}, radius = 1, material = material { specular = 0.5 } }
"""


def assert_near(path, boards):
    foretold = estimates(path, SIZE)
    for board in boards:
        counted = emulated_cost(board, path, SIZE)
        assert foretold[board]["cost_a_pixel"] == pytest.approx(counted, rel=0.25), board


def test_a_scene_that_the_fit_never_saw(tmp_path):
    (tmp_path / "unseen.lua").write_text(UNSEEN)
    assert_near(tmp_path / "unseen.lua",
                ["microbit-ring", "stm32vldiscovery", "hifive1", "ch32v003", "uno", "mega"])


def test_a_mesh(tmp_path):
    save_knot(tmp_path / "knot.ply", 500, smooth=True)
    assert_near(tmp_path / "knot.ply", ["microbit", "stm32vldiscovery", "hifive1", "mega"])


def test_boards_that_the_fit_never_saw():
    assert_near(SCENES / "sphereflake.lua", ["pico", "pico2", "bluepill", "microbit-v2", "nano"])


def test_the_smallest_board():
    assert_near(SCENES / "four-spheres.lua", ["attiny85"])
