"""Start-up, the serial line, sleep and faults, in the emulators."""

import json
import re
import struct
import subprocess
from pathlib import Path

import pytest

from bare import PROGRAMS, build, make_firmware, manifest_of, start
from bench.symbols import tools_of
from support.places import BUILD
from support.running import wait_until

pytestmark = pytest.mark.slow

CHIPS = ["microbit-ring", "stm32vldiscovery", "netduinoplus2", "hifive1-ring", "uno-ring",
         "attiny85", "microbit-v2", "bluepill", "ch32v003", "mega"]


def check_echo(board):
    assert board.read(1) == b"!"
    for low in (0, 128):
        sent = range(low, low + 128)
        assert board.ask(bytes([128, *sent]), 128) == bytes((byte + 1) % 256 for byte in sent)


def is_idle(process):
    """Whether each of its threads is blocked. One that polls is never seen so."""
    stats = [path.read_text() for path in Path(f"/proc/{process.pid}/task").glob("*/stat")]
    return all(stat.rpartition(")")[2].split()[0] == "S" for stat in stats)


@pytest.mark.parametrize("name", CHIPS)
def test_every_byte_crosses_the_line_and_then_the_chip_sleeps(name, tmp_path, spawn):
    board = start(spawn, build(name, tmp_path, PROGRAMS / "echo.c"), tmp_path)
    check_echo(board)
    wait_until(lambda: all(is_idle(board.process) for _ in range(200)), "the emulator to idle")


@pytest.mark.parametrize("baud, error", [(9600, 0), (19200, 0), (38400, -0.025), (38400, 0.025)])
def test_the_attinys_bits_suit_its_rates_and_an_inexact_clock(baud, error, tmp_path, spawn):
    manifest = build("attiny85", tmp_path, PROGRAMS / "echo.c", BAUD=baud)
    check_echo(start(spawn, manifest, tmp_path, "--pins", round(baud * (1 + error))))


def simavr_report(name, folder, spawn, exchanges=0, **settings):
    manifest = build(name, folder, PROGRAMS / "echo.c", **settings)
    board = start(spawn, manifest, folder, "--report", folder / "report.json")
    assert board.read(1) == b"!"
    for _ in range(exchanges):
        assert board.ask(b"\1a", 1) == b"b"
    board.hang_up()
    return json.loads((folder / "report.json").read_text())


@pytest.mark.parametrize("name, led", [("uno-ring", 0x20), ("mega", 0x80)])
def test_an_arduinos_registers(name, led, tmp_path, spawn):
    registers = simavr_report(name, tmp_path, spawn)["registers"]
    assert registers[0x24:0x26] == [led, led]  # DDRB and PORTB: lit while it waits
    assert registers[0xC0] & 0x03 == 0x02  # UCSR0A: double speed
    assert registers[0xC1:0xC3] == [0x98, 0x06]  # receive, its interrupt, send; 8N1
    assert registers[0xC4:0xC6] == [16, 0]  # UBRR0
    assert registers[0x53] == 0x01  # SMCR: sleep is idle


def avr_instructions(elf):
    """Without the labels that newer tools put between them."""
    listing = subprocess.check_output(["avr-objdump", "-d", elf], text=True)
    return "".join(re.findall(r"^ *\w+:\t.*\n", listing, re.M))


def test_the_mega_undoes_what_its_bootloader_leaves_on():
    code = avr_instructions(BUILD / "firmware" / "mega.elf")
    assert re.search(r"out\t0x3c, r1.*\n.*\tcli", code)  # EIND, and interrupts


def test_the_attinys_registers(tmp_path, spawn):
    registers = simavr_report("attiny85", tmp_path, spawn)["registers"]
    assert registers[0x37:0x39] == [0x10, 0x18]  # DDRB and PORTB: PB4 drives high, PB3 is pulled up
    assert (registers[0x35], registers[0x5B]) == (0x08, 0x20)  # PCMSK and GIMSK: PB3 wakes it
    assert registers[0x55] == 0x20  # MCUCR: sleep is idle
    code = avr_instructions(tmp_path / "attiny85.elf")
    assert re.search(r"out\t0x26, .*\n.*out\t0x26, ", code)  # CLKPR's timed pair of writes


