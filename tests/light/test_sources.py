"""Lamps, lights that fade, spots, panoramas and the tone curve."""

import io
import math

import numpy as np
import pytest
from PIL import Image

from lab import FRONT, METHODS, PATHS, ball, floor, render
from support.studio import assert_near, centres, lua, overhead

METHOD = pytest.mark.parametrize("method", METHODS, ids=["paths", "classic"])
GREY = floor("matte { color = 0.5 }")


def across(count, pitch):
    return centres(count, pitch)[None, :, None]


@METHOD
def test_the_inverse_square(studio, method):
    scene = studio.save(method, overhead(1, 0.02), GREY,
                        "light { at = {0, 0, 2}, falloff = 3, color = 0.8 }")
    distance = np.hypot(across(401, 0.02), 2)
    assert_near(render(scene, (401, 1), 16), 255 * 0.4 * (3 / distance)**2 * 2 / distance, 1)


@METHOD
def test_a_spot_is_whole_within_and_fades_to_its_edge(studio, method):
    scene = studio.save(method, overhead(1, 0.02), floor("matte {}"),
                        "light { at = {0, 0, 2}, toward = {0.5, 0, 0}, angle = 50, color = 1 }")
    x = across(201, 0.02)
    share = (render(scene, (201, 1), 16) / (255 * 2 / np.hypot(x, 2)))[..., :1]
    off = np.abs(np.degrees(np.arctan2(x, 2) - math.atan2(0.5, 2)))
    assert_near(share[off < 19.7], 1, 0.01)
    assert not share[off > 25.3].any()
    assert_near(share[np.abs(off - 22.6) < 0.4], 0.5, 0.15)


@pytest.mark.parametrize("radius", [0.002, 0.1, 1.5])
def test_a_sphere_lamp_over_a_floor(studio, radius):
    """The camera is below the lamp."""
    scene = studio.save(PATHS, overhead(1, 0.02, 0.4), GREY,
                        ball(f"lamp {{ color = {6 / radius**2} }}", "{0, 0, 2}", radius))
    distance = np.hypot(across(101, 0.02), 2)
    assert_near(render(scene, (101, 1), 256), 255 * 0.5 * 6 * 2 / distance**3, 1.5)


@pytest.mark.parametrize("shape", ["sphere { radius = 0.5, center",
                                   "disc { radius = 0.5, normal = {1, 0, 0}, center"])
def test_a_lamp_reaches_far_out_on_a_plane(studio, shape):
    """To 30 times the size of the world."""
    scene = studio.save(PATHS, GREY, shape + " = {0, 0, 1}, material = lamp { color = 1e6 } }",
                        "camera { from = {1, 0, 2}, at = {60, 0, 0}, angle = 0.001 }")
    assert_near(render(scene, (1, 1), 256), 255 * 0.5 * 1e6 * 0.25 / math.hypot(60, 1)**3, 1.5)


def corner_share(width, depth, height):
    """How much of a level rectangle a point below its corner sees, by the cosine."""
    a, b = math.hypot(width, height), math.hypot(depth, height)
    return (width / a * math.atan(depth / a) + depth / b * math.atan(width / b)) / (2 * math.pi)


@pytest.mark.parametrize("shape, share", [
    ("disc { center = {0, 0, 2}, normal = {0, 0, 1}, radius = 1.5", 1.5**2 / (1.5**2 + 4)),
    ("polygon { points = {{-1, -2, 2}, {1, -2, 2}, {1, 2, 2}, {-1, 2, 2}}",
     4 * corner_share(1, 2, 2)),
    ("polygon { points = {{0, 0, 2}, {1, 0, 2}, {1, 2, 2}, {-1, 2, 2}, {-1, -2, 2}, {0, -2, 2}}",
     3 * corner_share(1, 2, 2)),
    ("box { min = {-1, -2, 2}, max = {1, 2, 3}", 4 * corner_share(1, 2, 2))])
def test_other_lamps_over_a_floor(studio, shape, share):
    scene = studio.save(PATHS, overhead(1, 1e-5, 1), GREY,
                        f"{shape}, material = lamp {{ color = 4 }} }}")
    assert_near(render(scene, (8, 1), 4096).mean(), 255 * 0.5 * 4 * share, 0.7)


def test_many_lamps_add_up(studio):
    """More than paths aim at, of unlike strengths."""
    scene = studio.save(PATHS, overhead(1, 1e-5, 1), GREY, """for i = 1, 300 do
        sphere { center = vec(4, 0, 3):rotate {0, 0, 1.2 * i}, radius = 0.04,
                 material = lamp { color = i % 3 * 100 + 10 } } end""")
    assert_near(render(scene, (16, 1), 4096).mean(), 255 * 0.5 * 300 * 110 * 0.04**2 * 3 / 125, 1.5)


