"""Fits the COSTS of boards/cpu/cpus.mk to emulated counts. `make bench-costs` runs it."""

import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy

from .emulation import BUILD, ROOT, SPD, manifest_of, output_of
from .measure import measure

QUICK, SLOW = (30, 21), (12, 9)
BOARDS = {"microbit": QUICK, "microbit-ring": QUICK, "stm32vldiscovery": QUICK, "hifive1": QUICK,
          "ch32v003": SLOW, "uno": SLOW, "mega": SLOW, "attiny85": SLOW}


def estimates(path: Path, size: tuple[int, int]) -> dict[str, dict]:
    """By board, for those that hold the scene."""
    answer = json.loads(output_of(BUILD / "rayquilt", "info", path, "--json", "--samples=1",
                                  "--size={}x{}".format(*size)))
    return {board: build["estimate"] for board, build in answer["builds"].items()
            if answer["resident_bytes"] == answer["bytes"]
            or answer["bytes"] <= build["scene_room"]}


def emulated_cost(board: str, path: Path, size: tuple[int, int]) -> float:
    measurement = measure(board, path, size)
    return measurement.per_pixel(measurement.work.total())


def rows_of(path: Path) -> list[tuple[str, str, list[float], float]]:
    by_size = {size: estimates(path, size) for size in (QUICK, SLOW)}
    return [(board, path.stem, by_size[size][board]["work"], emulated_cost(board, path, size))
            for board, size in BOARDS.items() if board in by_size[size]]


def fit(shares: numpy.ndarray) -> numpy.ndarray:
    """The costs, none below 0, that bring the worst row's sum nearest to 1: Lawson's iteration."""
    costs = 1 / shares.mean(axis=0) / shares.shape[1]
    weights = numpy.ones(len(shares))
    for _ in range(100):
        for _ in range(500):
            costs *= (weights @ shares) / (shares.T @ (weights * (shares @ costs)))
        weights *= abs(shares @ costs - 1) + 0.01
        weights /= weights.sum()
    return costs


def plain_scenes(folder: Path) -> list[Path]:
    """The ATtiny85 holds one bundled scene, which would not tell its four costs apart."""
    paths = []
    for balls, radius, mirror in ((1, 0.3, 0), (1, 2, 0.5), (3, 1, 0), (4, 0.5, 0.7),
                                  (2, 1.4, 0.9)):
        paths.append(folder / f"{balls}-balls-of-{radius}.lua")
        paths[-1].write_text(f"""
            camera {{ from = {{0, -7, 2}}, at = {{0, 0, 1}} }}
            light {{ at = {{4, -4, 8}} }}
            plane {{ point = {{0, 0, 0}}, normal = {{0, 0, 1}} }}
            for i = 1, {balls} do
              sphere {{ center = {{(2 * i - 1 - {balls}) * {radius}, 0, {radius}}},
                        radius = {radius}, material = material {{ specular = {mirror} }} }}
            end""")
    return paths


def main() -> None:
    paths = sorted([*(ROOT / "scenes").glob("*.lua"), *SPD.glob("*-small.nff")])
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        paths += plain_scenes(Path(folder))
        rows = [row for rows in pool.map(rows_of, paths) for row in rows]
    for cpu in sorted({manifest_of(board)["cpu"] for board in BOARDS}):
        own = [row for row in rows if manifest_of(row[0])["cpu"] == cpu]
        shares = numpy.array([numpy.array(work) / cost for _, _, work, cost in own])
        costs = fit(shares)
        errors = shares @ costs - 1
        ends = (f"{errors[at]:+.0%} for {own[at][1]} on {own[at][0]}"
                for at in (errors.argmin(), errors.argmax()))
        print(f"COSTS_{cpu} :=", *(f"{cost:g}" for cost in costs.round(1)),
              f"# {len(own)} counts, from", " to ".join(ends))


if __name__ == "__main__":
    main()
