"""Flashing with another program: through a bootloader, a programmer or a probe."""

import re
import select
import shlex

import pytest

from machine import CH340, FTDI, JLINK, STLINK, UNO, WCH_LINK
from support.places import BUILD
from support.running import PATIENCE, wait_until

F100, F103, F405 = (f":04200000{idcode}00" for idcode in ["20640110", "10640320", "13640710"])
SERIAL = "066DFF485550755187121723"


def ports_in(calls):
    return [word[2:] for call in calls for word in call if word.startswith("-P")]


def plug_for(board, machine):
    """Gives the words that name what was plugged in."""
    if board in ["uno", "nano", "mega", "attiny85"]:
        return ["-p", machine.plug(CH340).port.rename(machine.folder / "it's a $(port) {hex}")]
    if board == "hifive1":
        return ["-p", machine.plug(JLINK, "000979004978", ports=2).add_disk().port]
    if board.startswith("microbit"):
        return ["-p", machine.microbit("9904" if board.endswith("v2") else "9900").port]
    if board == "ch32v003":
        return ["-p", machine.plug(WCH_LINK, "434A8F06").port]
    machine.plug(STLINK, SERIAL, ports=0)
    return ["--programmer", SERIAL]


@pytest.mark.parametrize("board, program, extension, answer", [
    ("uno", "avrdude", ".hex", ""), ("attiny85", "avrdude", ".hex", ""),
    ("nano", "avrdude", ".hex", ""), ("mega", "avrdude", ".hex", ""),
    ("microbit-v2", "openocd", ".hex", ""), ("bluepill", "st-flash", ".bin", F103),
    ("ch32v003", "minichlink", ".bin", "Detected: CH32V003"),
    ("microbit-ring", "openocd", ".hex", ""), ("hifive1", "openocd", ".hex", ""),
    ("stm32vldiscovery", "st-flash", ".bin", F100), ("netduinoplus2", "st-flash", ".bin", F405)])
def test_the_flasher_gets_the_image_and_the_dry_runs_words(board, program, extension, answer,
                                                           machine, flash, image):
    machine.install(program, answer)
    words = [board, "--baud=9600", *plug_for(board, machine)]
    printed = shlex.split(flash(*words, "--dry-run").stdout)
    assert machine.calls == []

    flash(*words)
    given = machine.calls[-1]
    assert [re.sub(r"/dev/fd/\d+", f"image{extension}", word) for word in given] == printed
    assert program != "avrdude" or f"-P{words[-1]}" in given
    assert machine.flashed == image(board, extension, "--baud=9600")


@pytest.mark.parametrize("board, shown", [("uno", "-PPORT"), ("microbit", "serial SERIAL"),
                                          ("stm32vldiscovery", "--serial=SERIAL")])
def test_without_the_board_only_a_dry_run_works(board, shown, machine, flash):
    for program in ["avrdude", "openocd", "st-flash"]:
        machine.install(program)
    assert shown in flash(board, "--dry-run").stdout
    assert "found" in flash(board, status=1).stderr and machine.calls == []


@pytest.mark.parametrize("words", [[], ["-p", "auto"]], ids=["unnamed", "auto"])
def test_a_plain_adapter_is_flashed_only_when_named(words, machine, flash):
    machine.install("avrdude")
    printer = machine.plug(CH340)
    assert f"only used when named: {printer.port}" in flash("uno", *words, status=1).stderr
    uno = machine.plug(UNO)
    flash("uno", *words)
    flash("uno", "-p", printer.port)
    assert ports_in(machine.calls) == [str(uno.port), str(printer.port)]


def test_several_boards_are_flashed_only_when_asked_for(machine, flash):
    ports = [str(machine.plug(UNO).port) for _ in range(3)]
    machine.microbit()
    machine.install("avrdude", fails_on=ports[1])
    assert ", ".join(ports) in flash("uno", status=1).stderr and machine.calls == []

    said = flash("uno", "-p", "auto", "-p", ports[0], status=1).stderr
    assert ports_in(machine.calls) == ports
    assert re.findall(r"flashed uno on (\S+)", said) == ports[::2]
    assert f"{ports[1]}: avrdude could not flash uno (exit status 3)" in said
    assert said.endswith("1 of 3 boards could not be flashed\n")


def test_a_board_of_another_kind_is_refused_by_name_and_skipped_by_a_glob(machine, flash, tmp_path):
    machine.install("avrdude")
    uno, microbit, clone = machine.plug(UNO), machine.microbit(), machine.plug(CH340)
    (tmp_path / "by-id").symlink_to(microbit.port)
    assert "of the kind microbit, not uno" in flash("uno", "-p", "by-id", status=1).stderr
    flash("uno", "-p", machine.root / "dev/tty*", "-p", "./other")
    assert ports_in(machine.calls) == [str(uno.port), str(clone.port), "./other"]
    assert "none was found" in flash("uno", "-p./none*", status=1).stderr


