"""Runs an example on the emulated Uno of main/uno.c."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from support.places import BUILD
from support.running import PATIENCE

FOLDER = BUILD / "tests/arduino"
LIBRARY = FOLDER / "libraries/Rayquilt"
CLOCK = 16_000_000


@dataclass
class Run:
    lines: list[str]
    cycles: int
    ram: int  # variables, and the deepest that the stack has been
    screen: np.ndarray  # of [row, column]; all dark while the display is off


def words(example, report, millivolts=0, lines=0, transfers=0):
    return [FOLDER / "uno", FOLDER / f"{example}.elf", str(millivolts), str(lines), str(transfers),
            report]


def run_example(example, **until):
    with tempfile.NamedTemporaryFile() as file, subprocess.Popen(
            words(example, file.name, **until), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            text=True) as uno:
        output = uno.stdout.read()
        assert uno.wait(PATIENCE) == 0
        report = json.loads(Path(file.name).read_text())
    pages = np.frombuffer(bytes.fromhex(report["pages"]), np.uint8).reshape(8, 1, 128)
    screen = np.unpackbits(pages, axis=1, bitorder="little").reshape(64, 128) * report["lit"]
    return Run(output.splitlines(), report["cycles"], report["ram"], screen)
