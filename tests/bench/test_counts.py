"""The firmware stays as fast as its record. Counts are exact, so these are no timed tests."""

import pytest

from bench import cases, tables
from bench.figures import TOLERATED_RISE, figures_of, growth, mean_ray, read_record
from bench.measure import measure
from support.places import SCENES

RECORD = read_record()
ADVICE = "`make profile` shows where; `make bench-record` records a rise that has its reason"
STANDARD = [case for pair in cases.STANDARD for case in pair]


def checked_figures(case):
    figures, _ = figures_of(case)
    cost, recorded = figures["pixel"], RECORD[case.name]["pixel"]
    assert cost <= recorded * TOLERATED_RISE, f"{case.name} has become slower: {ADVICE}"
    if case.target and recorded <= case.target:
        assert cost <= case.target, f"{case.name} misses its target"
    assert figures["wire"] <= cases.MOST_WIRE_BYTES
    return figures


@pytest.mark.parametrize(
    "case", [case for case in cases.CASES if case.name in RECORD and case not in STANDARD],
    ids=lambda case: case.name)
def test_a_count_holds(case, request):
    if case.path.suffix == ".nff":
        request.getfixturevalue("spd")
    checked_figures(case)


def test_the_standard_scenes_hold(spd):
    now = {case.name: checked_figures(case) for case in STANDARD}
    if mean_ray(RECORD) <= cases.MOST_A_RAY:
        assert mean_ray(now) <= cases.MOST_A_RAY
    for small, large in cases.STANDARD:
        if growth(RECORD[small.name], RECORD[large.name]) < cases.MOST_GROWTH:
            assert growth(now[small.name], now[large.name]) < cases.MOST_GROWTH, large.name


@pytest.mark.parametrize("board", ["microbit-ring", "stm32vldiscovery", "hifive1", "uno"])
def test_counts_repeat_exactly(board):
    first, second = (measure(board, SCENES / "four-spheres.lua", (12, 9)) for _ in range(2))
    assert first.work.total() > 12 * 9 * 500
    assert first.work == second.work


def test_the_docs_show_the_record():
    assert tables.PAGE.read_text() == tables.page_with(RECORD), "run `make bench-record`"
