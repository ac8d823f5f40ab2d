"""What every byte of a firmware's RAM is for, from its symbols and the proof of its stack."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .program import Program, ProofError
from .stack import Usage

CLONE = re.compile(r"\.[\w.]+")  # what the compiler adds to the name of a function's copy


class Region(NamedTuple):
    address: int
    bytes: int
    purpose: str
    what: str


def tile(regions: Iterable[Region], start: int, end: int, gap: tuple[str, str]) -> Iterator[Region]:
    """In order, and with the purpose and description of `gap` wherever none of them lies."""
    for region in [*sorted(each for each in regions if each.bytes), Region(end, 0, "", "")]:
        if region.address < start:
            raise ProofError(f"its RAM has two uses at {region.address:#x}: {region.what}")
        if region.address > start:
            yield Region(start, region.address - start, *gap)
        if region.bytes:
            yield region
        start = region.address + region.bytes


def worker_layout(program: Program) -> list[Region]:
    """As boards/cpu/layout.c lists it, with the whole first."""
    return [Region(offset, size, *(text.rstrip(b"\0").decode() for text in texts))
            for *texts, offset, size in struct.iter_unpack("<12s48sHH", program.section(".layout"))]


def worker_regions(parts: list[Region], address: int) -> Iterator[Region]:
    sharing = defaultdict(list)
    for part in parts:
        if part.bytes:
            sharing[part.address].append(part)
    for offset, turns in sharing.items():
        yield Region(address + offset, max(part.bytes for part in turns), turns[0].purpose,
                     ", or ".join(part.what for part in turns))


def variables(program: Program) -> Iterator[Region]:
    whole, *parts = worker_layout(program)
    for address, size, name in program.variables:
        if "worker" in name and size == whole.bytes:
            yield from worker_regions(parts, address)
        else:
            yield Region(address, size, "drivers", CLONE.sub("", name))


def frames(stack: Usage, top: int, purpose: str) -> Iterator[Region]:
    for function, size in stack.chain:
        top -= size
        yield Region(top, size, purpose, CLONE.sub("", function))


def map_ram(program: Program, stack: Usage, second_stack: Usage | None) -> list[Region]:
    """At the addresses that the CPU knows. The stack is shown at its deepest."""
    at = program.symbols
    start, free = at["variables_start"], ("free", "never used")
    space = at.get("RAM_SPACE", 0)
    regions = [
        *tile(variables(program), start, start + at["variables_size"], ("padding", "alignment")),
        *tile(frames(stack, at["stack_top"], "stack"), at["stack_bottom"], at["stack_top"], free),
        Region(space + at["RAM_ADDRESS"] + at["RAM_BUDGET"], at["RAM_SIZE"] - at["RAM_BUDGET"],
               "pool", "room for an uploaded scene"),
    ]
    if second_stack:
        top = at["second_stack_top"]
        regions += tile(frames(second_stack, top, "second core"), top - at["RAM_BUDGET"], top, free)
    return sorted(each._replace(address=each.address - space) for each in regions if each.bytes)
