"""glTF and GLB: containers, accessors, poses, colours and mistakes."""

import base64
import json

import numpy as np
import pytest

from mesh_files import Gltf, areas, bounds, load, notes, octahedron, volume
from scene_files import CAMERA

QUARTER_TURN = [0, 0, 0.5**0.5, 0.5**0.5]  # about Z
CORNER = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]

# octahedron() with smooth normals, from Draco 1.5.5's encoder: points of 14 bits, normals of 10.
DRACO = base64.b64decode(
    "RFJBQ08CAgEBAAAABggBBwAAAm8VAQEQ/wLMQAL/AAAAAAABAAkDAAACAQEJAwABAwEBAQAPNwFAAQD///8PAAAA////"
    "/////wDA////AwAAwP/f//f/AMD/DwAAAAD/PwAAAACAvwAAgL8AAIC/AAAAQA4AAwEACyOtKlUVA9VaigAA+P+///8B"
    "+P8fwH8A/wMAAP8BAAAK")


@pytest.fixture
def gltf():
    return Gltf(octahedron())


def read(folder, gltf):
    return load(folder, gltf.text(), "a.gltf")


@pytest.mark.parametrize("padding", [b" ", b"\0", b""])
def test_a_glb_opens_however_it_is_padded(folder, gltf, padding):
    gltf.node["name"] = "cafe"
    content = gltf.binary(padding).replace(b"cafe", "café".encode("latin-1"))
    assert volume(load(folder, content, "a.glb")) == pytest.approx(1)


def test_a_buffer_is_named_by_uri_and_counts_in_the_hash(folder, gltf):
    text = gltf.text("my%20buffer.dat")
    assert "5%41/my buffer.dat: No such file" in folder.refusal(text, "5%41/a.gltf")
    folder.write(gltf.data, "5%41/my buffer.dat")
    before = folder.describe("5%41/a.gltf")["hash"]
    folder.write(b"\xFF\xFE" + gltf.data[2:], "5%41/my buffer.dat")
    assert folder.describe("5%41/a.gltf")["hash"] != before


def test_nodes_stretch_turn_and_move_their_children(folder, gltf):
    gltf.node.update(scale=[-2, 1, 1], rotation=QUARTER_TURN, translation=[0, 0, 5])
    matrix = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 3, 0, 10, 0, 0, 1]
    gltf.json["nodes"] += [{"matrix": matrix, "children": [0]}, {"mesh": 0}]
    gltf.json.update(scenes=[{"nodes": [2]}, {"nodes": [1]}], scene=1)
    mesh = read(folder, gltf)
    assert bounds(mesh) == [[8, -1, 12], [12, 1, 18]] and volume(mesh) == pytest.approx(6)


def test_a_mirrored_sheet_keeps_its_front_and_its_normals(folder):
    gltf = Gltf(CORNER)
    gltf.attributes["NORMAL"] = gltf.add([[6, 0, 4]] * 3)
    gltf.node["scale"] = [-2, 1, 1]
    mesh = read(folder, gltf)
    assert areas(mesh).tolist() == [[0, 0, 1]] and np.allclose(mesh["normals"], [-0.6, 0, 0.8])


@pytest.mark.parametrize("mode, indices", [
    (4, [0, 1, 2, 2, 1, 3]), (5, [0, 1, 2, 3]), (6, [0, 1, 3, 2])])
def test_lists_strips_and_fans(folder, mode, indices):
    gltf = Gltf(CORNER + [[1, 1, 0]])
    gltf.primitive.update(mode=mode, indices=gltf.add(indices, "u1"))
    assert areas(read(folder, gltf)).tolist() == [[0, 0, 0.5]] * 2


@pytest.mark.parametrize("component, normalized, stored, low, high", [
    ("i1", True, (-128, 127), -1, 1), ("u1", True, (51, 255), 0.2, 1),
    ("i2", True, (-32767, 32767), -1, 1), ("u2", True, (13107, 65535), 0.2, 1),
    ("i2", False, (-300, 7), -300, 7), ("u2", False, (3, 40000), 3, 40000)])
