"""Proves a board's builds, and describes them to the host: manifest.py BOARD.json ELF...

The board's settings come in the environment, from boards/firmware.mk. Beside each ELF goes a .bin
with its flash contents.
"""

import json
import os
import shlex
import struct
import sys
from pathlib import Path

from . import rules
from .program import Program, ProofError
from .ram_map import map_ram
from .stack import Usage


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str) -> int:
    return int(text(name) or "0", 0)


def describe_stack(stack: Usage) -> dict[str, object]:
    return {"stack_bytes": stack.bytes, "deepest_chain": stack.chain}


def prove(program: Program, set_name: str) -> dict[str, object]:
    symbols = program.symbols
    flash = symbols["firmware_end"] - number("FLASH_ADDRESS")
    variables = symbols["variables_size"]
    rules.check_symbols(program)
    if not text("MAY_DIVIDE"):
        rules.check_division(program)
    rules.check_flash(flash, number(f"FLASH_BUDGET_{set_name}") or number("FLASH_SIZE"))
    stack = rules.prove_stack(program, text("FAMILY"))
    rules.check_ram(variables, stack, number("RAM_BUDGET"))
    rules.check_layout(program)
    second_stack = rules.prove_second_core(program, text("FAMILY"), number("RAM_BUDGET"))
    code = program.path.with_suffix(".bin")
    program.run("objcopy", "-O", "binary", str(code))
    return {
        "code": code.name,
        "flash_bytes": flash,
        "static_bytes": variables,
        **describe_stack(stack),
        **({"second_core": describe_stack(second_stack)} if second_stack else {}),
        "ram": map_ram(program, stack, second_stack),
        "baud_address": symbols["baud_setting"],
        "osccal_address": symbols.get("osccal_setting", 0),
        "scene_address": symbols["scene_start"],
        "scene_room": symbols["scene_end"] - symbols["scene_start"],
    }


def capacity_of(program: Program) -> dict[str, int]:
    """As boards/cpu/capacity.c lays it out."""
    section = program.section(".capacity")
    pools = struct.iter_unpack("31sB", section[8:])
    return {"features": int.from_bytes(section[:8], "little"),
            **{name.rstrip(b"\0").decode().lower(): size for name, size in pools}}


def describe_build(path: Path, set_name: str) -> dict[str, object]:
    program = Program(path, text("TOOLS"))
    return {
        "set": set_name,
        "elf": path.name,
        **capacity_of(program),
        "pool_bytes": number("RAM_SIZE") - number("RAM_BUDGET"),
        **(prove(program, set_name) if text("FAMILY") else {"scene_room": number("FLASH_SIZE")}),
    }


def describe_program(name: str, supplier: str) -> dict[str, object]:
    return {"words": shlex.split(text(name)), "package": text(f"{supplier}_PACKAGE"),
            "home": text(f"{supplier}_HOME")}


def usb_ids(name: str) -> list[list[object]]:
    """Each VENDOR:PRODUCT, and perhaps :SERIAL for how the serial number starts."""
    entries = [entry.split(":") for entry in text(name).split()]
    return [[int(vendor, 16), int(product, 16), *serial] for vendor, product, *serial in entries]


def describe_flashing() -> dict[str, object]:
    return {
        **{name.lower(): usb_ids(name) for name in ("USB_IDS", "LOADER_IDS", "PROBE_IDS")},
        **{name.lower(): text(name) for name in ("USB_PRODUCT", "DRIVE", "CHIP_ANSWER")},
        **{name.lower(): number(name) for name in ("UF2_FAMILY", "UNIVERSAL_HEX_ID")},
        **{name.lower(): describe_program(name, "FLASHER")
           for name in ("FLASHER", "FALLBACK_FLASHER", "CHIP_CHECK")},
    }


def describe_board() -> dict[str, object]:
    bauds = [entry.split(":") for entry in text("BAUDS").split()]
    return {
        "name": text("BOARD"),
        **{name.lower(): text(name) for name in ("CHIP", "CPU", "LIBRARY")},
        "source_folder": text("FOLDER"),
        "costs": [float(cost) for cost in text("COSTS").split()],
        "cycles_a_unit": float(text("CYCLES_A_UNIT")),
        "has_outbox": bool(number("HAS_OUTBOX")),
        "can_compact": bool(text("OPTIMISE_compact")),
        **{name.lower(): number(name) for name in ("RAM_BUDGET", "CLOCK", "FLASH_ADDRESS")},
        "default_baud": number("BAUD"),
        "bauds": sorted((int(baud[0]), int(baud[-1], 0)) for baud in bauds),
        "emulator": describe_program("EMULATOR", "EMULATOR"),
        **describe_flashing(),
    }


def leave_out(what: str, reason: str) -> None:
    if not text("LENIENT"):
        sys.exit(f"{what}: {reason}")
    print(f"warning: {what} is left out: {reason}", file=sys.stderr)


def describe_builds(elfs: list[Path]) -> dict[str, object]:
    """With `left_out`, a clause for the tool's messages, unless all of them are there."""
    if missing := text("MISSING"):
        leave_out(text("BOARD"), missing)
        return {"builds": [], "left_out": missing}
    builds, flaws = [], {}
    for path, set_name in zip(elfs, text("SETS").split(), strict=True):
        try:
            builds.append(describe_build(path, set_name))
        except ProofError as error:
            leave_out(f"the set '{set_name}' of {text('BOARD')}", str(error))
            flaws[set_name] = str(error).partition(": ")[0]
    left_out = ", and ".join(f"'{name}' failed its proof ({flaw})" for name, flaw in flaws.items())
    return {"builds": builds, **({"left_out": left_out, "flaws": flaws} if flaws else {})}


def main() -> None:
    manifest, *elfs = map(Path, sys.argv[1:])
    manifest.write_text(json.dumps(describe_board() | describe_builds(elfs), indent=1) + "\n")


if __name__ == "__main__":
    main()
