"""The figures of a case, and the file that records them."""

import json
import math
from pathlib import Path
from statistics import mean
from typing import Any

from .cases import STANDARD, Case
from .emulation import FIRMWARE, manifest_of
from .measure import Measurement, measure
from .symbols import linked_functions, tools_of

RECORD = Path(__file__).with_name("record.json")
TOLERATED_RISE = 1.03

Figures = dict[str, Any]
Record = dict[str, Figures]  # by the case's name


def read_record() -> Record:
    record: Record = json.loads(RECORD.read_text())
    return record


def write_record(record: Record) -> None:
    """One case to a line, so that a change reads well."""
    lines = (f"{json.dumps(name)}: {json.dumps(figures)}" for name, figures in record.items())
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def rays_traced(board: str, measurement: Measurement) -> int:
    """Every ray that is tested against the shapes enters this function once. That goes for QEMU
    only, where an instruction counts 1."""
    functions = linked_functions(tools_of(manifest_of(board)), FIRMWARE / measurement.build["elf"])
    return sum(measurement.work[at] for at, name in functions if name == "rq_traverse")


def figures_of(case: Case) -> tuple[Figures, bytes]:
    """With the picture."""
    measurement = measure(case.board, case.path, case.size, case.samples, case.contrast)
    build, total = measurement.build, measurement.work.total()
    figures = {
        "pixel": round(measurement.per_pixel(total)),
        "ram": build["static_bytes"] + build["stack_bytes"],
        "flash": build["flash_bytes"],
        "scene": measurement.scene["bytes"],
        "wire": round(measurement.wire_bytes / measurement.job.tiles, 1),
    }
    if any(case in pair for pair in STANDARD):
        figures["ray"] = round(total / rays_traced(case.board, measurement))
        figures["primitives"] = measurement.scene["primitives"]
    return figures, measurement.pixels


def mean_ray(record: Record) -> float:
    return float(mean(record[large.name]["ray"] for _, large in STANDARD))


def growth(small: Figures, large: Figures) -> float:
    """Of the cost of a ray, for each tenfold rise in primitives."""
    tenfolds = math.log10(large["primitives"] / small["primitives"])
    return math.pow(large["ray"] / small["ray"], 1 / tenfolds)
