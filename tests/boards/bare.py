"""Builds small programs for the boards in place of the worker, and talks to them."""

import json
import os
import socket
import subprocess
from pathlib import Path

from support.places import BUILD, ROOT
from support.running import PATIENCE

PROGRAMS = Path(__file__).parent / "firmware"


def manifest_of(board, folder=BUILD / "firmware"):
    return json.loads((folder / f"{board}.json").read_text())


def make_firmware(board, out, *sources, goal="proved", **settings):
    """Runs the real build, with one feature set and without the core."""
    settings = {"BOARD": board, "OUT": out, "PROGRAM": " ".join(map(str, sources)),
                "CORE_SOURCES": "", "KERNEL": "", "SETS": "classic", "EMULATOR_PROGRAM": "",
                **settings}
    return subprocess.run(
        ["make", "-f", "boards/firmware.mk", goal,
         *(f"{key}={text}" for key, text in settings.items())],
        cwd=ROOT, env=os.environ | {"MAKEFLAGS": ""}, capture_output=True, text=True)


def build(board, out, *sources, **settings):
    """Gives the manifest of a firmware that must pass its proof."""
    result = make_firmware(board, out, *sources, **settings)
    assert result.returncode == 0, result.stderr
    return manifest_of(board, out)


def emulator_words(manifest, image):
    return [word.format(hex=image, bin=image, folder=BUILD / "firmware")
            for word in manifest["emulator"]["words"]]


class Running:
    """An image in its emulator, with the other end of the serial line."""

    def __init__(self, spawn, words):
        self.line, far = socket.socketpair()
        self.line.settimeout(PATIENCE)
        with far:
            self.process = spawn(*words, stdin=far, stdout=far)

    def read(self, count):
        received = b""
        while len(received) < count:
            more = self.line.recv(count - len(received))
            assert more, f"the line closed after {received}\n{self.process.output}"
            received += more
        return received

    def ask(self, question, count):
        self.line.sendall(question)
        return self.read(count)

    def hang_up(self):
        self.line.close()
        self.process.finish()


def start(spawn, manifest, out, *options):
    image = code = out / manifest["builds"][0]["code"]
    if "{bin}" not in manifest["emulator"]["words"]:
        image = out / "image.hex"
        subprocess.run(["objcopy", "-Ibinary", "-Oihex",
                        f"--change-section-address=*+{manifest['flash_address']}", code, image],
                       check=True)
    return Running(spawn, [*emulator_words(manifest, image), *options])
