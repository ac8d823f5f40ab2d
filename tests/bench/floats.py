"""What the reference tracer costs on a board's CPU, in single-precision floats."""

import tempfile
from pathlib import Path

from .cases import Case
from .emulation import (PROGRAMS, BenchError, Line, Manifest, count_work, is_avr, manifest_of,
                        output_of)
from .symbols import tools_of

SOURCES = ["tests/bench/firmware/floats.c",
           *(f"tests/reference/{name}.c" for name in ("shapes", "surface", "walk", "trace"))]
FLAGS = "-DREFERENCE_FLOATS -DREFERENCE_EFFECTS=0 -fbuiltin -fno-math-errno"

# It recurses, so it gets more RAM than the core: on AVR, a larger chip with the same CPU.
RAM = 8192
AVR_CHIP = "atmega1284p"
SETTINGS = {
    "arm-none-eabi-": ["LIBRARY=picolibc", f"RAM_SIZE={RAM}", f"RAM_BUDGET={RAM}"],
    "riscv64-unknown-elf-": [f"RAM_SIZE={RAM}", f"RAM_BUDGET={RAM}",
                             "FLAGS_rv32imac=-march=rv32imac -mabi=ilp32"],
    "avr-": [f"MCU={AVR_CHIP}", "WAKE_VECTOR=USART0_RX_vect_num", f"RAM_SIZE={RAM}",
             f"RAM_BUDGET={RAM}"],
}
WITH_FPU = {"cortex-m4": ["FLAGS_cortex_m=-mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"]}
LEAST_AGREEMENT = 0.97  # the share of the picture's bytes within 2 of the core's


def roomy_manifest(board: str) -> Manifest:
    manifest = manifest_of(board.removesuffix("-ring"))
    if is_avr(manifest):
        manifest["emulator"]["words"] += ["--mcu", AVR_CHIP, "--ram", str(RAM)]
    return manifest


def build_image(case: Case, manifest: Manifest, folder: Path) -> Path:
    world, image = folder / "world.c", folder / "image.hex"
    board, tools = manifest["name"], tools_of(manifest)
    world.write_text(output_of(PROGRAMS / "print_world", case.path, *case.size))
    output_of("env", "MAKEFLAGS=", "make", "-f", "boards/firmware.mk", "link", f"BOARD={board}",
              f"OUT={folder}", f"PROGRAM={' '.join(SOURCES)} {world}", "CORE_SOURCES=", "KERNEL=",
              "SETS=minimal", "WARNINGS=", "OPTIMISE=-O2", f"EXTRA_FLAGS={FLAGS}",
              *SETTINGS[tools], *WITH_FPU.get(manifest["cpu"], []))
    output_of(f"{tools}objcopy", "-Oihex", folder / f"{board}.elf", image)
    return image


def float_cost(case: Case, expected: bytes) -> int:
    """Instructions or cycles a pixel. It must draw the picture that the core drew."""
    def draw(line: Line) -> None:
        line.read(1)
        line.write(b"?")
        close = sum(abs(a - b) <= 2 for a, b in zip(line.read(len(expected)), expected))
        if close < LEAST_AGREEMENT * len(expected):
            raise BenchError(f"floats draw another picture: {close} of {len(expected)} bytes agree")

    manifest = roomy_manifest(case.board)
    with tempfile.TemporaryDirectory() as folder:
        image = build_image(case, manifest, Path(folder))
        start_up = count_work(manifest, image, lambda line: line.read(1))
        work = count_work(manifest, image, draw) - start_up
    return round(work.total() / (case.size[0] * case.size[1]))
