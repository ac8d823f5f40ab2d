import re
import tempfile
from pathlib import Path

from support.places import FAST_TOOL, SCENES
from support.running import run_tool

RUNS = 5_000


def seeds():
    """The bundled scenes, which between them have every kind of record."""
    with tempfile.TemporaryDirectory() as folder:
        header = Path(folder) / "scene.h"
        for scene in sorted(SCENES.glob("*.lua")):
            run_tool("compile", scene, "-o", header, tool=FAST_TOOL)
            words = re.findall(r"0x([0-9A-F]{8}),", header.read_text())
            yield b"".join(bytes.fromhex(word)[::-1] for word in words)
