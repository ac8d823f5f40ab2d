"""Frames a second of the example Orbit, from emulated cycles. `make bench-arduino` runs it."""

import json
import struct
import tempfile
from pathlib import Path

from bench.emulation import emulator_words, manifest_of, running

from .uno import FOLDER, run_example

MILLIVOLTS = 1000
UNO_SECONDS = 8
PICO_FRAMES = 6
PICO_SCALE = 32  # of firmware/orbit.c, for 160x128


def on_uno():
    """The run of one frame, and its seconds by the sketch's own clock, with Wire's time."""
    run = run_example("Orbit", millivolts=MILLIVOLTS, lines=1)
    return run, 1 / float(run.lines[0].removesuffix(" frames a second"))


def uf2_of(binary, manifest):
    starts = range(0, len(binary), 256)
    return b"".join(
        struct.pack("<8I476sI", 0x0A324655, 0x9E5D5157, 0x2000, manifest["flash_address"] + start,
                    256, start // 256, len(starts), manifest["uf2_family"],
                    binary[start:start + 256], 0x0AB16F30) for start in starts)


def on_pico2(scale):
    """The mean of the frame's greens, and the seconds that it takes, less those of no frame."""
    manifest = manifest_of("pico2")
    with tempfile.TemporaryDirectory() as folder:
        image, report = Path(folder, "orbit.uf2"), Path(folder, "report.json")
        image.write_bytes(uf2_of((FOLDER / "pico2.bin").read_bytes(), manifest))

        def draw(scale):
            with running(*emulator_words(manifest, image), "--report", report) as line:
                line.read(1)
                line.write(bytes([scale]))
                green = int.from_bytes(line.read(4), "little")
                line.hang_up()
            return green, json.loads(report.read_text())["cycles"]

        (_, idle), (green, cycles) = draw(0), draw(scale)
    return green / (20 * scale**2), (cycles - idle) / manifest["clock"]


if __name__ == "__main__":
    uno, pico = on_uno()[1], on_pico2(PICO_SCALE)[1]
    print("| Orbit, emulated | size | seconds a frame | frames a second | target |",
          "| --- | --- | --- | --- | --- |",
          f"| Uno | 128x64 | {uno:.2f} | {1 / uno:.3f} | {UNO_SECONDS} s |",
          f"| Pico 2, both cores | 160x128 | {pico:.3f} | {1 / pico:.1f} "
          f"| {PICO_FRAMES} a second |", sep="\n")
