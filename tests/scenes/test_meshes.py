"""Mesh files: formats, winding, colours, framing and mistakes."""

import itertools
import json
import random
import struct

import numpy as np
import pytest

from scene_files import CAMERA, SAVINGS

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"


def octahedron(radius=1, center=(0, 0, 0)):
    """Eight triangles, of which half face inward."""
    return [np.diag(signs) * radius + center for signs in itertools.product((1, -1), repeat=3)]


def rows(triangles, prefix=""):
    return "".join(f"{prefix}{x} {y} {z}\n" for triangle in triangles for x, y, z in triangle)


def obj(triangles):
    return "".join(rows([triangle], "v ") + "f -3 -2 -1\n" for triangle in triangles)


def stl(triangles):
    facets = (f"facet normal 0 0 0\nouter loop\n{rows([triangle], 'vertex ')}endloop\nendfacet\n"
              for triangle in triangles)
    return f"solid part\n{''.join(facets)}endsolid part\n"


def binary_stl(triangles):
    facets = (struct.pack("<12fH", 1, 0, 0, *np.ravel(triangle), 0) for triangle in triangles)
    return b"solid".ljust(80) + struct.pack("<I", len(triangles)) + b"".join(facets)


def ply_header(form, count):
    return (f"ply\nformat {form} 1.0\nelement vertex {3 * count}\nproperty float x\n"
            f"property float y\nproperty float z\nelement face {count}\n"
            "property list uchar int vertex_indices\nend_header\n")


def ply(triangles):
    faces = (f"3 {i} {i + 1} {i + 2}\n" for i in range(0, 3 * len(triangles), 3))
    return ply_header("ascii", len(triangles)) + rows(triangles) + "".join(faces)


def binary_ply(triangles):
    faces = (struct.pack("<B3i", 3, i, i + 1, i + 2) for i in range(0, 3 * len(triangles), 3))
    return (ply_header("binary_little_endian", len(triangles)).encode()
            + np.array(triangles, "<f4").tobytes() + b"".join(faces))


def gltf(triangles, buffer, nodes=({"mesh": 0},), color=None):
    data = np.array(triangles, "<f4").reshape(-1, 3)
    primitive = {"attributes": {"POSITION": 0}} | ({"material": 0} if color else {})
    return json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": nodes,
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": color or [1] * 4}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": len(data), "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": data.nbytes}],
        "buffers": [{"byteLength": data.nbytes} | buffer],
    }).encode(), data.tobytes()


def glb(triangles, **options):
    text, data = gltf(triangles, {}, **options)
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def load(folder, content, name, fields=""):
    folder.write(content, name)
    return folder.read(CAMERA + f"mesh {{ file = '{name}', {fields} }}")["shapes"][0]


def corners(mesh):
    return np.array(mesh["points"])[mesh["triangles"]]


def volume(mesh):
    """In unit octahedra. It is right only if every triangle faces out of the body."""
    return np.linalg.det(corners(mesh)).sum() / 8


@pytest.mark.parametrize("write, name", [
    (obj, "a.obj"), (stl, "a.stl"), (binary_stl, "A.STL"), (ply, "a.ply"), (binary_ply, "A.Ply"),
    (glb, "a.glb"), (lambda body: stl(body).upper(), "a.stl"),
    (lambda body: binary_stl(body) + bytes(7), "a.stl"),
    (lambda body: stl(body[:3]) + stl([]) + stl(body[3:]), "a.stl"),
    (lambda body: ply(body).replace("element", "Created by Blender\nelement", 1), "a.ply"),
])
def test_each_format_is_welded_and_wound_outward(folder, write, name):
    mesh = load(folder, write(octahedron(2, (5, 0, 0))), name)
    assert (len(mesh["points"]), mesh["normals"], mesh["material"]) == (6, None, None)
    assert volume(mesh) == pytest.approx(8)


@pytest.mark.parametrize("first_byte", b"\n\r #")
def test_a_binary_ply_may_start_with_what_looks_like_text(folder, first_byte):
    radius, = struct.unpack("<f", bytes([first_byte, 0, 0x80, 0x3F]))
    assert volume(load(folder, binary_ply(octahedron(radius)), "a.ply")) == pytest.approx(radius**3)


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
    sheet = corners(load(folder, TRIANGLE + "v 3 3 0\nf 1 2 3\nf 2 3 4\n", "a.obj"))
    assert (np.cross(sheet[:, 1] - sheet[:, 0], sheet[:, 2] - sheet[:, 0])[:, 2] < 0).all()


def test_a_seam_of_rounding_is_closed(folder):
    triangles = [triangle + 1e-17 * (i - 4) for i, triangle in enumerate(octahedron())]
    assert len(load(folder, obj(triangles), "a.obj")["points"]) == 6


