"""The scenes that come with the tool."""

import pytest

from scene_files import REFERENCE, draw, load_picture, matches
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
    assert matches(picture, load_picture(spd / "balls.png"))


def test_four_spheres_is_the_benchmarks_scene(spd, tmp_path):
    """Reads ../shared/scenes."""
    ours, _ = draw(SCENES / "four-spheres.lua", tmp_path)
    assert (ours == draw(spd.parent / "scenes/four-spheres.lua", tmp_path)[0]).all()


@pytest.mark.parametrize("name", ["sphereflake", "four-spheres"])
def test_the_benchmarks_tracer_in_floats_draws_the_same(tmp_path, name):
    job = (SCENES / f"{name}.lua", tmp_path, "--size", "200x150")
    assert matches(draw(*job, tool=f"{REFERENCE}-floats")[0], draw(*job)[0])
