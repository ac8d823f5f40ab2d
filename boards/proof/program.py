"""A linked firmware, as its toolchain's binutils show it."""

import bisect
import re
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

LINE = re.compile(r"^ *([0-9a-f]+):\t([0-9a-f ]+)\t(\S+)[ \t]*([^;@\n]*)(.*)$", re.MULTILINE)
# Not the assembler's own labels, which start with a dot or a dollar or hold a control character.
SYMBOL = re.compile(r"^([0-9a-f]+) .{7} (\S+)\t[0-9a-f]+ (?:\.hidden )?(\w[\w.]*)$", re.MULTILINE)
VARIABLE = re.compile(r"^(\w+) .{6}O \.(?:data|bss)\t(\w+) (?:\.hidden )?(\S+)$", re.MULTILINE)
PLACE = re.compile(r"\b(?:0x)?([0-9a-f]+) <")


class ProofError(Exception):
    """The firmware breaks a rule, or does something that cannot be shown to keep them."""


@dataclass(frozen=True)
class Instruction:
    address: int
    next: int
    name: str
    operands: str
    place: int | None  # the address that the disassembler says it refers to

    @property
    def words(self) -> list[str]:
        return [word.strip() for word in self.operands.split(",")]

    @property
    def target(self) -> int:
        if self.place is None:
            raise ProofError("an unresolved indirect call or jump")
        return self.place


class Program:
    def __init__(self, path: Path, tools: str) -> None:
        self.path = path
        self.tools = tools

    def run(self, tool: str, *arguments: str) -> str:
        command = [self.tools + tool, str(self.path), *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    @cached_property
    def symbol_listing(self) -> str:
        return self.run("objdump", "-t")

    @cached_property
    def variables(self) -> list[tuple[int, int, str]]:
        """Address, size and name, with one name for each address."""
        rows = {int(address, 16): (int(size, 16), name)
                for address, size, name in VARIABLE.findall(self.symbol_listing)}
        return [(address, size, name) for address, (size, name) in rows.items()]

    @cached_property
    def symbol_table(self) -> list[tuple[int, str, str]]:
        """Address, section and name, in the order of addresses."""
        rows = SYMBOL.findall(self.symbol_listing)
        return sorted((int(address, 16), section, name) for address, section, name in rows)

    @cached_property
    def symbols(self) -> dict[str, int]:
        return {name: address for address, _, name in self.symbol_table}

    @cached_property
    def labels(self) -> list[tuple[int, str]]:
        return [(address, name) for address, where, name in self.symbol_table if where == ".text"]

    def label_before(self, address: int) -> tuple[int, str]:
        return self.labels[bisect.bisect(self.labels, address, key=lambda label: label[0]) - 1]

    @cached_property
    def instructions(self) -> dict[int, Instruction]:
        found = {}
        for line in LINE.finditer(self.run("objdump", "-dz")):
            address = int(line[1], 16)
            size = len(line[2].replace(" ", "")) // 2
            place = PLACE.search(line[4] + line[5])
            found[address] = Instruction(
                address, address + size, line[3], line[4].strip(),
                int(place[1], 16) if place else None)
        return found

    def section(self, name: str) -> bytes:
        rows = re.findall(r"^ [0-9a-f]+ (.{35})", self.run("objdump", "-sj", name), re.MULTILINE)
        return bytes.fromhex("".join(rows))

    def describe(self, instruction: Instruction) -> str:
        _, function = self.label_before(instruction.address)
        text = f"{instruction.name} {instruction.operands}".strip()
        return f"`{text}` at {instruction.address:#x} in {function}"
