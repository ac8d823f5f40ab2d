"""Shows where a board spends its time on a scene. `make profile` runs it."""

import argparse
import re
import sys
import zlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from .emulation import FIRMWARE, ROOT, BenchError, manifest_of, output_of, unit_of
from .measure import Measurement, measure
from .symbols import Origin, tools_of

SMALLEST_SHARE = 0.002


def outside_math(origin: Origin) -> tuple[str, str]:
    """Inlined arithmetic is charged to the code that asked for it."""
    return next((frame for frame in origin.frames if "/math/" not in frame[1]), origin.frames[-1])


GROUPINGS: dict[str, Callable[[Origin], str]] = {
    "function": lambda origin: origin.function,
    "inlined": lambda origin: outside_math(origin)[0],
    "line": lambda origin: " ".join(reversed(outside_math(origin))),
}


def print_groups(measurement: Measurement, grouping: str) -> None:
    groups: Counter[str] = Counter()
    for address, amount in measurement.work.items():
        groups[GROUPINGS[grouping](measurement.origins[address])] += amount
    total = groups.total()
    for name, amount in groups.most_common():
        if amount >= total * SMALLEST_SHARE:
            print(f"{measurement.per_pixel(amount):10,.1f} {amount / total:6.1%}  {name}")


def print_code(measurement: Measurement, tools: str) -> None:
    """The disassembly, with what each instruction costs a pixel."""
    elf = FIRMWARE / measurement.build["elf"]
    for row in output_of(f"{tools}objdump", "-d", "--no-show-raw-insn", elf).splitlines():
        match = re.match(r" *([0-9a-f]+):\t", row)
        amount = measurement.work[int(match[1], 16)] if match else 0
        print(f"{measurement.per_pixel(amount):9.2f}" if amount else " " * 9, row)


def parse_size(text: str) -> tuple[int, int]:
    width, height = text.split("x")
    return int(width), int(height)


def main() -> None:
    parser = argparse.ArgumentParser(prog="profile", description=__doc__)
    parser.add_argument("board")
    parser.add_argument("scene", help="a file, or the name of a bundled scene")
    parser.add_argument("--size", type=parse_size, metavar="WxH")
    parser.add_argument("--samples", type=int, default=1)
    parser.add_argument("--by", choices=[*GROUPINGS, "instruction"], default="function")
    options = parser.parse_args()
    path = Path(options.scene)
    path = path.resolve() if path.suffix else ROOT / "scenes" / f"{path}.lua"

    manifest = manifest_of(options.board)
    measurement = measure(options.board, path, options.size, options.samples)
    if options.by == "instruction":
        print_code(measurement, tools_of(manifest))
    else:
        print_groups(measurement, options.by)
    job = measurement.job
    print(f"{measurement.per_pixel(measurement.work.total()):10,.1f} {unit_of(manifest)} a pixel: "
          f"{path.name} at {job.width}x{job.height} on {measurement.build['elf']}, "
          f"pixels {zlib.crc32(measurement.pixels):08x}")


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"profile: {error}")
