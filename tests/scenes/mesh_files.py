"""Writes small meshes in each format, and measures what is read from them."""

import base64
import itertools
import json
import struct

import numpy as np

from scene_files import CAMERA
from support.running import run_tool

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


class Gltf:
    """One mesh on one node, to begin with. `json` is open to change."""

    COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
    TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self, triangles):
        self.data = b""
        self.node, self.attributes = {"mesh": 0}, {}
        self.primitive = {"attributes": self.attributes}
        self.json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                     "nodes": [self.node], "meshes": [{"primitives": [self.primitive]}],
                     "accessors": [], "bufferViews": []}
        self.attributes["POSITION"] = self.add(np.reshape(triangles, (-1, 3)))

    def view(self, data, **fields):
        views = self.json["bufferViews"]
        views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)} | fields)
        self.data += data + bytes(-len(data) % 4)
        return len(views) - 1

    def add(self, elements, component="f4", **fields):
        """Gives a new accessor's index."""
        array = np.array(elements, "<" + component).reshape(len(elements), -1)
        self.json["accessors"].append({
            "bufferView": self.view(array.tobytes()), "componentType": self.COMPONENTS[component],
            "count": len(array), "type": self.TYPES[array.shape[1]]} | fields)
        return len(self.json["accessors"]) - 1

    def paint(self, **material):
        self.primitive["material"] = 0
        self.json["materials"] = [material]
        return self

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps(self.json | {"buffers": [{"byteLength": len(self.data), "uri": uri}]})

    def binary(self, padding=b" "):
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (len(text) % 4 == 0)
        text += padding * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def load(folder, content, name, fields=""):
    folder.write(content, name)
    return folder.read(CAMERA + f"mesh {{ file = '{name}', {fields} }}")["shapes"][0]


def corners(mesh):
    return np.array(mesh["points"])[mesh["triangles"]]


def volume(mesh):
    """In unit octahedra. It is right only if every triangle faces out of the body."""
    return np.linalg.det(corners(mesh)).sum() / 8


def areas(mesh):
    """Each triangle's normal, at the length of its area."""
    points = corners(mesh)
    return np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]) / 2


def bounds(mesh):
    return np.round([np.min(mesh["points"], 0), np.max(mesh["points"], 0)], 9).tolist()


def notes(folder, content, name):
    """What the tool remarks on a mesh."""
    folder.write(content, name)
    return run_tool("info", name, cwd=folder.path).stderr
