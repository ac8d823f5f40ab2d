"""The boards that run on Unicorn, against the models of their chips; and the models themselves,
which must refuse what silicon would."""

import json
import socket
import struct
import subprocess

import pytest

from bare import PROGRAMS, build, emulator_words, manifest_of, start
from support.places import BUILD, ROOT
from support.running import PATIENCE

FIRMWARE = BUILD / "firmware"
BOARDS = ["microbit-v2", "bluepill", "ch32v003"]


def run_worker(board, folder, spawn, rate, *options):
    """The report of the board's real firmware, set to that rate, once it has greeted."""
    manifest = manifest_of(board)
    build = manifest["builds"][0]
    code = bytearray((FIRMWARE / build["code"]).read_bytes())
    struct.pack_into("<I", code, build["baud_address"] - manifest["flash_address"],
                     dict(manifest["bauds"])[rate])
    (folder / build["code"]).write_bytes(code)
    running = start(spawn, manifest, folder, "--report", folder / "report.json", *options)
    greeting = b""
    while board.encode() not in greeting:
        greeting += running.read(1)
    running.line.shutdown(socket.SHUT_WR)
    running.process.finish()
    return json.loads((folder / "report.json").read_text())


@pytest.mark.parametrize("board", BOARDS)
def test_the_rated_clock_and_every_rate(board, tmp_path, spawn):
    manifest = manifest_of(board)
    for rate, _ in manifest["bauds"]:
        report = run_worker(board, tmp_path, spawn, rate)
        assert report["hertz"] == manifest["clock"]
        assert report["baud"] == pytest.approx(rate, rel=0.003)


@pytest.mark.parametrize("board, option, hertz", [
    ("microbit-v2", "--no-crystal", 64e6), ("bluepill", "--no-crystal", 8e6),
    ("bluepill", "--no-pll", 8e6), ("ch32v003", "--no-pll", 24e6)])
def test_a_clock_that_never_gets_ready_leaves_a_working_line(board, option, hertz, tmp_path, spawn):
    report = run_worker(board, tmp_path, spawn, 115200, option)
    assert report["hertz"] == hertz
    assert report["baud"] == pytest.approx(115200, rel=0.01)


@pytest.mark.parametrize("board", ["microbit-v2", "bluepill"])
def test_the_led_is_lit_while_the_board_waits_and_only_then(board, tmp_path, spawn):
    running = start(spawn, build(board, tmp_path, PROGRAMS / "echo.c"), tmp_path,
                    "--report", tmp_path / "report.json")
    assert running.ask(b"\2ab", 3) == b"!bc"
    running.hang_up()
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["led_lit"] and report["led_flashes"] == 3 + 1


@pytest.mark.parametrize("board, right, wrong, complaint", [
    ("bluepill", " | RCC_APB2ENR_IOPCEN", "", "has no clock"),
    ("bluepill", "WAIT_STATES 2", "WAIT_STATES 1", "outruns the flash"),
    ("bluepill", " | RCC_CFGR_PPRE1_DIV2", "", "outruns the CPU or APB1"),
    ("ch32v003", "TX_PIN 5", "TX_PIN 4", "does not give the TX pin"),
    ("ch32v003", "(USART1)) {", "(USART1)) { wait_for_interrupt();", "no way to wake"),
    ("microbit-v2", "(32 + 8)", "8", "0x50000720, where the model of the nrf52833 has no register"),
    ("microbit-v2", "start_crystal();", "", "inexact internal oscillator")])
def test_a_mistake_that_silicon_would_not_forgive(board, right, wrong, complaint, tmp_path, spawn):
    source = (ROOT / "boards" / board / "board.c").read_text()
    assert right in source
    (tmp_path / "board.c").write_text(source.replace(right, wrong))
    manifest = build(board, tmp_path, PROGRAMS / "echo.c", SOURCE=tmp_path / "board.c")
    assert complaint in start(spawn, manifest, tmp_path).process.finish(status=1)


@pytest.mark.parametrize("board, contents, complaint", [
    ("ch32v003", bytes(16385), "does not fit the flash"),
    ("ch32v003", b"", "is empty"),
    ("microbit-v2", b":0100000000FF\n", "not a whole Intel HEX file"),
    ("microbit-v2", b":0100000000FE\n:00000001FF\n", "not a whole Intel HEX file"),
    ("microbit-v2", b":020000040008F2\n:0100000000FF\n:00000001FF\n", "does not fit the flash"),
    ("microbit-v2", b":00000001FF\n", "locks up")], ids=range(6))
def test_a_bad_image_is_refused(board, contents, complaint, tmp_path):
    (tmp_path / "image").write_bytes(contents)
    result = subprocess.run(emulator_words(manifest_of(board), tmp_path / "image"), input=b"",
                            capture_output=True, timeout=PATIENCE)
    assert result.returncode == 1 and complaint in result.stderr.decode()
