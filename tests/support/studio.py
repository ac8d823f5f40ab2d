"""Draws scenes with the core and with the reference tracer, as arrays of [row, column, channel]."""

import math
import subprocess

import numpy as np
import pytest
from PIL import Image

from support.places import BUILD
from support.running import PATIENCE

CONTRAST = round(0.1 * 65536)  # that of a plain --antialias
FLOOR = "point = {0, 0, 0}, normal = {0, 0, 1}"
FLAT = "picture { ambient = 1 }"  # without lights, every surface shows its own colour


def run(*words):
    result = subprocess.run(list(map(str, words)), capture_output=True, timeout=PATIENCE)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout


def draw_file(path, width, height, samples=1, contrast=0, frame=1):
    rgb = run(BUILD / "tests/effects/draw", path, frame, width, height, samples, contrast)
    return np.frombuffer(rgb, np.uint8).reshape(height, width, 3).astype(float)


class Studio:
    def __init__(self, folder):
        self.folder = folder

    def save(self, *lines):
        path = self.folder / "scene.lua"
        path.write_text("\n".join(lines))
        return path

    def save_image(self, rgb):
        Image.fromarray(np.array(rgb, np.uint8)).save(self.folder / "image.png")

    def draw(self, *lines, size, **job):
        return draw_file(self.save(*lines), *size, **job)

    def reference(self, path, width, height, samples):
        output = self.folder / "reference.ppm"
        run(BUILD / "tests/reference/reference", path, "-o", output, f"--size={width}x{height}",
            f"--samples={samples}")
        return np.array(Image.open(output), float)


@pytest.fixture
def studio(tmp_path):
    return Studio(tmp_path)


def lua(vector):
    return "{" + ", ".join(str(float(part)) for part in vector) + "}"


def lens(rows, pitch, distance):
    """The `angle` at which pixels lie `pitch` apart at a distance."""
    return f"angle = {2 * math.degrees(math.atan(max(rows - 1, 1) * pitch / 2 / distance))}"


def overhead(rows, pitch, distance=10, fields=""):
    """A camera that looks down on the origin, with X to the right and Y up."""
    return (f"camera {{ from = {{0, 0, {distance}}}, at = {{0, 0, 0}}, up = {{0, 1, 0}}, "
            f"{lens(rows, pitch, distance)}, {fields} }}")


def centres(count, pitch):
    return (np.arange(count) - (count - 1) / 2) * pitch


def disc_share(x):
    """How much of the unit disc lies left of x."""
    x = np.clip(x, -1, 1)
    return 0.5 + (x * np.sqrt(1 - x * x) + np.arcsin(x)) / math.pi


def psnr(picture, other):
    return 10 * math.log10(255**2 / max(np.mean((picture - other)**2), 1e-9))


def assert_near(found, expected, levels):
    np.testing.assert_allclose(found, np.broadcast_to(expected, np.shape(found)), 0, levels)


def assert_matches(picture, other):
    decibels = psnr(picture, other)
    close = np.mean(np.abs(picture - other).max(axis=2) <= 2)
    print(f"{decibels:.1f} dB, and {close:.2%} of the pixels within 2 levels")
    assert decibels >= 40
    assert close >= 0.98