def test_quantized_and_interleaved_points(folder, gltf, component, normalized, stored, low, high):
    points = np.take(stored, np.pad(CORNER, ((0, 0), (0, 1))))
    gltf.attributes["POSITION"] = gltf.add(points, component, normalized=normalized, type="VEC3")
    gltf.json["bufferViews"][-1]["byteStride"] = 4 * int(component[1])
    gltf.json["extensionsRequired"] = gltf.json["extensionsUsed"] = ["KHR_mesh_quantization"]
    assert bounds(read(folder, gltf)) == [[low] * 3, [high, high, low]]


def test_draco_compression(folder, gltf):
    gltf.json["accessors"] = [{"componentType": 5126, "count": 6, "type": "VEC3"}]
    gltf.attributes["NORMAL"] = 0
    compression = {"bufferView": gltf.view(DRACO), "attributes": {"POSITION": 0, "NORMAL": 1}}
    gltf.primitive["extensions"] = {"KHR_draco_mesh_compression": compression}
    mesh = read(folder, gltf)
    assert volume(mesh) == pytest.approx(1, abs=0.001)
    assert np.allclose(mesh["normals"], mesh["points"], atol=0.01)
    compression["bufferView"] = gltf.view(DRACO[:40])
    assert "Draco data is damaged" in folder.refusal(gltf.text(), "a.gltf")