def test_normals_stay_with_their_corners_unless_they_are_flat(folder):
    text = TRIANGLE + "vn 0 0 1\nvn 0 3 4\nf 1//1 \\\n 2//1 3//%d\n"
    assert load(folder, text % 1, "a.obj")["normals"] is None
    mesh = load(folder, text % 2, "a.obj")
    assert mesh["normals"][mesh["points"].index([0, 1, 0])] == pytest.approx([0, 0.6, 0.8])


def test_colors_of_a_library_yield_to_the_users_material(folder):
    text = ("mtllib my colors.mtl\n" + TRIANGLE + "v 0 0 1\nusemtl Material #1\nf 1 2 3\n"
            "usemtl Material #2 # blue\nf 1 2 4\n")
    assert load(folder, text, "a.obj")["triangle_count"] == 2
    folder.write("\ufeffnewmtl Material #1\r\nKd 1 0 0\r\nnewmtl Material #2\r\nKd 0 0 1",
                 "my colors.mtl")
    parts = load(folder, text, "a.obj")["shapes"]
    assert [part["material"]["colors"][0] for part in parts] == [[1, 0, 0], [0, 0, 1]]
    assert load(folder, text, "a.obj", "material = material {}")["triangle_count"] == 2


def test_gltf_nodes_colors_and_buffers(folder):
    nodes = [{"translation": [10, 0, 0], "children": [1]}, {"mesh": 0, "scale": [-2, 1, 1]}]
    text, data = gltf(octahedron(), {"uri": "a.bin"}, nodes, [0, 0.5, 1, 1])
    assert "a.bin" in folder.refusal(text, "sub/a.gltf")
    folder.write(data, "sub/a.bin")
    part, = load(folder, text, "sub/a.gltf")["shapes"]
    assert part["material"]["colors"][0] == [0, 0.5, 1]
    assert np.max(part["points"], 0).tolist() == [12, 1, 1] and volume(part) == pytest.approx(2)
    before = folder.describe("sub/a.gltf")["hash"]
    folder.write(gltf(octahedron(2), {})[1], "sub/a.bin")
    assert folder.describe("sub/a.gltf")["hash"] != before


def test_a_gltf_names_its_buffer_by_uri(folder):
    text, data = gltf(octahedron(), {"uri": "my%20buffer.bin"})
    folder.write(data, "5%41/my buffer.bin")
    assert load(folder, text, "5%41/a.gltf")["triangle_count"] == 8


def test_black_under_a_texture_is_no_colour(folder):
    folder.write("newmtl m\nKd 0 0 0\nmap_Kd skin.png\n", "a.mtl")
    mesh = load(folder, "mtllib a.mtl\nusemtl m\n" + TRIANGLE + "f 1 2 3\n", "a.obj")
    assert mesh == load(folder, TRIANGLE + "f 1 2 3\n", "a.obj")


@pytest.mark.parametrize("nan", ["nan", "-nan(ind)", "-1.#IND00", "1.#QNAN0", "inf"])
def test_undefined_normals_and_texture_points_do_no_harm(folder, nan):
    text = TRIANGLE + f"vt {nan} {nan}\nvn {nan} {nan} {nan}\nf 1/1/1 2/1/1 3/1/1\n"
    assert load(folder, text, "a.obj") == load(folder, TRIANGLE + "f 1 2 3\n", "a.obj")


def test_a_hundred_thousand_triangles_in_many_pieces(folder):
    centers = 4 * np.indices((25, 25, 20)).reshape(3, -1).T
    triangles = np.concatenate([np.array(octahedron()) + center for center in centers])
    mesh = load(folder, binary_stl(triangles), "a.stl")
    assert (mesh["triangle_count"], mesh["points"]) == (100_000, 75_000)


@pytest.mark.parametrize("write, name, tall_axis", [(obj, "a.obj", 1), (stl, "a.stl", 2)])
@pytest.mark.parametrize("scale, move", [(0.001, 0), (1000, 10_000)])
def test_a_mesh_by_itself_stands_upright_in_the_frame(folder, write, name, tall_axis, scale, move):
    stretch = np.where(np.arange(3) == tall_axis, 3, 1) * scale
    picture = folder.draw(write([triangle * stretch + move for triangle in octahedron()]), name)
    ys, xs = np.nonzero(picture[..., 0] > picture[..., 2] + 20)
    assert 30 < ys.min() < 70 and 443 < ys.max() < 483
    assert abs((xs.min() + xs.max()) / 2 - 256) < 10 and np.ptp(xs) < np.ptp(ys) / 2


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
    ('{"extensionsRequired": ["KHR_mesh_quantization"]}', "a.gltf", "without quantization"),
    (TRIANGLE + "vn 0 1\n", "a.obj:4", "a normal's x y z"),
    ("{}", "a.gltf", "cannot be read"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "")
def test_a_malformed_mesh_gets_place_and_cause(folder, content, where, cause):
    message = folder.refusal(content, where.split(":")[0])
    assert f"{where}: " in message and cause in message