def test_openocd_takes_the_probe_that_belongs_to_the_port(machine, flash):
    machine.install("openocd")
    boards = [machine.microbit() for _ in range(3)]
    flash("microbit", "-p", boards[1].port)
    serial = (boards[1].folder / "serial").read_text().strip()
    assert f"adapter serial {serial}" in machine.calls[0]
    assert "does not belong" in flash("microbit", "-p", machine.plug(FTDI).port, status=1).stderr
    assert len(machine.calls) == 1


@pytest.mark.parametrize("answer, fails_on, message", [
    (F103, "\0", "the chip is not the STM32F100RB"), ("", "\0", "the chip is not"),
    (F100, "read", "st-flash could not reach")])
def test_another_chip_is_not_written(answer, fails_on, message, machine, flash):
    machine.install("st-flash", answer, fails_on)
    machine.plug(STLINK, SERIAL, ports=0)
    assert message in flash("stm32vldiscovery", status=1).stderr
    assert ["write" in call for call in machine.calls] == [False]


def test_one_of_several_probes_must_be_named(machine, flash):
    machine.install("st-flash", F100)
    machine.plug(STLINK, "Qÿj\x06I\x85QV'\x11\ng", ports=0)  # an older one's bytes
    old = "51FF6A064985515627110A67"
    nucleo, adapter = machine.plug("0483:374b", SERIAL), machine.plug(FTDI)
    for words in [[], ["-p", "auto"], ["-p", adapter.port]]:
        said = flash("stm32vldiscovery", *words, status=1).stderr
        assert "name one with --programmer" in said and old in said
    assert machine.calls == []

    flash("stm32vldiscovery", "-p", nucleo.port)
    flash("stm32vldiscovery", "--programmer", old)
    assert [call[1] for call in machine.calls] == [f"--serial={serial}"
                                                   for serial in [SERIAL, SERIAL, old, old]]


@pytest.mark.parametrize("serial", [SERIAL, "6"], ids=["shared", "cut short"])
def test_probes_that_cannot_be_told_apart_work_only_alone(serial, machine, flash):
    machine.install("st-flash", F100)
    probe = machine.plug("0483:374b", serial)
    flash("stm32vldiscovery")
    assert machine.calls[-1][1] == f"--serial={serial if serial == SERIAL else ''}"
    machine.plug(STLINK, serial, ports=0)
    assert "one at a time" in flash("stm32vldiscovery", "-p", probe.port, status=1).stderr
    assert len(machine.calls) == 2


def test_a_nano_is_tried_with_both_bootloaders(machine, flash):
    port = machine.plug(CH340).port
    machine.install("avrdude", fails_on="-b115200")
    flash("nano", "-p", port)
    machine.install("avrdude")
    flash("nano", "-p", port)
    assert re.findall(r"'-b(\d+)", str(machine.calls)) == ["115200", "57600", "115200"]


def test_a_missing_flasher_is_named_with_where_to_get_it(machine, flash):
    machine.plug(WCH_LINK)
    assert "github.com/cnlohr/ch32fun" in flash("ch32v003", status=1).stderr
    machine.plug(STLINK, SERIAL, ports=0)
    assert "apt install stlink-tools" in flash("stm32vldiscovery", status=1).stderr


def test_the_attiny_has_a_programmer_and_a_line(rayquilt, start_rayquilt, machine):
    machine.install("avrdude")
    programmer, line = machine.plug(UNO), machine.plug(FTDI)
    words = ["render", "four-spheres", "--flash=attiny85", "-p", line.port, "-o", "out.png"]
    assert "--programmer" in rayquilt(*words, env=machine.environment, status=1).stderr
    start_rayquilt(*words, "--programmer", programmer.port, env=machine.environment)
    wait_until(lambda: select.select(line.lines, [], [], 0)[0], "a hello")
    assert ports_in(machine.calls) == [str(programmer.port)]
    assert not select.select(programmer.lines, [], [], 0)[0]


def test_render_flashes_and_then_uses_the_board(rayquilt, start_rayquilt, spawn, machine, tmp_path):
    machine.install("avrdude")
    machine.plug(CH340)
    uno = machine.plug(UNO)
    words = ["render", "sphereflake", "--size=11x7"]
    host = start_rayquilt(*words, "--flash=uno-ring", f"--timeout={PATIENCE}", "-o", "flashed.ppm",
                          env=machine.environment)
    wait_until(lambda: select.select(uno.lines, [], [], 0)[0], "a hello")
    spawn(BUILD / "firmware/rayquilt-simavr", "--mcu=atmega328p", "--clock=16000000", "flashed",
          stdin=uno.lines[0], stdout=uno.lines[0])
    host.finish()
    rayquilt(*words, "--emulate=native", "-o", "native.ppm")
    assert (tmp_path / "flashed.ppm").read_bytes() == (tmp_path / "native.ppm").read_bytes()
    assert ports_in(machine.calls) == [str(uno.port)]
