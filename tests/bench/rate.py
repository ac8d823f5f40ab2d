"""Times a real board on the scene `tiny`, in pixels a second per MHz. `make rate` runs it."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from .emulation import BUILD, BenchError, output_of

MOST_SAMPLES = 4096
WIDTH, HEIGHT = 80, 50


def busy_seconds(samples: int, options: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        output_of(BUILD / "rayquilt", "render", "tiny", f"--size={WIDTH}x{HEIGHT}",
                  f"--samples={samples}", "--timeout=30", "--quiet", f"--report={report}",
                  "-o", Path(folder) / "tiny.ppm", *options)
        seconds: float = max(worker["busy_seconds"]
                             for worker in json.loads(report.read_text())["workers"])
    print(f"{samples:5} samples: {seconds:.2f} s", file=sys.stderr)
    return seconds


def pixels_a_second(seconds_for: Callable[[int], float], least_seconds: float) -> float:
    """Twice the samples are twice the tracing for the same bytes on the line, so the difference
    between two renders is tracing alone."""
    samples, before, after = 2, seconds_for(2), seconds_for(4)
    while after - before < least_seconds and 4 * samples <= MOST_SAMPLES:
        samples, before, after = 2 * samples, after, seconds_for(4 * samples)
    return WIDTH * HEIGHT * samples / (after - before)


def main() -> None:
    parser = argparse.ArgumentParser(prog="rate", description=__doc__,
                                     epilog="Other options, such as --port, go to the render.")
    parser.add_argument("--mhz", type=float, required=True, help="the CPU's clock")
    parser.add_argument("--seconds", type=float, default=10, help="the least tracing to time")
    own, options = parser.parse_known_args()
    rate = pixels_a_second(lambda samples: busy_seconds(samples, options), own.seconds)
    print(f"{rate:,.0f} pixels a second, or {rate / own.mhz:,.1f} per MHz")


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(str(error))
