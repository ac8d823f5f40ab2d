"""What large models cost: the figures of docs/meshes.md and docs/paging.md. `make bench-models`
runs it."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from ..support.models import save_knot
from .emulation import BUILD, manifest_of, output_of
from .measure import measure

TOOL = BUILD / "rayquilt"


def knot(folder: Path, triangles: int, smooth: bool = False) -> tuple[Path, int]:
    path = folder / "knot.ply"
    return path, save_knot(path, triangles, smooth)


def sizes(folder: Path) -> None:
    for triangles, smooth in ((200_000, True), (200_000, False), (2_000_000, False)):
        path, count = knot(folder, triangles, smooth)
        compiled = folder / "knot.bin"
        child = subprocess.Popen([TOOL, "compile", path, "-o", compiled], stderr=subprocess.DEVNULL)
        usage = os.wait4(child.pid, 0)[2]
        print(f"{count:,} {'smooth' if smooth else 'flat'} triangles: "
              f"{compiled.stat().st_size / count:.1f} B each, "
              f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss // 1024} MB")


def avr(folder: Path) -> None:
    for board, triangles in (("uno", 500), ("mega", 900)):
        path, count = knot(folder, triangles)
        seconds = measure(board, path, (64, 64)).work.total() / manifest_of(board)["clock"]
        print(f"{count} triangles at 64x64 on {board}: {seconds:.1f} s")


def paging(folder: Path) -> None:
    for board, triangles, side in (("microbit", 67_000, 200), ("pico", 1_000_000, 513)):
        path, count = knot(folder, triangles)
        report = folder / "report.json"
        output_of(TOOL, "render", path, f"--size={side}x{side}", "--emulate", board, "--report",
                  report, "-o", folder / "out.ppm")
        worker, = json.loads(report.read_text())["workers"]
        wire = worker["bytes_sent"] + worker["bytes_received"]
        print(f"{count:,} triangles at {side}x{side} on {board}, with {worker['cache_bytes']:,} B "
              f"of cache: {worker['pages'] / side**2:.2f} pages and "
              f"{wire / side**2:.0f} B of wire a pixel")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (sizes, avr, paging):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
