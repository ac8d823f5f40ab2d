import re
import tempfile
from pathlib import Path

from support.places import FAST_TOOL, SCENES
from support.running import run_tool

RUNS = 5_000
MOST_WORDS = 4096  # in a larger scene, mutations would hardly touch anything but voxels

# What the bundled scenes lack, or have only at that size.
SMALL_THINGS = """
camera { from = {0, -3, 1}, at = {0, 0, 0} } light { at = {3, -4, 5} }
local function cloud(x, y, z) return 1 - x * x - y * y - z * z end
volume { min = {-1, -1, -1}, max = {0, 1, 1}, size = {3, 4, 3}, values = cloud, level = 0 }
volume { min = {0, -1, -1}, max = {1, 1, 1}, size = {3, 3, 4}, values = cloud,
         transfer = { { value = 0, density = 0 }, { value = 1, density = 2 } } }
triangle { points = {{-4, 2, -3}, {4, 2, -3}, {0, 2, 4}},
           normals = {{-1, -2, 0}, {1, -2, 0}, {0, -2, 1}} }
"""


def seeds():
    with tempfile.TemporaryDirectory() as folder:
        header, small = Path(folder) / "scene.h", Path(folder) / "small.lua"
        small.write_text(SMALL_THINGS)
        for scene in [small, *sorted(SCENES.glob("*.lua"))]:
            run_tool("compile", scene, "-o", header, tool=FAST_TOOL)
            words = re.findall(r"0x([0-9A-F]{8}),", header.read_text())
            if len(words) <= MOST_WORDS:
                yield b"".join(bytes.fromhex(word)[::-1] for word in words)
