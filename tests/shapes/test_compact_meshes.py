"""Meshes in the form of core/scene/mesh.h: their bytes, their seams, their shadows, and fewer
triangles."""

import json
import re

import numpy as np
import pytest

from support.models import knot, save_knot
from support.places import BUILD, FAST_TOOL
from support.studio import assert_matches, draw_file, lua, overhead, run


def info(rayquilt, *words):
    return json.loads(rayquilt("info", *words, "--json", tool=FAST_TOOL).stdout)


@pytest.mark.parametrize("smooth, most", [(False, 20), (True, 26)])
@pytest.mark.parametrize("triangles", [900, 30_000])
def test_the_bytes_of_a_triangle(rayquilt, tmp_path, triangles, smooth, most):
    count = save_knot(tmp_path / "knot.ply", triangles, smooth)
    found = info(rayquilt, "knot.ply")
    assert found["primitives"] == count + 1
    assert found["bytes"] <= most * count + 600  # for the stage


def test_a_flat_mesh_matches_the_reference(studio, tmp_path):
    save_knot(tmp_path / "knot.ply", 3000)
    assert_matches(draw_file(tmp_path / "knot.ply", 99, 99),
                   studio.reference(tmp_path / "knot.ply", 99, 99, 1))


@pytest.mark.parametrize("triangles, place", [(200, 0), (20_000, 0), (20_000, 1500)])
def test_no_ray_gets_out_of_a_closed_mesh(studio, tmp_path, triangles, place):
    """The camera is in the tube, and looks at a vertex. A far ball makes the mesh's grid coarse."""
    save_knot(tmp_path / "knot.ply", triangles)
    vertex = knot(triangles)[0][1]
    for angle in (120, 0.5):
        picture = studio.draw(
            f"camera {{ from = {{0, -1, 0}}, at = {lua(vertex)}, angle = {angle}, "
            "up = {1, 2, 3} }",
            "picture { ambient = 1 } background { color = {1, 0, 0} }",
            f"sphere {{ center = {{{place}, 9, 0}}, radius = 1 }}",
            "mesh { file = 'knot.ply', material = material { color = {0, 1, 0} } }",
            size=(151, 151))
        assert picture[..., 0].max() == 0 and picture[..., 1].min() > 200


def test_a_smooth_ball_has_a_smooth_terminator(studio, tmp_path):
    rings, sectors = 9, 16
    up, turn = np.meshgrid(np.linspace(0, np.pi, rings + 1),
                           np.arange(sectors) * 2 * np.pi / sectors, indexing="ij")
    points = np.stack([np.sin(up) * np.cos(turn), np.cos(up), np.sin(up) * np.sin(turn)], -1)
    lines = [f"{word} {x} {y} {z}" for word in ("v", "vn") for x, y, z in points.reshape(-1, 3)]
    for ring, sector in np.ndindex(rings, sectors):
        square = [(ring + down) * sectors + (sector + on) % sectors + 1
                  for down, on in ((0, 0), (0, 1), (1, 1), (1, 0))]
        lines += ["f " + " ".join(f"{square[i]}//{square[i]}" for i in half)
                  for half in ((0, 1, 2), (0, 2, 3))]
    (tmp_path / "ball.obj").write_text("\n".join(lines))
    stage = [overhead(90, 0.014), "picture { ambient = 0 } light { at = {200, 90, 40} }"]
    ball = studio.draw(*stage, "sphere { center = {0, 0, 0}, radius = 1 }", size=(90, 90))
    mesh = studio.draw(*stage, "mesh { file = 'ball.obj' }", size=(90, 90))
    assert ball.min() == 0 and ball.max() > 150
    assert np.abs(mesh - ball).max() <= 12
    assert np.abs(np.diff(mesh, axis=1)).max() <= 7


def test_a_fold_still_shades_a_smooth_mesh(studio, tmp_path):
    save_knot(tmp_path / "knot.ply", 3000, smooth=True)
    smooth = draw_file(tmp_path / "knot.ply", 99, 99)
    differs = np.abs(smooth - studio.reference(tmp_path / "knot.ply", 99, 99, 1)).max(axis=2) > 8
    assert differs.mean() < 0.01


@pytest.mark.slow
def test_no_damage_takes_a_ray_out_of_a_painted_mesh(studio, tmp_path):
    points, normals, corners = knot(40)
    studio.save_image(np.arange(8 * 8 * 4).reshape(8, 8, 4))
    (tmp_path / "a.mtl").write_text("newmtl a\nmap_Kd image.png\n")
    (tmp_path / "a.obj").write_text("\n".join([
        "mtllib a.mtl\nusemtl a",
        *(f"v {x} {y} {z} {abs(x) / 4} 1 1\nvt {x} {y}" for x, y, z in points),
        *(f"vn {x} {y} {z}" for x, y, z in normals),
        *("f " + " ".join(f"{i}/{i}/{i}" for i in three + 1) for three in corners)]))
    scene = studio.save(overhead(2, 2), "light { at = {3, 4, 9} } mesh { file = 'a.obj' }")
    accepted, refused = map(int, run(BUILD / "tests/shapes/damage", scene).split())
    assert accepted > 2000 and refused > 50


@pytest.mark.parametrize("smooth", [False, True])
def test_fewer_triangles_keep_the_shape(rayquilt, studio, tmp_path, smooth):
    save_knot(tmp_path / "knot.ply", 20_000, smooth)
    assert 1800 <= info(rayquilt, "knot.ply", "--triangles=2000")["primitives"] <= 2001
    stage = [overhead(60, 0.12, 40), "picture { ambient = 1 }"]
    whole, fewer = (studio.draw(*stage, f"mesh {{ file = 'knot.ply', {field} }}", size=(60, 60))
                    for field in ("", "triangles = 2000"))
    assert 0 < np.mean(whole != fewer) < 0.03
    both = studio.save(*stage, "mesh { file = 'knot.ply', triangles = 100 }",
                       "mesh { file = 'knot.ply' }")
    assert 50 < info(rayquilt, both)["primitives"] - info(rayquilt, "knot.ply")["primitives"] < 100


@pytest.mark.parametrize("board", ["uno", "microbit-ring"])
@pytest.mark.parametrize("smooth", [False, True])
def test_a_refusal_says_how_many_triangles_would_fit(rayquilt, tmp_path, board, smooth):
    save_knot(tmp_path / "knot.ply", 30_000, smooth)
    image = ["image", "knot.ply", "--board", board, "-o", "a.hex"]
    said = rayquilt(*image, status=1, tool=FAST_TOOL).stderr
    count = int(re.search(r"About (\d+) of its \d+ triangles would fit", said)[1])
    rayquilt(*image, "--triangles", count, tool=FAST_TOOL)
    rayquilt(*image, "--triangles", count * 3 // 2, status=1, tool=FAST_TOOL)


def test_triangles_are_for_a_mesh(rayquilt):
    assert "takes `triangles`" in rayquilt("info", "tiny", "--triangles=9", status=1).stderr


def test_firmware_without_meshes_gets_polygons(rayquilt, studio, tmp_path):
    save_knot(tmp_path / "knot.ply", 200)
    scene = studio.save(overhead(20, 0.4), "light { at = {3, 4, 9} } mesh { file = 'knot.ply' }",
                        "sphereflake { center = {0, 0, 0}, radius = 0.4, depth = 1 }")
    said = rayquilt("render", scene, "--size=20x20", "--emulate=microbit-ring", "-o",
                    "a.png").stderr
    assert "stored as polygons" in said
