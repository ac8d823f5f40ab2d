import json
import struct

PLY = (b"ply\nformat %s 1.0\nelement vertex 3\nproperty float x\nproperty char y\n"
       b"element %s 1\nproperty list uchar int vertex_indices\nend_header\n")
ARRAY = {"bufferView": 0, "componentType": 5121, "count": 3}
SPARSE = {"count": 1, "indices": ARRAY, "values": ARRAY}
GLTF = json.dumps({
    "asset": {}, "scenes": [{"nodes": [0]}], "skins": [{"joints": [1]}], "materials": [{}],
    "nodes": [{"mesh": 0, "skin": 0, "children": [1], "weights": [1]},
              {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}],
    "meshes": [{"primitives": [{
        "attributes": {"POSITION": 0, "NORMAL": 0, "JOINTS_0": 1, "WEIGHTS_0": 1},
        "indices": 2, "mode": 5, "material": 0, "targets": [{"POSITION": 0}]}]}],
    "accessors": [ARRAY | {"type": "VEC3", "sparse": SPARSE},
                  ARRAY | {"type": "VEC4", "normalized": True}, ARRAY | {"type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteOffset": 0, "byteLength": 12}], "buffers": [{}],
}, separators=",:").encode()


def seeds():
    yield b"\0usemtl a\nv 0 0 0\nv 4 0 0 # x\nv 1 1 0\nv 0 4 0\nvn 0 0 1\nf 1//1 2/1/1 3 \\\n-1"
    yield (b"\1solid a\nfacet normal 0 0 1\nouter loop\n" + b"vertex 0 0 0\n" * 3
           + b"endloop\nendfacet\nendsolid a\n")
    yield b"\1" + bytes(80) + struct.pack("<I", 1) + bytes(50)
    yield b"\2" + PLY % (b"ascii", b"tristrips") + b"0 0\n1 0\n2 1\n5 0 1 2 -1 0\n"
    yield (b"\2" + PLY % (b"binary_little_endian", b"face")
           + struct.pack("<fbfbfbB3i", 0, 0, 1, 0, 2, 1, 3, 0, 1, 2))
    yield b"\3newmtl Material #25\nKd 1 0,5 0\nd 0.5\nmap_Kd a.png\n"
    yield (b"\4" + struct.pack("<4s3I4s", b"glTF", 2, 0, len(GLTF), b"JSON") + GLTF
           + struct.pack("<I4s", 12, b"BIN") + bytes([0, 1, 2, 0, 0, 0, 1, 0, 0, 0, 1, 0]))
