"""A mesh that is rendered by itself."""

import json

import numpy as np
import pytest

from mesh_files import binary_stl, obj, octahedron, stl
from scene_files import load_picture
from support.places import FAST_TOOL


@pytest.mark.parametrize("write, name, tall_axis", [(obj, "a.obj", 1), (stl, "a.stl", 2)])
@pytest.mark.parametrize("scale, move", [(0.001, 0), (1000, 10_000)])
def test_a_mesh_by_itself_stands_upright_in_the_frame(folder, write, name, tall_axis, scale, move):
    stretch = np.where(np.arange(3) == tall_axis, 3, 1) * scale
    picture = folder.draw(write([triangle * stretch + move for triangle in octahedron()]), name)
    ys, xs = np.nonzero(picture[..., 0] > picture[..., 2] + 20)
    assert 30 < ys.min() < 70 and 443 < ys.max() < 483
    assert abs((xs.min() + xs.max()) / 2 - 256) < 10 and np.ptp(xs) < np.ptp(ys) / 2


@pytest.fixture
def draw(folder, rayquilt):
    def draw(triangles, *options):
        folder.write(obj(triangles), "a.obj")
        rayquilt("render", "a.obj", "--size=33x33", "--emulate=native", "-o", "a.ppm", *options)
        return load_picture(folder.path / "a.ppm")
    return draw


def arrow():
    """Long along X, short along Y, and with one tip drawn out towards +X. Y is up."""
    body = np.array(octahedron()) * (2, 0.5, 1)
    return np.where(body == 2, 6, body)


@pytest.mark.parametrize("up, turn", [
    ("z", [[1, 0, 0], [0, 0, 1], [0, -1, 0]]), ("X", [[0, -1, 0], [1, 0, 0], [0, 0, 1]])])
def test_any_axis_may_be_up(draw, up, turn):
    difference = abs(draw(arrow() @ turn, "--up", up) - draw(arrow()))
    assert (difference.max(axis=2) <= 2).mean() > 0.99


@pytest.mark.parametrize("view, ratio, tip", [
    ("0,0", 8, 1), ("-180,0", 8, -1), ("90,0", 2, 0), ("0,90", 4, 1), ("180,-90", 4, -1)])
def test_the_camera_stands_where_it_is_told_and_sees_a_lit_side(draw, view, ratio, tip):
    picture = draw(arrow(), "--view", view, "--size=65x65")
    body = picture[..., 0] > picture[..., 2] + 20
    ys, xs = np.nonzero(body)
    assert (np.ptp(xs) + 1) / (np.ptp(ys) + 1) == pytest.approx(ratio, rel=0.35)
    assert np.sign(round((32 - xs.mean()) / 4)) == tip
    assert picture[body][:, 0].max() > 140 and picture[0, 0].min() > 150


def test_the_view_is_part_of_the_job_and_of_the_compiled_scene(draw, rayquilt):
    views = [[], ["--up=z"], ["--view=10,20"], ["--view=10,21"]]
    draw(arrow(), "--quilt=a.quilt", *views[2])
    for view in views:
        rayquilt("render", "a.obj", "--size=33x33", "--emulate=native", "-o", "b.ppm",
                 "--quilt=a.quilt", *view, status=0 if view is views[2] else 1)
    described = [json.loads(rayquilt("info", "a.obj", "--json", *view).stdout) for view in views]
    assert len({each["identity"] for each in described}) == len(views)


def test_a_scene_with_its_own_camera_takes_no_view(rayquilt):
    assert "are for a mesh file" in rayquilt("info", "sphereflake", "--up=y", status=1).stderr


def test_a_mesh_too_large_for_every_board_goes_to_native(folder, rayquilt):
    centers = 4 * np.indices((40, 40, 30)).reshape(3, -1).T
    folder.write(binary_stl((centers[:, None, None] + octahedron()).reshape(-1, 3, 3)), "a.stl")
    result = rayquilt("render", "a.stl", "--size=3x3", "-o", "a.ppm", tool=FAST_TOOL)
    assert "too large for every emulated board, so it goes to `native`" in result.stderr
