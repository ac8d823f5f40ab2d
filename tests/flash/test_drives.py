"""Flashing through a board's drive. The tests play the board, and install no flasher."""

import shlex
import signal

import pytest

from machine import DAPLINK, JLINK
from support.running import wait_until

pytestmark = pytest.mark.slow

REFUSAL = "error: The hex file cannot be decoded.\r\ntype: user\r\n"


def take(device, expected, name="rayquilt.hex"):
    wait_until(lambda: device.received(name) == expected, "the image")


@pytest.mark.parametrize("board", ["microbit", "hifive1"])
def test_a_mounted_drive_needs_no_other_program(board, machine, flash, start_flash, image):
    device = (machine.microbit() if board == "microbit" else
              machine.plug(JLINK, "000979004978", ports=2).add_disk())
    device.mount(FAIL="from an earlier image")
    assert shlex.split(flash(board, "--dry-run").stdout) == ["cp", "image.hex", str(device.drive)]
    tool = start_flash(board)
    take(device, image(board, ".hex"))
    device.mount()
    assert tool.finish() == f"rayquilt: flashed {board} on {device.port} with the firmware 'full'\n"


def test_a_class_of_microbits_takes_one_command(machine, start_flash, image):
    kinds = ["9900", "9901", "9903", "9904", "9905", "9906"]
    boards = [(machine.microbit(kinds[n % 6]).mount(), n % 6 >= 2) for n in range(25)]
    images = [image("microbit", ".hex"), image("microbit-v2", ".hex")]
    tool = start_flash("microbit-any", "-p", "auto")
    for device, is_v2 in boards:  # all have their image before any has answered
        take(device, images[is_v2])
    for number, (device, _) in enumerate(boards):
        device.mount(**({"FAIL": REFUSAL} if number == 7 else {}))
    said = tool.finish(1)
    assert (said.count("flashed microbit on"), said.count("flashed microbit-v2 on")) == (8, 16)
    assert f"{boards[7][0].port}: the board refused" in said and "1 of 25 boards" in said


@pytest.mark.parametrize("board, kind", [("microbit", "9904"), ("microbit-ring", "9903"),
                                         ("microbit-v2", "9901")])
def test_a_microbit_never_gets_the_other_versions_image(board, kind, machine, flash):
    machine.install("openocd")
    device = machine.microbit(kind).mount()
    for words in [[], ["-p", "auto"], ["-p", device.port], ["-p", device.drive]]:
        assert "is a board of the kind microbit" in flash(board, *words, status=1).stderr
    assert machine.calls == [] and device.received("rayquilt.hex") is None


def test_a_board_may_be_named_by_its_drive(machine, start_flash, image):
    other, device = machine.microbit().mount(), machine.microbit().mount()
    tool = start_flash("microbit", "-p", device.drive)
    take(device, image("microbit", ".hex"))
    device.mount()
    tool.finish()
    assert other.received("rayquilt.hex") is None


def test_what_a_drive_refuses_is_reported(machine, start_flash, image):
    device = machine.microbit().mount()
    tool = start_flash("microbit")
    take(device, image("microbit", ".hex"))
    device.mount(FAIL=REFUSAL)
    assert "FAIL.TXT says:\n  error: The hex file cannot be decoded.\n" in tool.finish(1)


def test_a_drive_that_is_not_mounted_is_waited_for(machine, flash, start_flash, image):
    device = machine.microbit()
    advice = f"udisksctl mount -b {device.disk}"
    assert advice in flash("microbit", "--timeout=0.1", status=1).stderr
    tool = start_flash("microbit")
    tool.wait_for(advice)
    take(device.mount(), image("microbit", ".hex"))
    device.mount()
    tool.finish()


def test_a_drive_that_never_answers_is_not_taken_at_its_word(machine, flash):
    machine.microbit().mount()
    assert "its answer is unknown" in flash("microbit", "--timeout=0.1").stderr


def test_a_drive_that_takes_nothing_is_a_failure(machine, flash):
    (machine.microbit().mount().drive / "rayquilt.hex").symlink_to("/dev/full")
    assert "No space left" in flash("microbit", "--timeout=0.1", status=1).stderr


def test_other_drives_are_never_written(machine, flash):
    others = [machine.plug(DAPLINK, "9900000031", "in maintenance mode", ports=0),
              machine.plug(DAPLINK, "0240000031", "another maker's board"),
              machine.plug("0781:5581", "9900", "a memory stick", ports=0)]
    for device in others:
        device.add_disk().mount()
        assert "does not belong" in flash("microbit", "-p", device.drive, status=1).stderr
    assert "no microbit was found" in flash("microbit", "-p", "auto", status=1).stderr
    assert not any(device.received("rayquilt.hex") for device in others)


def test_ctrl_c_ends_a_renders_wait_for_a_drive(machine, start_rayquilt):
    machine.microbit()
    render = start_rayquilt("render", "four-spheres", "--flash=microbit", "-o", "out.png",
                            env=machine.environment)
    render.wait_for("udisksctl")
    render.send_signal(signal.SIGINT)
    assert render.finish(130).endswith("interrupted\n")
