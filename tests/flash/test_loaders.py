"""Flashing a Pico, whose loader and firmware take turns on its USB socket."""

import json
import struct
import termios

import pytest

from support.running import wait_until

RUNNING = {"pico": "2e8a:000a", "pico2": "2e8a:0009"}
LOADER = {"pico": "2e8a:0003", "pico2": "2e8a:000f"}
FAMILY = {"pico": 0xE48BFF56, "pico2": 0xE48BFF59}


def plug_running(machine, board, socket=None):
    return machine.plug(RUNNING[board], "E6605838", f"rayquilt {board}", socket=socket)


def plug_loader(machine, board, socket=None):
    loader = machine.plug(LOADER[board], "E0C9125B", ports=0, socket=socket)
    return loader.add_disk(partitioned=True)


def was_touched(device):
    return termios.tcgetattr(device.lines[0])[5] == termios.B1200


def start_image(machine, loader, board, expected):
    wait_until(lambda: loader.received("rayquilt.uf2") == expected, "the image")
    loader.unplug()
    plug_running(machine, board, loader.folder)


@pytest.mark.parametrize("board", RUNNING)
def test_a_uf2_holds_the_image_in_numbered_blocks(board, image):
    blocks = list(struct.iter_unpack("<8I476sI", image(board, ".uf2")))
    for number, (*head, _, tail) in enumerate(blocks):
        assert head == [0x0A324655, 0x9E5D5157, 0x2000, 0x10000000 + 256 * number, 256, number,
                        len(blocks), FAMILY[board]] and tail == 0x0AB16F30
    plain = image(board, ".bin")
    assert b"".join(block[8][:256] for block in blocks) == plain + b"\xff" * (-len(plain) % 256)


def test_ports_lists_picos_in_either_state(rayquilt, machine):
    expected = {str(plug_running(machine, board).port): board for board in RUNNING}
    expected |= {str(plug_loader(machine, board).disk): board for board in LOADER}
    rows = json.loads(rayquilt("ports", "--json", env=machine.environment).stdout)
    assert {row["path"]: row["board"] for row in rows} == expected


@pytest.mark.parametrize("board, other", [("pico", "pico2"), ("pico2", "pico")])
def test_auto_flashes_only_our_picos_of_that_chip(board, other, machine, start_flash, image):
    others = [plug_running(machine, other), machine.plug(RUNNING[board], "E661", "Pico")]
    others_loader = plug_loader(machine, other).mount()
    running, waiting = plug_running(machine, board), plug_loader(machine, board).mount()
    tool = start_flash(board, "-p", "auto")
    wait_until(lambda: was_touched(running), "1200 baud")
    running.unplug()
    for loader in [plug_loader(machine, board, running.folder).mount(), waiting]:
        start_image(machine, loader, board, image(board, ".uf2"))
    assert tool.finish().count(f"flashed {board} on") == 2
    assert not any(map(was_touched, others)) and others_loader.received("rayquilt.uf2") is None


def test_a_pico_with_other_firmware_is_not_opened_even_when_named(machine, flash):
    stranger = machine.plug(RUNNING["pico"], "E661", "Pico")
    for words in [[], ["-p", stranger.port]]:
        assert "BOOTSEL" in flash("pico", *words, status=1).stderr
    assert not was_touched(stranger)


def test_a_dry_run_leaves_a_pico_running(machine, flash):
    pico = plug_running(machine, "pico")
    assert flash("pico", "--dry-run").stdout == "cp image.uf2 DRIVE\n" and not was_touched(pico)


def test_a_pico_that_does_not_do_its_part_is_a_failure(machine, flash):
    pico = plug_running(machine, "pico")
    assert "drive did not appear" in flash("pico", "--timeout=0.1", status=1).stderr
    pico.unplug()
    loader = plug_loader(machine, "pico")
    assert f"mount -b {loader.disk}`" in flash("pico", "--timeout=0.1", status=1).stderr
    loader.mount()
    assert "did not start the image" in flash("pico", "--timeout=0.1", status=1).stderr