def test_the_attiny_takes_osccal_from_its_image(tmp_path, spawn):
    manifest = build("attiny85", tmp_path, PROGRAMS / "echo.c")
    code = bytearray((tmp_path / "attiny85.bin").read_bytes())
    code[manifest["builds"][0]["osccal_address"]] = 0x9C
    (tmp_path / "attiny85.bin").write_bytes(code)
    board = start(spawn, manifest, tmp_path, "--report", tmp_path / "report.json")
    check_echo(board)
    board.hang_up()
    assert json.loads((tmp_path / "report.json").read_text())["registers"][0x51] == 0x9C


@pytest.mark.parametrize("name, is_for_m0", [
    ("microbit", True), ("microbit-ring", True), ("microbit-v2", False)])
def test_a_microbit_v2s_loader_can_tell_the_images_apart(name, is_for_m0):
    for code in (build["code"] for build in manifest_of(name)["builds"]):
        assert ((BUILD / "firmware" / code).read_bytes()[16:28] == bytes(12)) == is_for_m0


@pytest.mark.parametrize("name, fastest", [("microbit", 1_500_000), ("microbit-v2", 3_000_000)])
def test_a_microbits_rates_are_those_of_its_interface_chip(name, fastest):
    """That chip divides its fastest rate by a whole number, which it rounds down."""
    for rate, setting in manifest_of(name)["bauds"]:
        assert setting * 16e6 / 2**32 == pytest.approx(fastest / (fastest // rate), rel=0.01)


def test_avr_baud_settings_are_within_a_uarts_tolerance():
    for name in ("uno", "nano", "mega"):
        for rate, divisor in manifest_of(name)["bauds"]:
            assert 16e6 / 8 / (divisor + 1) == pytest.approx(rate, rel=0.022)
    # An ATmega16U2 makes 57600 as 16 MHz / 16 / 17, and a Nano's USB chip makes it exactly.
    assert [dict(manifest_of(name)["bauds"])[57600] + 1 for name in ("uno", "mega", "nano")] == [
        2 * 17, 2 * 17, round(16e6 / 8 / 57600)]
    for rate, microseconds in manifest_of("attiny85")["bauds"]:
        assert 1e6 / microseconds == pytest.approx(rate, rel=0.002)


@pytest.mark.parametrize("name", ["uno-ring", "attiny85"])
def test_cycles_leave_out_the_line(name, tmp_path, spawn):
    idle = simavr_report(name, tmp_path, spawn, BAUD=9600)
    busy = simavr_report(name, tmp_path, spawn, exchanges=10, BAUD=9600)
    assert sum(busy["profile"].values()) == busy["cycles"]
    # The three bytes of an exchange are on the wire for 25,000 cycles or more.
    assert 10 < (busy["cycles"] - idle["cycles"]) / 10 < 1000


@pytest.mark.parametrize("name, instruction, illegal, overflow", [
    ("microbit-ring", 0xDE00, 3, 3), ("stm32vldiscovery", 0xDE00, 3, 3),
    ("netduinoplus2", 0xDE00, 3, 3), ("microbit-v2", 0xDE00, 3, 3), ("bluepill", 0xDE00, 3, 3),
    ("hifive1-ring", 0, 2, 7), ("ch32v003", 0, 2, None)])
def test_a_fault_is_reported_and_the_board_restarts(name, instruction, illegal, overflow, tmp_path,
                                                    spawn):
    flag = f"""-DILLEGAL_INSTRUCTION='"{instruction}"'"""
    result = make_firmware(name, tmp_path, PROGRAMS / "faulty.c", goal="link", EXTRA_FLAGS=flag)
    assert result.returncode == 0, result.stderr
    tools = tools_of(manifest_of(name))
    elf = tmp_path / f"{name}.elf"
    subprocess.run([tools + "objcopy", "-Obinary", elf, tmp_path / f"{name}.bin"], check=True)
    symbols = subprocess.check_output([tools + "nm", elf], text=True)
    board = start(spawn, manifest_of(name), tmp_path)
    assert board.read(1) == b"!"

    address = int(re.search(r"(\w+) t illegal", symbols)[1], 16)
    assert struct.unpack("<BIc", board.ask(b"i", 6)) == (illegal, address, b"!")
    if overflow:  # nothing says that a CH32V003 traps below its RAM
        cause, _, greeting = struct.unpack("<BIc", board.ask(b"s", 6))
        assert (cause, greeting) == (overflow, b"!")