def test_a_blinding_lamp_leaves_the_sky_its_precision(studio):
    picture = studio.draw(PATHS, FRONT, "picture { gamma = 2.2 } background { color = 0.01 }",
                          ball("lamp { color = 1e6 }", radius=0.5), size=(5, 5))
    assert_near(picture[0, 0], 255 * 0.01**(1 / 2.2), 1)
    assert_near(picture[2, 2], 255, 0)


@METHOD
@pytest.mark.parametrize("light", [0, 0.01, 0.18, 1, 4, 16])
def test_the_filmic_curve(studio, method, light):
    picture = studio.draw(method, FRONT, 'picture { tone = "filmic", exposure = 2 }',
                          f"background {{ color = {light / 2} }}", size=(1, 1))
    t = light / (light + 0.5)
    assert_near(picture, 255 * (t + 9 * t**2 - 6 * t**3) / 4, 0.6)


# Four quarters of the sky, from the left, above a dark ground.
QUARTERS = np.array([[200, 20, 20], [20, 200, 20], [20, 20, 200], [128, 128, 5]])
SKY = np.repeat(np.repeat([QUARTERS, [[9, 9, 9]] * 4], 16, axis=0), 16, axis=1).astype(np.uint8)
VIEWS = [[-1, 1, 1], [1, 1, 1], [1, -1, 1], [-1, -1, 1]]


def radiance_file(rgb, exponent, runs):
    def pack(row):
        pixels = np.column_stack([row, [exponent] * len(row)]).astype(np.uint8)
        if not runs:
            return pixels.tobytes()
        return bytes([2, 2, 0, len(row)]) + b"".join(
            bytes([128 + 16, part[0], len(part) - 16, *part[16:]]) for part in pixels.T)

    return (b"#?RADIANCE\n# made by a test\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n"
            + b"".join(map(pack, rgb)))


def encoded(kind, **options):
    stream = io.BytesIO()
    Image.fromarray(SKY).save(stream, kind, **options)
    return stream.getvalue()


def look(studio, view, *lines):
    return studio.draw(f"camera {{ from = {{0, 0, 0}}, at = {lua(view)}, angle = 1 }}", *lines,
                       size=(1, 1))


@pytest.mark.parametrize("contents, settings, levels", [
    (encoded("PNG"), "gamma = 2.2", 1),
    (encoded("JPEG", quality=100, subsampling=0, progressive=True), "gamma = 2.2", 3),
    (radiance_file(SKY, 148, runs=True), "exposure = 1 / 4096 / 255", 1),
    (radiance_file(SKY, 128, runs=False), 'method = "paths"', 1)],
    ids=["png", "jpeg", "hdr in runs", "plain hdr"])
def test_a_panorama_shows_its_own_pixels(studio, contents, settings, levels):
    (studio.folder / "sky").write_bytes(contents)
    lines = [f"picture {{ {settings} }}", 'background { file = "sky" }']
    assert_near([look(studio, view, *lines)[0, 0] for view in VIEWS], QUARTERS, levels)
    assert_near(look(studio, [1, 1, -1], *lines), 9, levels)


def test_a_panorama_lights_the_scene_times_its_color(studio):
    (studio.folder / "sky").write_bytes(radiance_file(SKY, 132, runs=True))
    scene = studio.save(PATHS, 'background { file = "sky", color = 0.25 }', GREY,
                        "camera { from = {0, -1, 1}, at = {0, 0, 0}, angle = 1 }")
    assert_near(render(scene, (1, 1), 4096), np.minimum(255 * QUARTERS.mean(0) / 16 / 8, 255), 1)


@pytest.mark.parametrize("contents, message", [
    (b"GIF89a", "PNG, JPEG or Radiance HDR"), (encoded("JPEG")[:-30], "JPEG file cannot be read"),
    (radiance_file(SKY, 128, runs=True)[:-1], "cut short in row 32"),
    (b"#?RGBE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n1234", "not RGB"),
    (b"#?RGBE\n\n+Y 1 +X 1\n1234", "top row first"), (b"#?RGBE\n\n-Y 9 +X 9000\n", "at most 4096")],
    ids=range(6))
def test_a_bad_panorama(studio, rayquilt, contents, message):
    (studio.folder / "sky").write_bytes(contents)
    assert message in rayquilt("info", studio.save(FRONT, 'background { file = "sky" }'),
                               status=1).stderr
