"""The tables of docs/speed.md, from a record."""

import re
from collections.abc import Callable, Iterator

from . import cases, wire
from .cases import Case
from .emulation import ROOT, is_avr, manifest_of
from .figures import Record, growth, mean_ray

PAGE = ROOT / "docs" / "speed.md"
USUAL_BAUD = 115200
BITS_A_BYTE = 10  # with start and stop
BYTES_A_PIXEL = 2  # that can leave an outbox while the board traces

Rows = Iterator[list[str]]  # the heading first


def verdict(figure: float, target: float | None) -> str:
    if target is None:
        return ""
    return f"{target:,}" if figure <= target else f"{target:,}, **missed**"


def per_pixel(record: Record) -> Rows:
    yield ["scene", "board", "size", "a pixel", "target", "floats", "gain", "RAM", "flash", "wire"]
    for case in (*cases.PER_PIXEL, cases.FULL_FLAKE):
        if figures := record.get(case.name):
            cost, floats = figures["pixel"], figures.get("floats")
            unit = " cycles" if is_avr(manifest_of(case.board)) else ""
            yield [case.scene, f"`{case.board}`", "{}x{}".format(*case.size), f"{cost:,}{unit}",
                   verdict(cost, case.aim or case.limit),
                   *([f"{floats:,}", f"{floats / cost:.1f}x"] if floats else ["", ""]),
                   f"{figures['ram']:,}", f"{figures['flash']:,} + {figures['scene']:,}",
                   f"{figures['wire']}"]


def bounds_of(case: Case, record: Record) -> list[str]:
    manifest, figures = manifest_of(case.board), record[case.name]
    cycles = wire.TILE_SIDE**2 * figures["pixel"] * manifest["cycles_a_unit"]
    cores = 2 if "second_core" in manifest["builds"][0] else 1
    tracing = 1000 * cycles / cores / manifest["clock"]
    rates = [rate for rate, _ in manifest["bauds"]]

    def at(rate: int) -> str:
        byte = 1000 * BITS_A_BYTE / rate
        sending = figures["wire"] * byte
        hidden = min(tracing, sending, BYTES_A_PIXEL * wire.TILE_SIDE**2 * byte)
        tile = tracing + sending - (hidden if manifest["has_outbox"] else 0)
        return f"{tile:.2f} ms, {'CPU' if tracing > sending else 'wire'}"

    return [f"{manifest['clock'] // 10**6} MHz", f"{tracing:.2f} ms",
            at(USUAL_BAUD) if USUAL_BAUD in rates else "", f"{rates[-1]:,}", at(rates[-1])]


def bounds(record: Record) -> Rows:
    yield ["board", "clock", "tracing", f"a tile at {USUAL_BAUD:,}", "best rate",
           "a tile there"]
    for case in cases.SPHERES:
        if case.name in record:
            yield [f"`{case.board}`", *bounds_of(case, record)]


def standard(record: Record) -> Rows:
    yield ["scene", "primitives", "a ray", "a pixel", "small: primitives", "small: a ray", "growth"]
    for small_case, large_case in cases.STANDARD:
        small, large = record[small_case.name], record[large_case.name]
        missed = "" if growth(small, large) < cases.MOST_GROWTH else ", **missed**"
        yield [large_case.path.stem, *(f"{large[key]:,}" for key in ("primitives", "ray", "pixel")),
               f"{small['primitives']:,}", f"{small['ray']:,}",
               f"{growth(small, large):.2f}x{missed}"]
    average = mean_ray(record)
    yield ["average", "", f"{average:,.0f} (target {verdict(average, cases.AIM_A_RAY)})",
           "", "", "", ""]


def sampling(record: Record) -> Rows:
    yield ["scene", "one sample", *(f"`{case.options}`" for case in cases.SAMPLED[0][1:])]
    for group in cases.SAMPLED:
        plain, *others = (record[case.name]["pixel"] for case in group)
        yield [group[0].path.stem, f"{plain:,}",
               *(f"{cost:,} ({cost / plain:.1f}x)" for cost in others)]


def paths(record: Record) -> Rows:
    yield ["scene", "board", "size", "a sample", "target", "RAM", "flash"]
    for case in cases.PATHS:
        if figures := record.get(case.name):
            cost = round(figures["pixel"] / case.samples)
            unit = " cycles" if is_avr(manifest_of(case.board)) else ""
            yield [case.scene, f"`{case.board}`", "{}x{}".format(*case.size), f"{cost:,}{unit}",
                   verdict(cost, case.limit and case.limit // case.samples),
                   f"{figures['ram']:,}", f"{figures['flash']:,} + {figures['scene']:,}"]


def native(record: Record) -> Rows:
    figures = record["native"]
    tachyon = figures["tachyon"]
    yield [f"on {figures['processor']}", "seconds", "of Tachyon's", "target"]
    yield ["Tachyon, balls.nff", f"{tachyon:.2f}", "", ""]
    for name, key, target in (("sphereflake", "sphereflake", 0.33), ("balls.nff", "balls", None)):
        share = figures[key] / tachyon
        yield [f"`native`, {name}", f"{figures[key]:.2f}", f"{share:.2f}", verdict(share, target)]


TABLES: dict[str, Callable[[Record], Rows]] = {
    table.__name__: table for table in (per_pixel, bounds, standard, sampling, paths, native)}


def markdown(rows: Rows) -> str:
    heading, *body = rows
    widths = [max(map(len, column)) for column in zip(heading, *body)]
    lines = (" | ".join(map(str.ljust, row, widths))
             for row in (heading, ["-" * width for width in widths], *body))
    return "".join(f"| {line} |\n" for line in lines)


def page_with(record: Record) -> str:
    """The page, with each table after its comment made anew."""
    return re.sub(r"(<!-- table: (\w+) -->\n)(\|.*\n)*",
                  lambda match: match[1] + markdown(TABLES[match[2]](record)), PAGE.read_text())
