"""docs/tutorial.md, from top to bottom: each scene is saved, and each command is run."""

import re
import shlex
import signal

import numpy
from PIL import Image

from support.places import FAST_TOOL, ROOT

BLOCKS = re.findall(r"```(lua|sh)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)


def test_every_scene_and_command(rayquilt, spawn, microbit_on_tcp, tmp_path):
    said = {}

    def run(line):
        """The class's one micro:bit is emulated, and no port is the tutorial's own."""
        words = shlex.split(line.replace("--serve 8080", "--serve 0"))[1:]
        if "--watch" in words:
            watching = spawn(FAST_TOOL, *words)
            watching.wait_for("for a save")
            watching.send_signal(signal.SIGINT)
            watching.wait()
            return
        if words[0] == "flash":
            words = ["image", words[1], "--board=microbit", "-o", "class.hex"]
            assert "no " in rayquilt(*shlex.split(line)[1:], "--timeout=0.1", status=1).stderr
        elif "auto" in words:
            words[words.index("auto")] = microbit_on_tcp("class.hex")
        result = rayquilt(*words, tool=FAST_TOOL)
        said[words[0]] = said.get(words[0], "") + result.stdout + result.stderr

    for language, text in BLOCKS:
        if language == "lua":
            (tmp_path / text.split()[1]).write_text(text)
        else:
            for line in text.splitlines():
                run(line)

    assert "of 512 bytes of RAM" in said["render"]
    assert re.search(r"meets sphere.*reflected ray.*meets plane", said["explain"], re.S)
    assert "RAM of microbit-ring" in said["info"]
    assert Image.open(tmp_path / "ring.gif").n_frames == 12
    assert (tmp_path / "ball.html").stat().st_size < 1_000_000
    quilt, by_class = (numpy.array(Image.open(tmp_path / name))
                       for name in ("quilt.png", "class.png"))
    assert (quilt == by_class).all() and quilt.std() > 30
