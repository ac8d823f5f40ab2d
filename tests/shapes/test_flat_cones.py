"""The gallery's steps are stacks of cones, some nearly as flat as a plate."""

import pytest

from support.studio import assert_matches, lua


@pytest.mark.parametrize("height", [0.3, 0.2, 0.02, 0.001])
@pytest.mark.parametrize("eye", [(0, -4, 3), (1, -5, 0.4), (0, -0.1, -5)])
def test_a_flat_cone_does_not_shadow_itself(studio, height, eye):
    picture = studio.draw(
        f"camera {{ from = {lua(eye)}, at = {{0, 0, 0}}, angle = 22 }}",
        "light { direction = {1, 0, -1} } light { direction = {0, 3, 1} }",
        f"cone {{ from = {{0, 0, 0}}, to = {{0, 0, {height}}}, radii = {{1, 0.2}} }}",
        size=(60, 60))
    assert picture.max() > 60
    assert_matches(picture, studio.reference(studio.folder / "scene.lua", 60, 60, 1))
