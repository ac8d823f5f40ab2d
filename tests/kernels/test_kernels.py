"""Each CPU's assembly, run in its emulator, gives the very bits of the portable C on the PC."""

import json
import re
import struct

import pytest

from bench.emulation import emulator_words, output_of, running
from bench.symbols import tools_of
from support.places import BUILD, ROOT

FOLDER = BUILD / "tests" / "kernels"
# The order is that of firmware/exercise.c.
KERNELS = """rq_high rq_multiply rq_dot rq_dot_stored rq_coarse_dot rq_square rq_scale rq_advance
    rq_subtract_stored rq_magnitude rq_shift_up rq_shift_down rq_product rq_unsigned_product
    rq_coarse_multiply rq_share_of rq_leading_zeros rq_up rq_down rq_may_hit rq_negate
    rq_inverse_root rq_crc_add rq_within""".split()
# Cases of each kernel. The first gets most, since the others are built of the same product.
CASES = {"microbit-ring": (60000, 10000), "uno": (8000, 600), "attiny85": (600, 200),
         "ch32v003": (30000, 1500),
         **dict.fromkeys(("stm32vldiscovery", "netduinoplus2", "hifive1"), (10000, 5000))}
UNUSED = ("attiny85", "rq_may_hit")  # its tracer never calls that, so it has no assembly


def portable_kernels():
    source = (ROOT / "core" / "math" / "portable.h").read_text()
    return set(re.findall(r"^RQ_\w+_KERNEL \w+ (\w+)\(", source, re.MULTILINE))


def ask(line, kernel, first, count):
    """The digest of the cases' results, and the last one's operands."""
    line.write(struct.pack("<BHH", KERNELS.index(kernel), first, count))
    digest, *operands = struct.unpack("<9I", line.read(36))
    return digest, " ".join(f"{operand:08x}" for operand in operands)


def first_difference(lines, kernel, count):
    first = 0
    while count > 1:
        half = count // 2
        if len({ask(line, kernel, first, half) for line in lines}) == 1:
            first, count = first + half, count - half
        else:
            count = half
    return f"{kernel} differs in case {first}: {ask(lines[0], kernel, first, 1)[1]}"


@pytest.mark.parametrize("board", CASES)
def test_assembly_gives_the_portable_bits(board, tmp_path):
    manifest = json.loads((FOLDER / f"{board}.json").read_text())
    image = tmp_path / "image"
    form = "binary" if "{bin}" in manifest["emulator"]["words"] else "ihex"
    output_of(f"{tools_of(manifest)}objcopy", "-O", form, FOLDER / f"{board}.elf", image)
    with running(FOLDER / "native.elf") as portable, \
            running(*emulator_words(manifest, image)) as assembly:
        assert portable.read(1) == assembly.read(1) == b"!"
        for kernel in KERNELS:
            count = CASES[board][kernel != KERNELS[0]]
            assert ask(assembly, kernel, 0, count) == ask(portable, kernel, 0, count), \
                first_difference((portable, assembly), kernel, count)


@pytest.mark.parametrize("board", ["microbit-ring", "uno", "attiny85"])
def test_the_assembly_is_what_gets_linked(board):
    manifest = json.loads((FOLDER / f"{board}.json").read_text())
    symbols = output_of(f"{tools_of(manifest)}nm", FOLDER / f"{board}.elf")
    assert " T rq_high\n" in symbols
    portable = portable_kernels() & set(re.findall(r" [tW] (\w+)", symbols))
    assert {(board, kernel) for kernel in portable} <= {UNUSED}


def test_a_riscv_without_a_multiplier_links_its_products():
    symbols = output_of("riscv64-unknown-elf-nm", FOLDER / "ch32v003.elf")
    assert {"rq_high", "rq_product", "rq_unsigned_product"} <= set(re.findall(r" T (\w+)", symbols))


def test_every_kernel_is_exercised():
    assert "rq_high" in portable_kernels() <= set(KERNELS)
