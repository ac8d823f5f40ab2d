"""PLY's headers, types and kinds of face."""

import struct

import numpy as np
import pytest

from mesh_files import areas, binary_ply, bounds, load, notes, octahedron, ply, volume

SQUARES = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 2 0\n1 2 0\n"
VERTICES = "element vertex 6\nproperty float x\nproperty float y\nproperty float z\n"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("first_byte", b"\n\r #")
def test_a_binary_ply_may_start_with_what_looks_like_text(folder, first_byte, line_end):
    radius, = struct.unpack("<f", bytes([first_byte, 0, 0x80, 0x3F]))
    content = binary_ply(octahedron(radius)).replace(b"\n", line_end, 9)
    assert volume(load(folder, content, "a.ply")) == pytest.approx(radius**3)


def test_comments_and_other_elements_may_stand_anywhere(folder):
    clean = ply(octahedron())
    camera = "element camera 2\nproperty float x\nproperty list uchar int lens\n"
    text = (clean.replace("element vertex", camera + "element vertex")
            .replace("property float y", "comment corners\nproperty float y")
            .replace("end_header\n", "end_header\n7 2 1 1\n8 0\n"))
    assert load(folder, text, "a.ply") == load(folder, clean, "a.ply")
    assert "left out: the element `camera`" in notes(folder, text, "a.ply")


@pytest.mark.parametrize("element, rows", [
    ("tristrips", ["6 0 1 2 3 4 5"]), ("tristrips", ["9 0 1 2 3 -1 2 3 4 5"]),
    ("tristrips", ["4 0 1 2 3", "5 2 3 4 5 -1"]), ("face", ["6 0 1 3 5 4 2", "2 0 1"])])
def test_strips_and_polygons_face_one_way(folder, element, rows):
    text = (f"ply\nformat ascii 1.0\nelement {element} {len(rows)}\n"
            f"property list int int vertex_indices\n{VERTICES}end_header\n"
            + "\n".join(rows) + "\n" + SQUARES)
    assert areas(load(folder, text, "a.ply")).sum(0).tolist() == [0, 0, 2]


@pytest.mark.parametrize("order, form", [("<", "little"), (">", "big")])
def test_binary_types_and_normals(folder, order, form):
    header = (f"ply\r\nformat binary_{form}_endian 1.0\nelement vertex 3\nproperty short z\n"
              "property double x\nproperty char y\nproperty float nx\nproperty uchar ny\n"
              "property int nz\nelement face 1\nproperty list uchar float texcoord\n"
              "property list ushort uint vertex_index\nend_header\r\n")
    body = b"".join(struct.pack(order + "hdbfBi", -300, x, y, 0, 3, 4)
                    for x, y in [(0.1, -2), (1, -2), (0.1, 5)])
    mesh = load(folder, header.encode() + body + struct.pack(order + "BfH3I", 1, 0, 3, 0, 1, 2),
                "a.ply")
    assert bounds(mesh) == [[0.1, -2, -300], [1, 5, -300]] and mesh["points"][0][0] == 0.1
    assert np.allclose(mesh["normals"], [0, 0.6, 0.8])
