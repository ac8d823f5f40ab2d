"""What holds for meshes of every format: welding, winding, precision, notes and mistakes."""

import random

import numpy as np
import pytest

from mesh_files import (TRIANGLE, Gltf, areas, binary_ply, binary_stl, load, notes, obj,
                        octahedron, ply, ply_header, stl, volume)
from scene_files import SAVINGS


@pytest.mark.parametrize("write, name", [
    (obj, "a.obj"), (stl, "a.stl"), (binary_stl, "A.STL"), (ply, "a.ply"), (binary_ply, "A.Ply"),
    (lambda body: Gltf(body).binary(), "a.glb"), (lambda body: Gltf(body).text(), "a.gltf"),
    (lambda body: stl(body).upper(), "a.stl"),
    (lambda body: binary_stl(body) + bytes(7), "a.stl"),
    (lambda body: stl(body).replace("normal 0 0 0", "normal -1.#IND00 1.#QNAN0 nan"), "a.stl"),
    (lambda body: stl(body[:3]) + stl([]) + stl(body[3:]), "a.stl"),
    (lambda body: ply(body).replace("element", "Created by Blender\nelement", 1), "a.ply"),
])
def test_each_format_is_welded_and_wound_outward(folder, write, name):
    mesh = load(folder, write(octahedron(2, (5, 0, 0))), name)
    assert (len(mesh["points"]), mesh["normals"], mesh["material"]) == (6, None, None)
    assert volume(mesh) == pytest.approx(8)


@pytest.mark.parametrize("write, name", [(obj, "A.OBJ"), (stl, "a.stl"), (ply, "a.ply")])
def test_ways_of_saving_change_nothing(folder, write, name):
    text = write(octahedron())
    clean = load(folder, text, name)
    for saving, save in SAVINGS.items():
        assert load(folder, save(text, "#"), name) == clean, saving


@pytest.mark.parametrize("shells, expected", [
    ([(4, 0), (3, 0), (2, 0), (1, 0)], 64 - 27 + 8 - 1),
    ([(1, -2), (1, 2), (4, 0)], 64 - 2),
    ([(1, 0), (1, 9)], 2),
    ([(4, 0), (1, (2, 2, 2))], 65),
    ([(4, 0), (1, (1.25, 1.25, 1))], 65),
    ([(1, 0), (1, 0)], 1),
], ids=["nested", "two bubbles", "apart", "within the bounds", "poking out", "doubled"])
def test_shells_bound_the_body_whatever_their_winding(folder, shells, expected):
    chance = random.Random(1)
    triangles = [triangle[chance.sample(range(3), 3)] for radius, at in shells
                 for triangle in octahedron(radius, at if isinstance(at, tuple) else (at, 0, 0))]
    chance.shuffle(triangles)
    assert volume(load(folder, obj(triangles), "a.obj")) == pytest.approx(expected)


def test_a_body_with_a_hole_faces_out_and_a_sheet_as_most_of_it_did(folder):
    assert volume(load(folder, obj(octahedron()[1:]), "a.obj")) == pytest.approx(7 / 8)
    sheet = load(folder, TRIANGLE + "v 3 3 0\nf 1 2 3\nf 2 3 4\n", "a.obj")
    assert (areas(sheet)[:, 2] < 0).all()


def test_a_seam_of_rounding_is_closed(folder):
    triangles = [triangle + 1e-17 * (i - 4) for i, triangle in enumerate(octahedron())]
    assert len(load(folder, obj(triangles), "a.obj")["points"]) == 6


@pytest.mark.parametrize("write, name", [(obj, "a.obj"), (stl, "a.stl"), (ply, "a.ply")])
def test_a_mesh_far_from_the_origin_keeps_its_digits(folder, write, name):
    far = np.array(octahedron(0.123, (5e8, -7e6, 0)))
    points = load(folder, write(far), name)["points"]
    assert sorted(points) == np.unique(far.reshape(-1, 3), axis=0).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_a_concave_face_is_covered_exactly_once(folder, seed):
    chance = random.Random(seed)
    count = [6, 9, 40, 1500][seed]
    turns = np.arange(count) * 2 * np.pi / count
    radii = np.array([chance.uniform(0.2, 1) for _ in turns])
    x, y = radii * np.cos(turns), radii * np.sin(turns)
    text = "".join(f"v {a} 0 {b}\n" for a, b in zip(x, y))
    mesh = load(folder, text + "f " + " ".join(str(i + 1) for i in range(count)), "a.obj")
    shoelace = np.sum(x * np.roll(y, -1) - y * np.roll(x, -1)) / 2
    assert np.abs(areas(mesh)).sum() == pytest.approx(shoelace)


