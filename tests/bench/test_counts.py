"""The firmware stays as fast as its record. Counts are exact, so these are no timed tests."""

from dataclasses import replace

import pytest

from bench import cases, tables
from bench.emulation import manifest_of
from bench.figures import TOLERATED_RISE, figures_of, growth, mean_ray, read_record
from bench.measure import measure
from bench.symbols import has_reference_compiler
from support.places import SCENES

RECORD = read_record()
OTHER_COMPILERS_RISE = 1.25
ADVICE = "`make profile` shows where; `make bench-record` records a rise that has its reason"
STANDARD = [case for pair in cases.STANDARD for case in pair]


def checked_figures(case, standard):
    """Limits hold for any compiler, and on stand-ins. The record is of one, on the real scenes."""
    figures, _ = figures_of(replace(case, folder=standard))
    cost = figures["pixel"]
    assert cost <= (case.limit or cost), f"{case.name} is over its limit"
    assert figures["wire"] <= cases.MOST_WIRE_BYTES
    if case.path.exists():
        reference = has_reference_compiler(manifest_of(case.board))
        limit = RECORD[case.name]["pixel"] * (TOLERATED_RISE if reference else OTHER_COMPILERS_RISE)
        assert cost <= limit, f"{case.name} has become slower: {ADVICE}"
    return figures


@pytest.mark.parametrize("case", [case for case in cases.CASES if case not in STANDARD],
                         ids=lambda case: case.name)
def test_a_count_holds(case, standard):
    checked_figures(case, standard)


def test_the_standard_scenes_hold(standard):
    now = {case.name: checked_figures(case, standard) for case in STANDARD}
    assert mean_ray(now) <= cases.MOST_A_RAY
    for small, large in cases.STANDARD:
        assert growth(now[small.name], now[large.name]) < cases.MOST_GROWTH, large.name


@pytest.mark.parametrize("board", ["microbit-ring", "stm32vldiscovery", "hifive1", "uno"])
def test_counts_repeat_exactly(board):
    first, second = (measure(board, SCENES / "four-spheres.lua", (12, 9)) for _ in range(2))
    assert first.work.total() > 12 * 9 * 500
    assert first.work == second.work


def test_the_docs_show_the_record():
    assert tables.PAGE.read_text() == tables.page_with(RECORD), "run `make bench-record`"
