import struct

from support.places import BUILD


def request(kind, count=0, fields=b"", body=b""):
    plain = struct.pack("<4xcBBx12s", kind, 1, count, fields) + body
    return bytes([len(plain), 1]) + plain


def seeds():
    image = BUILD / "tests" / "quilt" / "sample.bin"
    scene = image.read_bytes()
    parts = [(at, scene[at:at + 192]) for at in range(0, len(scene), 192)]
    upload = b"".join(request(b"P", len(part), struct.pack("<I", at), part) for at, part in parts)
    run = request(b"R", 3, struct.pack("<6H", 0, 0, 6, 3, 9, 9), struct.pack("<5H", 8, 8, 2, 0, 0))
    yield upload + request(b"A", 0, struct.pack("<I", len(scene))) + run + upload[:214] + run
    yield request(b"H") + b"\xff\0" + bytes(255) + b"\4\0\x7d\x7e\x7d\x7d"
