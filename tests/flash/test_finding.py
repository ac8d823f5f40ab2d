"""Which ports count as boards, and that the others are left alone."""

import fcntl
import json
import os
import select
import subprocess
import time

import pytest

from machine import CH340, DAPLINK, FTDI, JLINK, MEGA, STLINK, UNO
from support.places import FAST_TOOL
from support.running import wait_until

KNOWN = [("uno", UNO, "", ""), ("uno", "2341:006a", "", ""), ("uno", "2a03:0043", "", ""),
         ("microbit", DAPLINK, "9900000031", ""), ("microbit", DAPLINK, "9901000031", ""),
         *(("microbit-v2", DAPLINK, f"990{digit}360259", "") for digit in "3456"),
         ("mega", MEGA, "", ""), ("mega", "2a03:0010", "", ""),
         ("hifive1", JLINK, "000979004978", ""), ("hifive1", "1366:1061", "000979017049", "")]
STRANGERS = [(CH340, "", "USB Serial"), (FTDI, "A50285BI", "FT232R USB UART"),
             (DAPLINK, "0240000031", "DAPLink CMSIS-DAP"), (JLINK, "001050012345", "J-Link"),
             ("2e8a:000a", "E660", "Pico"), ("2e8a:000a", "E661", "rayquilt pico of my own")]


def test_ports_tells_boards_from_possible_boards(rayquilt, machine):
    expected = {}
    for board, *identity in KNOWN + [(None, *stranger) for stranger in STRANGERS]:
        expected[str(machine.plug(*identity).port)] = (board, board is None)
    first, second = machine.plug(JLINK, "000979000001", ports=2).ports
    expected |= {str(first): ("hifive1", False), str(second): (None, False)}
    machine.plug(STLINK, ports=0)
    machine.plug("0781:5581", "4C53", "a memory stick", ports=0).add_disk().mount()

    rows = json.loads(rayquilt("ports", "--json", env=machine.environment).stdout)
    assert {row["path"]: (row["board"], row["possible_board"]) for row in rows} == expected
    table = rayquilt("ports", env=machine.environment).stdout
    assert table.count("possibly a board: name it with -p") == len(STRANGERS)


def test_a_devices_own_words_stay_text(rayquilt, machine):
    machine.plug(UNO, "1; shutdown", "Uno \x1b[2J")
    row, = json.loads(rayquilt("ports", "--json", env=machine.environment).stdout)
    assert (row["description"], row["serial"]) == ("Uno ?[2J", "")


def was_written(line):
    return bool(select.select([line], [], [], 0)[0])


def test_auto_opens_the_first_port_of_boards_and_nothing_else(start_rayquilt, machine):
    strangers = [machine.plug(*identity) for identity in STRANGERS]
    machine.counts["ttyACM"] = 8  # so that the first port is ttyACM9, and the second ttyACM10
    hifive = machine.plug(JLINK, "000979004978", ports=2)
    start_rayquilt("render", "four-spheres", "-p", "auto", "-o", "out.png", env=machine.environment)
    wait_until(lambda: was_written(hifive.lines[0]), "a hello")
    late = machine.plug(UNO)
    wait_until(lambda: was_written(late.lines[0]), "a hello to a board that came later")
    assert not any(was_written(device.lines[-1]) for device in [*strangers, hifive])


def test_a_bootloader_hears_nothing_at_another_rate(start_rayquilt, machine):
    arduinos = [machine.plug(MEGA), machine.plug(CH340)]
    microbit = machine.microbit()  # opened last, and yet called first
    started = time.monotonic()
    start_rayquilt("render", "four-spheres", "--baud=500000", "-o", "out.png",
                   *(f"--port={device.port}" for device in [*arduinos, microbit]),
                   env=machine.environment)
    wait_until(lambda: any(was_written(device.lines[0]) for device in arduinos), "a hello")
    assert time.monotonic() - started > 1.5 and was_written(microbit.lines[0])
    wait_until(lambda: all(was_written(device.lines[0]) for device in arduinos), "both hellos")


def complaint(start_rayquilt, port, **options):
    render = start_rayquilt("render", "four-spheres", "-p", port, "-o", "out.png", **options)
    render.wait_for(f"{port}: ")
    return render.output


def test_a_port_that_another_has_locked_is_busy(start_rayquilt, machine):
    port = machine.plug(UNO).port
    with open(os.open(port, os.O_RDWR | os.O_NOCTTY)) as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "the port is busy" in complaint(start_rayquilt, port)


NO_LOCKS = "#include <errno.h>\nint {}(void) {{ errno = ENOLCK; return -1; }}\n"


@pytest.mark.parametrize("call, what", [("flock", "the port"), ("fcntl", "kept.quilt")])
def test_any_other_failure_to_lock_is_named(call, what, spawn, machine, tmp_path):
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "no_locks.so"],
                   input=NO_LOCKS.format(call), text=True, check=True)
    render = spawn(FAST_TOOL, "render", "four-spheres", "-p", machine.plug(UNO).port, "-o",
                   "out.png", "--quilt=kept.quilt",
                   env={"LD_PRELOAD": str(tmp_path / "no_locks.so")})
    render.wait_for(f"cannot lock {what}: No locks available")
