"""The files that users flash give `native`'s pixels in Renode too. `make test-renode` runs this."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from support.places import FAST_TOOL
from support.running import run_tool, wait_until

RENODE = shlex.split(os.environ["RENODE"])


def render(folder, scene, worker):
    run_tool("render", scene, "--size=20x13", "-o", "out.ppm", worker, tool=FAST_TOOL, cwd=folder)
    return (folder / "out.ppm").read_bytes()


def ask(renode, command):
    renode.stdin.write(f"{command}\n".encode())
    renode.stdin.flush()


@pytest.mark.parametrize("board, image, load", [
    ("microbit-v2", "image.hex", "LoadHEX @{}"),
    ("bluepill", "image.bin", "LoadBinary @{} 0x08000000")])
def test_a_flashed_and_an_uploaded_scene(board, image, load, spawn, tmp_path):
    run_tool("image", "sphereflake", "--board", board, "-o", image, tool=FAST_TOOL, cwd=tmp_path)
    shutil.copy(Path(__file__).with_name(f"{board}.repl"), tmp_path / "board.repl")
    port = tmp_path / "port"
    (tmp_path / "run.resc").write_text(f"""
        mach create
        machine LoadPlatformDescription @{tmp_path}/board.repl
        logLevel 3
        emulation CreateUartPtyTerminal "port" "{port}"
        connector Connect sysbus.line port
        sysbus {load.format(tmp_path / image)}
        cpu VectorTableOffset 0
        start
        """)
    renode = spawn(*RENODE, "--disable-gui", "--console", "--plain", "run.resc",
                   stdin=subprocess.PIPE, env={"HOME": str(tmp_path)})
    renode.wait_for("Starting emulation")
    for scene in ("sphereflake", "cornell-box"):
        assert render(tmp_path, scene, f"--port={port}") == render(tmp_path, scene,
                                                                   "--emulate=native")
    wait_until(lambda: ask(renode, "sysbus.led State") or "True" in renode.output, "the LED")
    ask(renode, "quit")
    renode.finish()