@pytest.mark.parametrize("content, name, omission", [
    (TRIANGLE + "f 1 2 3\nl 1 2\nl 2 3\nsurf 0 1\n", "a.obj",
     "points and lines, the statement `surf`"),
    (TRIANGLE + "usemtl oak\nf 1 2 3\n", "a.obj", "the undefined material `oak`"),
    (binary_stl(octahedron())[:-1] + b"\xFC", "a.stl", "face colours"),
    (binary_stl(octahedron()) + bytes(50), "a.stl",
     "the 50 bytes behind the 8 triangles that it announces"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "")
def test_what_is_left_out_gets_one_note(folder, content, name, omission):
    assert notes(folder, content, name).endswith(f"{name}: left out: {omission}\n")


def test_a_hundred_thousand_triangles_in_many_pieces(folder):
    centers = 4 * np.indices((25, 25, 20)).reshape(3, -1).T
    triangles = np.concatenate([np.array(octahedron()) + center for center in centers])
    mesh = load(folder, binary_stl(triangles), "a.stl")
    assert (mesh["triangle_count"], mesh["points"]) == (100_000, 75_000)


@pytest.mark.parametrize("content, where, cause", [
    ("v 0 0 0\nv 1 0\n", "a.obj:2", "the line ends"),
    ("v 0 0,5 0\n", "a.obj:1", "decimal point"),
    ("v 0 nan 0\n", "a.obj:1", "`nan`"),
    (TRIANGLE + "f 1 2 4\n", "a.obj:4", "uses vertex 4, but the file has only 3"),
    (TRIANGLE + "f 0 1 2\n", "a.obj:4", "counting from 1"),
    (TRIANGLE + "f 1 \\\n2 3\nf 1 2\n", "a.obj:6", "not 2"),
    (TRIANGLE, "a.obj:3", "no faces"),
    (TRIANGLE + "f 1 1 2\n", "a.obj", "no faces"),
    ("<!DOCTYPE html>", "a.obj:1", "`<!DOCTYPE`"),
    (stl(octahedron()).replace("vertex 0 1 0\n", "", 1), "a.stl:6", "`vertex`, three times"),
    (stl(octahedron())[:-14], "a.stl:57", "the end of the file"),
    (binary_stl(octahedron())[:-1], "a.stl", "announces 8 triangles and holds 7"),
    (binary_stl(octahedron(np.nan)), "a.stl", "NaN"),
    (ply(octahedron()).replace("3 0 1 2", "3 0 1 24"), "a.ply:34", "uses vertex 24"),
    (ply(octahedron()).replace("end_header\n", ""), "a.ply:9", "`end_header`"),
    (ply(octahedron())[:-11], "a.ply:40", "after 7 of its 8 `face` rows"),
    (binary_ply(octahedron())[:-1], "a.ply", "cut short"),
    (ply_header("ascii", 10**9), "a.ply", "at most 2000000 triangles"),
    ('{\n"asset": ,', "a.gltf:2", "not JSON"),
    ("v 0 0 1.#INF00\n", "a.obj:1", "`1.#INF00`"),
    (ply(octahedron()).replace("3 0 1 2", "3 0 1.5 2"), "a.ply:34", "uses vertex 1.5"),
    (ply(octahedron(np.nan)), "a.ply:10", "`nan`"),
    (ply(octahedron()).replace("float x", "float u"), "a.ply:9", "`x` and `y`"),
    (TRIANGLE + "vn 0 1\n", "a.obj:4", "a normal's x y z"),
    ("{}", "a.gltf", "cannot be read"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "")
def test_a_malformed_mesh_gets_place_and_cause(folder, content, where, cause):
    message = folder.refusal(content, where.split(":")[0])
    assert f"{where}: " in message and cause in message
