"""Where in the source a firmware's addresses come from."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .emulation import ROOT, Manifest, output_of

TOOLS = {"cortex": "arm-none-eabi-", "rv": "riscv64-unknown-elf-", "avr": "avr-"}
# Debian 12's, with which the project's figures are measured.
REFERENCE_VERSIONS = {"arm-none-eabi-": "12.2", "riscv64-unknown-elf-": "12.2", "avr-": "5.4"}


@dataclass(frozen=True)
class Origin:
    function: str  # as linked
    frames: list[tuple[str, str]]  # the function and line of each inlined call, innermost first


def tools_of(manifest: Manifest) -> str:
    return next(tools for cpu, tools in TOOLS.items() if manifest["cpu"].startswith(cpu))


def has_reference_compiler(manifest: Manifest) -> bool:
    tools = tools_of(manifest)
    return output_of(f"{tools}gcc", "-dumpversion").startswith(REFERENCE_VERSIONS[tools])


def linked_functions(tools: str, elf: Path) -> list[tuple[int, str]]:
    rows = re.findall(r"^(\w+) [tTW] (\w+)", output_of(f"{tools}nm", elf), flags=re.MULTILINE)
    return sorted((int(address, 16), name) for address, name in rows)


def find_origins(manifest: Manifest, elf: Path, addresses: Iterable[int]) -> dict[int, Origin]:
    tools = tools_of(manifest)
    functions = linked_functions(tools, elf)
    listing = output_of(f"{tools}addr2line", "--addresses", "--functions", "--inlines", "-e", elf,
                        given="".join(f"{address:#x}\n" for address in addresses))
    origins = {}
    for entry in re.split(r"^0x", listing, flags=re.MULTILINE)[1:]:
        digits, *rows = entry.splitlines()
        address = int(digits, 16)
        lines = [row.split()[0].removeprefix(f"{ROOT}/").removeprefix("./") for row in rows[1::2]]
        _, function = functions[bisect_right(functions, address, key=lambda each: each[0]) - 1]
        origins[address] = Origin(function, list(zip(rows[::2], lines)))
    return origins
