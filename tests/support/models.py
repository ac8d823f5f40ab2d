"""Closed meshes of any size, to stand for models that people download."""

import numpy as np


def knot(triangles, tube=0.42):
    """A lumpy trefoil of about so many: its points, their normals, and its triangles' corners."""
    around = max(4, round((triangles / 16)**0.5))
    along = triangles // 2 // around
    t, s = np.meshgrid(np.arange(along) * 2 * np.pi / along, np.arange(around) * 2 * np.pi / around,
                       indexing="ij")

    def spine(t):
        return np.stack([np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t),
                         -np.sin(3 * t)], -1)

    def unit(vectors):
        return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)

    forward = unit(spine(t + 1e-4) - spine(t))
    side = unit(np.cross(forward, (0, 0, 1)))
    normals = np.cos(s)[..., None] * side + np.sin(s)[..., None] * np.cross(forward, side)
    points = spine(t) + normals * tube * (1.6 + 0.1 * np.sin(15 * t) * np.sin(3 * s))[..., None]
    a = np.arange(along * around).reshape(along, around)
    b, c, d = np.roll(a, -1, 1), np.roll(a, (-1, -1), (0, 1)), np.roll(a, -1, 0)
    faces = np.stack([a, b, c, a, c, d], -1)
    return points.reshape(-1, 3), normals.reshape(-1, 3), faces.reshape(-1, 3)


def save_knot(path, triangles, smooth=False):
    """As a binary PLY. Gives how many triangles it has."""
    points, normals, corners = knot(triangles)
    faces = np.zeros(len(corners), [("count", "u1"), ("corners", "<i4", 3)])
    faces["count"], faces["corners"] = 3, corners
    names = ["x", "y", "z", *["nx", "ny", "nz"] * smooth]
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(points)}",
              *(f"property float {name}" for name in names), f"element face {len(faces)}",
              "property list uchar int vertex_indices", "end_header", ""]
    vertices = np.hstack([points, normals]) if smooth else points
    path.write_bytes("\n".join(header).encode() + vertices.astype("<f4").tobytes() +
                     faces.tobytes())
    return len(faces)
