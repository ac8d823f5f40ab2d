"""Textures from every kind of PNG file."""

import struct
import zlib

import numpy as np
import pytest

from scene_files import CAMERA

ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2),
         (1, 0, 2, 1)]  # each pass's first row and column, and its steps
COLOR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}  # by the number of channels
SCENE = CAMERA + """sphere { center = {0, 0, 0}, radius = 1,
  material = material { color = texture { file = 't.png' } } }"""


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(levels, bits=8, interlaced=False, color_type=None, chunks=b""):
    height, width, channels = levels.shape
    samples = (levels * (2**bits - 1) // 255).astype(f">u{bits // 8}")
    passes = [samples[y::down, x::across] for y, x, down, across in ADAM7]
    rows = [row for part in (passes if interlaced else [samples]) for row in part]
    header = struct.pack(">2I5B", width, height, bits, color_type or COLOR_TYPES[channels], 0, 0,
                         interlaced)
    data = zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunks + chunk(b"IDAT", data)
            + chunk(b"IEND", b""))


def texels(folder, content):
    folder.write(content, "t.png")
    return folder.read(SCENE)["shapes"][0]["material"]["texels"]


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("bits", [8, 16])
@pytest.mark.parametrize("channels", COLOR_TYPES)
def test_each_layout_gives_its_levels_and_white_where_it_is_clear(folder, channels, bits,
                                                                  interlaced):
    levels = np.random.default_rng(1).integers(0, 256, (9, 11, channels))
    expected = np.broadcast_to(levels[..., :3 if channels > 2 else 1], (9, 11, 3)).copy()
    if channels % 2 == 0:
        levels[..., -1] = 255
        levels[::3, 1::2, -1], expected[::3, 1::2] = 0, 255
    assert texels(folder, png(levels, bits, interlaced)) == expected.ravel().tolist()


def test_a_palette_with_a_clear_entry(folder):
    chunks = chunk(b"PLTE", bytes([1, 2, 3, 40, 50, 60])) + chunk(b"tRNS", b"\0")
    content = png(np.array([[[1], [0]]]), color_type=3, chunks=chunks)
    assert texels(folder, content) == [40, 50, 60, 255, 255, 255]


def test_a_file_in_linear_light_is_converted(folder):
    content = png(np.array([[[55]]]), chunks=chunk(b"gAMA", struct.pack(">I", 100_000)))
    assert texels(folder, content) == [127] * 3


@pytest.mark.parametrize("content, cause", [
    (png(np.zeros((4, 4, 3), int))[:45], "cut short"),
    (png(np.zeros((1, 4097, 1), int)), "4097x1"),
    (b"", "must be a PNG or JPEG file"),
], ids=["short", "wide", "empty"])
def test_a_bad_file_gets_its_cause(folder, content, cause):
    folder.write(content, "t.png")
    assert cause in folder.refusal(SCENE)
