"""Voxels as scanners and programs save them."""

import gzip
import io

import numpy as np
import pytest

from support.studio import assert_matches

STAGE = "camera { from = {4, -5, 3}, at = {0, 0, 0}, angle = 25 } light { at = {1, -4, 9} }"
BOX = "min = {-1, -1, -1}, max = {1, 1, 1}"
SIZE = (11, 9, 7)
FORMULA = "100 - 45 * ((x - 0.3) ^ 2 + y * y + (z + 0.4) ^ 2) ^ 0.5"


def places(size):
    return np.meshgrid(*(np.linspace(-1, 1, count) for count in size[::-1]), indexing="ij")


def voxels():
    z, y, x = places(SIZE)
    return 100 - 45 * np.sqrt((x - 0.3)**2 + y**2 + (z + 0.4)**2)


def word(fields, size=SIZE):
    return f"volume {{ {BOX}, size = {{{', '.join(map(str, size))}}}, {fields} }}"


def draw_bytes(studio, content, fields, size=SIZE):
    (studio.folder / "scan.raw").write_bytes(content)
    return studio.draw(STAGE, word(f'file = "scan.raw", {fields}', size), size=(24, 24))


def draw_formula(studio, formula):
    values = f"function(x, y, z) return {formula} end"
    return studio.draw(STAGE, word(f"level = 55.5, values = {values}"), size=(24, 24))


@pytest.mark.parametrize("kind, order, factor, offset", [
    ("uint8", "little", 2, 40), ("int8", "big", 1, -60), ("uint16", "little", 600, 0),
    ("uint16", "big", 600, 0), ("int16", "big", 20, -1500), ("uint32", "little", 4e7, 0),
    ("int32", "big", 1e7, -9e8), ("float32", "little", 1e-6, 0), ("float64", "big", 1, -1e9)])
def test_every_type_gives_the_same_picture(studio, kind, order, factor, offset):
    numbers = (np.floor(voxels()) * factor + offset).astype(np.dtype(kind).newbyteorder(order))
    picture = draw_bytes(studio, numbers.tobytes(),
                         f'type = "{kind}", endian = "{order}", level = {55.5 * factor + offset}')
    assert_matches(picture, draw_formula(studio, f"math.floor({FORMULA})"))


def test_numpys_own_file_is_a_header_and_voxels(studio):
    saved = io.BytesIO()
    np.save(saved, voxels())
    fields = 'type = "float64", skip = 128, level = 55.5'
    assert_matches(draw_bytes(studio, saved.getvalue(), fields), draw_formula(studio, FORMULA))


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf", b"\xff\xfe", b"\x1f\x8b", b"\r\n\0"])
def test_voxels_may_look_like_the_start_of_another_format(studio, start):
    assert draw_bytes(studio, start.ljust(8, b"\xc8"), "level = 100", (2, 2, 2)).max() > 0


def test_resampling_averages_noise_away(studio):
    size = (53, 40, 31)
    z, y, x = places(size)
    noisy = 55.5 + 9 * (y - x - z) + (-1)**np.indices(x.shape).sum(axis=0)
    fields = 'type = "float64", level = 55.5, resample = {11, 9, 7}'
    assert_matches(draw_bytes(studio, noisy.tobytes(), fields, size),
                   draw_formula(studio, "55.5 + y - x - z"))


BYTES = voxels().astype(np.uint8).tobytes()


@pytest.mark.parametrize("content, fields, cause", [
    (None, "level = 50", "scan.raw"),
    (b"", "level = 50", "has 0 bytes, but 693 voxels of uint8 take 693"),
    (BYTES[:-1], "level = 50", "check `size` and `type`"),
    (BYTES * 2, "level = 50", "a `type` of 16 bits"),
    (BYTES, 'level = 50, type = "float32"', "a `type` of 8 bits"),
    (b"NRRD0004\n\n" + BYTES, "level = 50", "say `skip = 10`"),
    (gzip.compress(BYTES), "level = 50", "compressed"),
    (b"\xff" * 4 * len(BYTES), 'level = 50, type = "float32"', "NaN"),
    (BYTES, "level = 900", "run from 2 to 94"),
    (BYTES, 'level = 50, type = "short"', "uint16, int16"),
    (BYTES, 'level = 50, endian = "msb"', '"little" or "big"'),
    (BYTES, "level = 50, resample = {12, 9, 7}", "resample[1]"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_file_that_does_not_fit_its_fields_is_refused(studio, rayquilt, content, fields, cause):
    if content is not None:
        (studio.folder / "scan.raw").write_bytes(content)
    path = studio.save(STAGE, word(f'file = "scan.raw", {fields}'))
    message = rayquilt("info", path, status=1).stderr
    assert "scene.lua:2:" in message and cause in message
