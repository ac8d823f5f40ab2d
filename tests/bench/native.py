"""The PC as a board, against Tachyon. These are times, so no test depends on them."""

import re
import resource
import tempfile
from collections.abc import Callable
from pathlib import Path

from . import wire
from .cases import FULL
from .emulation import FIRMWARE, ROOT, SPD, output_of, running
from .figures import Figures
from .measure import prepare

BALLS = SPD / "balls.nff"
ONE_TILE = (wire.TILE_SIDE, wire.TILE_SIDE)
TRIES = 5


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def tracing_seconds(draw: Callable[[int, int], object]) -> float:
    """The least processor time for the full picture, less that for one tile, which is loading."""
    def seconds(size: tuple[int, int]) -> float:
        before = children_seconds()
        draw(*size)
        return children_seconds() - before

    full, loading = (min(seconds(size) for _ in range(TRIES)) for size in (FULL, ONE_TILE))
    return round(full - loading, 3)


def native_seconds(path: Path) -> float:
    with tempfile.NamedTemporaryFile() as image:
        identity = prepare("native", path, Path(image.name))["identity"]

        def draw(width: int, height: int) -> None:
            with running(FIRMWARE / "native.elf", image.name) as line:
                wire.await_greeting(line)
                wire.render(line, wire.Job(width, height), identity)

        return tracing_seconds(draw)


def tachyon_seconds() -> float:
    return tracing_seconds(lambda width, height: output_of(
        "tachyon-nox", BALLS, "-numthreads", 1, "-raydepth", 5, "-shade_phong", "-nosave",
        "-res", width, height))


def native_figures() -> Figures:
    processor = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {"processor": processor[1] if processor else "an unnamed processor",
            "tachyon": tachyon_seconds(),
            "sphereflake": native_seconds(ROOT / "scenes" / "sphereflake.lua"),
            "balls": native_seconds(BALLS)}
