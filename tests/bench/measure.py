"""What it costs a board's firmware to render a scene."""

import json
import re
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import wire
from .emulation import (FIRMWARE, PROGRAMS, Line, Manifest, count_work, is_avr, manifest_of,
                        output_of)
from .symbols import Origin, find_origins

SMALL_WIDTH = 66
MOST_PIXELS = 96 * 64  # a larger picture is measured at the small width


@dataclass
class Measurement:
    job: wire.Job
    build: dict[str, Any]  # from the board's manifest
    scene: dict[str, Any]  # from programs/prepare.c
    work: Counter[int]  # by address
    origins: dict[int, Origin]
    wire_bytes: int
    pixels: bytes

    def per_pixel(self, amount: int) -> float:
        return amount / (self.job.width * self.job.height)


def usual_size(width: int, height: int) -> tuple[int, int]:
    if width * height <= MOST_PIXELS:
        return width, height
    rows = max(1, round(SMALL_WIDTH * height / width / wire.TILE_SIDE))
    return SMALL_WIDTH, rows * wire.TILE_SIDE


def waiting_functions(manifest: Manifest) -> set[str]:
    """Those whose counts depend on the PC's timing. It decides how often QEMU wakes a board to look
    for a byte and, since QEMU 9, how long some UARTs are full."""
    if is_avr(manifest):
        return set()
    emulator = manifest["emulator"]["words"][0]
    release = emulator.startswith("qemu") and re.search(r"\d+", output_of(emulator, "--version"))
    return {"board_receive", "uart_receive",
            *(["board_send", "send_outbox"] if release and int(release[0]) >= 9 else [])}


def prepare(board: str, path: Path, image: Path, samples: int = 1,
            contrast: int = 0) -> dict[str, Any]:
    """Writes the image, and describes the scene."""
    scene: dict[str, Any] = json.loads(
        output_of(PROGRAMS / "prepare", board, path, samples, contrast, image))
    return scene


def measure(board: str, path: Path, size: tuple[int, int] | None = None, samples: int = 1,
            contrast: int = 0) -> Measurement:
    manifest = manifest_of(board)
    with tempfile.NamedTemporaryFile(suffix=".hex") as file:
        image = Path(file.name)
        scene = prepare(board, path, image, samples, contrast)
        job = wire.Job(*(size or usual_size(scene["width"], scene["height"])), samples, contrast)
        renders = []

        def render(line: Line) -> None:
            wire.await_greeting(line)
            line.bytes_carried = 0
            pixels = wire.render(line, job, scene["identity"])
            renders.append((line.bytes_carried, pixels))

        start_up = count_work(manifest, image, wire.await_greeting)
        work = count_work(manifest, image, render) - start_up
    build = next(build for build in manifest["builds"] if build["set"] == scene["set"])
    origins = find_origins(manifest, FIRMWARE / build["elf"], work)
    waiting = waiting_functions(manifest)
    work = Counter({at: count for at, count in work.items()
                    if waiting.isdisjoint(function for function, _ in origins[at].frames)})
    return Measurement(job, build, scene, work, origins, *renders[0])
