"""Scenes with known answers, and a quick way to draw them with many samples."""

import numpy as np
from PIL import Image

from support.places import FAST_TOOL
from support.running import run_tool
from support.studio import FLOOR

PATHS = 'picture { method = "paths" }'
METHODS = [PATHS, "picture { depth = 12, ambient = 0 }"]
FRONT = "camera { from = {0, -4, 0}, at = {0, 0, 0}, angle = 30 }"  # the unit ball fills it


def floor(material):
    return f"plane {{ {FLOOR}, material = {material} }}"


def ball(material, center="{0, 0, 0}", radius=1):
    return f"sphere {{ center = {center}, radius = {radius}, material = {material} }}"


def render(path, size, samples, *options, board="native"):
    """With the optimised core, where the sanitized one would take too long."""
    output = path.parent / "render.ppm"
    run_tool("render", path, "-o", output, f"--size={size[0]}x{size[1]}", f"--samples={samples}",
             f"--emulate={board}", "--audit=0", *options, tool=FAST_TOOL)
    return np.array(Image.open(output), float)


def fresnel(cosine, ior):
    """In the form with angles, which the core does not use."""
    before = np.arccos(cosine)
    behind = np.arcsin(np.sin(before) / ior)
    return ((np.sin(before - behind) / np.sin(before + behind))**2
            + (np.tan(before - behind) / np.tan(before + behind))**2) / 2


def rms(difference):
    return np.sqrt(np.mean(difference**2))
