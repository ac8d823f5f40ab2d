import struct

PLY = (b"ply\nformat %s 1.0\nelement vertex 3\nproperty float x\n"
       b"element face 1\nproperty list uchar int vertex_indices\nend_header\n")


def seeds():
    yield b"\0mtllib a.mtl\nv 0 0 0\nv 1 0 0 # x\nv 0 1 0\nvn 0 0 1\nf 1//1 2/1/1 \\\n-1"
    yield (b"\1solid a\nfacet normal 0 0 1\nouter loop\n" + b"vertex 0 0 0\n" * 3
           + b"endloop\nendfacet\nendsolid a\n")
    yield b"\1" + bytes(80) + struct.pack("<I", 1) + bytes(50)
    yield b"\2" + PLY % b"ascii" + b"0\n1\n2\n3 0 1 2\n"
    yield b"\2" + PLY % b"binary_little_endian" + struct.pack("<3fB3i", 0, 1, 2, 3, 0, 1, 2)
    yield b"\3newmtl Material #25\nKd 1 0 0\n"
