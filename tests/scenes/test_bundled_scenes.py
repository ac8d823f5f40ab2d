"""The scenes that come with the tool."""

import numpy as np
import pytest

from scene_files import draw, load_picture
from support.places import SCENES


def primitives(shape):
    if "copies" not in shape:
        return 1
    levels = [shape["copies"]**level for level in range(shape["depth"] + 1)]
    return (sum(levels) * sum(map(primitives, shape["shapes"]))
            + levels[-1] * sum(map(primitives, shape["leaves"])))


@pytest.mark.parametrize("name", ["pyramid", "sponge", "tree"])
def test_a_recursive_scene_has_the_primitives_that_it_claims(folder, name):
    path = SCENES / f"{name}.lua"
    count = max(map(primitives, folder.describe(path)["shapes"]))
    assert count > 100_000 and f" {count:,} " in path.read_text().splitlines()[0]


def test_the_sphereflake_is_the_standard_one(spd, tmp_path):
    """Reads ../shared/spd."""
    picture, _ = draw(SCENES / "sphereflake.lua", tmp_path)
    difference = abs(picture - load_picture(spd / "balls.png"))
    assert 10 * np.log10(255**2 / (difference**2).mean()) >= 40
    assert (difference.max(axis=2) <= 2).mean() >= 0.98


def test_four_spheres_is_the_benchmarks_scene(spd, tmp_path):
    """Reads ../shared/scenes."""
    ours, _ = draw(SCENES / "four-spheres.lua", tmp_path)
    assert (ours == draw(spd.parent / "scenes/four-spheres.lua", tmp_path)[0]).all()
