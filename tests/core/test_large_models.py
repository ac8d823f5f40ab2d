"""Many primitives: from few bytes by recursion, and from a large mesh."""

import json

import numpy as np
import pytest

from support.places import FAST_TOOL
from support.studio import assert_matches, draw_file


@pytest.mark.parametrize("name", ["pyramid", "sponge", "tree"])
def test_a_recursive_model_is_small_and_fits_a_microbit(rayquilt, name):
    info = json.loads(rayquilt("info", name, "--json").stdout)
    assert info["primitives"] > 100_000
    assert info["bytes"] < 2048
    assert "microbit" in info["boards"]


def save_ripples(path, side):
    """A square sheet of 2 * side^2 triangles, as a binary STL."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, side + 1)] * 2)
    grid = np.stack([x, y, np.cos(12 * np.hypot(x, y)) / 10], -1)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    facets = np.zeros(2 * side * side, [("normal", "<f4", 3), ("points", "<f4", 9), ("", "<u2")])
    facets["points"] = np.stack([a, b, c, a, c, d], -2).reshape(-1, 9)
    path.write_bytes(bytes(80) + len(facets).to_bytes(4, "little") + facets.tobytes())


def test_a_hundred_thousand_triangles_match(rayquilt, studio, tmp_path):
    mesh = tmp_path / "ripples.stl"
    save_ripples(mesh, 224)
    info = json.loads(rayquilt("info", mesh, "--json", tool=FAST_TOOL).stdout)
    assert 100_000 < info["primitives"] < info["bytes"] < 64 * info["primitives"]
    assert_matches(draw_file(mesh, 99, 99), studio.reference(mesh, 99, 99, 1))