def test_morph_targets_and_sparse_accessors(folder):
    gltf = Gltf(CORNER)
    sparse = {"count": 2, "indices": {"bufferView": gltf.view(b"\1\2"), "componentType": 5121},
              "values": {"bufferView": gltf.view(np.array([4, 0, 0, 0, 8, 0], "<f4").tobytes())}}
    gltf.json["accessors"].append(
        {"componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse})
    gltf.primitive["targets"] = [{"POSITION": 1}, {"POSITION": gltf.add([[0, 0, 1]] * 3)}]
    gltf.json["meshes"][0]["weights"] = [0.5, 0]
    assert bounds(read(folder, gltf)) == [[0, 0, 0], [3, 5, 0]]
    gltf.node["weights"] = [0.25, -2]
    assert bounds(read(folder, gltf)) == [[0, 0, -2], [2, 3, -2]]


def test_joints_pose_a_skin_whatever_its_own_node_does(folder):
    gltf = Gltf(CORNER)
    gltf.node.update(skin=0, translation=[100, 0, 0])
    gltf.json["nodes"] += [{"translation": [0, 0, 1], "children": [2]}, {"scale": [1, 3, 1]}]
    gltf.json.update(scenes=[{"nodes": [0, 1]}], skins=[{"joints": [1, 2]}])
    for number, weights in enumerate([[255, 255, 51], [0, 0, 204]]):
        gltf.attributes[f"JOINTS_{number}"] = gltf.add([[number, 0, 0, 0]] * 3, "u1")
        gltf.attributes[f"WEIGHTS_{number}"] = gltf.add(
            np.outer(weights, [1, 0, 0, 0]), "u1", normalized=True)
    assert bounds(read(folder, gltf)) == [[0, 0, 1], [1, 2.6, 1]]
    unbind = np.identity(4) + np.outer([0, 0, 0, 1], [0, 1, 0, 0])
    gltf.json["skins"][0]["inverseBindMatrices"] = gltf.add([unbind, unbind])
    assert bounds(read(folder, gltf)) == [[0, 1, 1], [1, 5.2, 1]]


def test_instances_lie_within_their_node(folder, gltf):
    attributes = {"TRANSLATION": gltf.add([[0, 0, 0], [5, 0, 0], [10, 0, 0]]),
                  "ROTATION": gltf.add([[0, 0, 0, 1]] * 2 + [QUARTER_TURN]),
                  "SCALE": gltf.add([[1, 1, 1], [1, 1, 1], [4, 1, 1]])}
    gltf.node.update(scale=[2, 1, 1],
                     extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})
    mesh = read(folder, gltf)
    assert bounds(mesh) == [[-2, -4, -1], [22, 4, 1]] and volume(mesh) == pytest.approx(12)


@pytest.mark.parametrize("gamma, expected", [(1, 0.498), (2.2, 0.216)])
def test_linear_colors_look_the_same_at_any_gamma(folder, gltf, gamma, expected):
    gltf.paint(pbrMetallicRoughness={"baseColorFactor": [0, 0.216, 1, 1]})
    folder.write(gltf.text(), "a.gltf")
    model = folder.read(CAMERA + f"mesh {{ file = 'a.gltf' }} picture {{ gamma = {gamma} }}")
    color = model["shapes"][0]["shapes"][0]["material"]["colors"][0]
    assert color == pytest.approx([0, expected, 1], abs=0.001)


def test_what_is_left_out_gets_one_note(folder, gltf):
    assert notes(folder, gltf.paint().text(), "a.gltf") == ""
    gltf.paint(pbrMetallicRoughness={"baseColorTexture": {"index": 0}}, alphaMode="BLEND")
    gltf.attributes["COLOR_0"] = 0
    gltf.primitive["indices"] = gltf.add([0, 1, 2, 0, 1, 24], "u2")
    gltf.json.update(animations=[{}], extensionsUsed=["KHR_mesh_quantization", "EXT_\x1bnew"])
    said = notes(folder, gltf.text(), "a.gltf")
    note, = (line for line in said.splitlines() if "a.gltf: left out: " in line)
    assert "triangles whose vertices are missing, animations, EXT_" in note
    assert "texture" in said and "\x1b" not in said


def test_gltf_1_opens_or_is_called_by_its_name(folder, gltf):
    document = {
        "asset": {"version": "1.0"}, "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"meshes": ["m"], "scale": [2, 1, 1]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "p"}, "material": "red"}]}},
        "materials": {"red": {"values": {"diffuse": [0.5, 0, 0, 1]}}},
        "accessors": {"p": gltf.json["accessors"][0] | {"bufferView": "v", "byteStride": 12}},
        "bufferViews": {"v": {"buffer": "b"}},
        "buffers": {"b": json.loads(gltf.text())["buffers"][0]}}
    assert "this is glTF 1" in folder.refusal(json.dumps(document), "a.gltf")
    part, = load(folder, json.dumps(document | {"scene": "s"}), "a.gltf")["shapes"]
    assert volume(part) == pytest.approx(2) and part["material"]["colors"][0] == [0.5, 0, 0]


@pytest.mark.parametrize("where, fields, cause", [
    ("nodes", {"mesh": 7}, "`meshes` has no entry 7"),
    ("nodes", {"children": [0]}, "contains itself"),
    ("nodes", {"scale": [1, "2", 3]}, "`scale` must be a list of 3 numbers"),
    ("accessors", {"count": 25}, "25 elements reach past the 288 bytes"),
    ("accessors", {"byteOffset": -4}, "`byteOffset` must be a whole number"),
    ("accessors", {"type": "VEC4"}, "must be VEC3"),
    ("accessors", {"componentType": 1}, "`componentType`"),
    ("bufferViews", {"byteLength": 289}, "cut short"),
])
def test_a_mistake_gets_place_and_cause(folder, gltf, where, fields, cause):
    gltf.json[where][0].update(fields)
    message = folder.refusal(gltf.text(), "a.gltf")
    assert f"a.gltf: {where}[0]: " in message and cause in message


def test_a_file_without_triangles_says_what_it_has(folder, gltf):
    gltf.primitive["mode"] = 1
    assert "no faces; left out: points and lines" in folder.refusal(gltf.text(), "a.gltf")


def test_a_small_file_that_asks_for_too_many_triangles_is_refused(folder, gltf):
    gltf.json["accessors"] = [{"componentType": 5126, "count": 4e9, "type": "VEC3"}]
    assert "at most 2000000 triangles" in folder.refusal(gltf.text(), "a.gltf")
