"""Measures every case and prints the tables. `make bench` runs it."""

import argparse
import sys

from . import tables
from .cases import CASES, WITH_FLOATS, Case
from .emulation import BenchError
from .figures import Figures, Record, figures_of, read_record, write_record
from .floats import float_cost
from .native import BALLS, native_figures


def count(case: Case) -> Figures:
    figures, picture = figures_of(case)
    if case in WITH_FLOATS:
        figures["floats"] = float_cost(case, picture)
    return figures


def measure_all(word: str) -> tuple[Record, bool]:
    """What is left out keeps its recorded figures. The flag says whether anything failed."""
    earlier = read_record()
    record, failed = {}, False
    for name, case in [*((case.name, case) for case in CASES), ("native", None)]:
        path = case.path if case else BALLS
        if name in earlier:
            record[name] = earlier[name]
        if word not in name:
            continue
        if not path.exists():
            print(f"{name}: skipped, since there is no {path}", file=sys.stderr)
            continue
        try:
            record[name] = count(case) if case else native_figures()
            print(f"{name}: {change(earlier.get(name, {}), record[name])}", file=sys.stderr)
        except BenchError as error:
            print(f"{name}: FAILED: {error}", file=sys.stderr)
            failed = True
    return record, failed


def change(before: Figures, now: Figures) -> str:
    if "pixel" not in before:
        return "measured"
    return f"{now['pixel']:,} a pixel, {now['pixel'] / before['pixel'] - 1:+.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("--only", default="", metavar="WORD", help="cases whose name has it")
    parser.add_argument("--record", action="store_true", help="keep the figures, in the docs too")
    options = parser.parse_args()
    record, failed = measure_all(options.only)
    for table in tables.TABLES.values():
        print(tables.markdown(table(record)))
    if options.record:
        write_record(record)
        tables.PAGE.write_text(tables.page_with(record))
    sys.exit(failed)


main()
