"""Images, and the emulators and flashers that the host starts on them."""

import json
import os
import pty
import re
import select
import shlex
import struct
import subprocess
import sys
import tty
from pathlib import Path

import pytest

from bare import Running, emulator_words, manifest_of
from support.places import BUILD
from support.running import PATIENCE, free_port, wait_until

BY_HAND = ["qemu-system-arm", "-M", "microbit", "-global", "nrf51-soc.sram-size=512", "-nodefaults",
           "-display", "none", "-device", "loader,file=flake.hex"]


def render(rayquilt, folder, *workers):
    rayquilt("render", "sphereflake", "--size=11x7", "-o", "out.ppm", *workers)
    return (folder / "out.ppm").read_bytes()


def test_an_image_started_by_hand_serves_over_tcp(rayquilt, spawn, tmp_path):
    rayquilt("image", "sphereflake", "--board=microbit-ring", "-o", "flake.hex")
    port = free_port()
    spawn(*BY_HAND, "-serial", f"tcp:127.0.0.1:{port},server=on").wait_for("waiting for connection")
    assert (render(rayquilt, tmp_path, f"--port=tcp://127.0.0.1:{port}") ==
            render(rayquilt, tmp_path, "--emulate=native"))


def test_an_image_started_by_hand_serves_over_a_pty(rayquilt, spawn, tmp_path):
    rayquilt("image", "sphereflake", "--board=microbit-ring", "-o", "flake.hex")
    qemu = spawn(*BY_HAND, "-serial", "pty")
    pty = wait_until(lambda: re.search(r"(/dev/pts/\d+) ", qemu.output), "QEMU's pty")[1]
    assert (render(rayquilt, tmp_path, "--port", pty) ==
            render(rayquilt, tmp_path, "--emulate=native"))


def make_image(rayquilt, folder, board, *options, name="image.bin"):
    rayquilt("image", "four-spheres", "--board", board, "-o", name, *options)
    return (folder / name).read_bytes()


@pytest.mark.parametrize("board", ["microbit", "hifive1", "netduinoplus2", "attiny85"])
def test_hex_and_bin_hold_firmware_and_scene(board, rayquilt, tmp_path):
    manifest = manifest_of(board)
    build = manifest["builds"][0]
    image = make_image(rayquilt, tmp_path, board)
    assert image.startswith((BUILD / "firmware" / build["code"]).read_bytes())
    scene = image[build["scene_address"] - manifest["flash_address"]:]
    assert struct.unpack_from("<4s4xI", scene) == (b"RQsc", len(scene))

    make_image(rayquilt, tmp_path, board, name="image.hex")
    subprocess.run(["objcopy", "-Iihex", "-Obinary", "image.hex", "back"], cwd=tmp_path, check=True)
    assert (tmp_path / "back").read_bytes() == image
    sections = subprocess.check_output(["objdump", "-h", tmp_path / "image.hex"], text=True)
    assert int(re.search(r"\.sec1 +\w+ +(\w+)", sections)[1], 16) == manifest["flash_address"]


@pytest.mark.parametrize("board, usual, slow", [
    ("microbit", 0x01D7E000, 0x00275000), ("hifive1", 115200, 9600), ("attiny85", 26, 104)])
def test_baud_changes_one_word(board, usual, slow, rayquilt, tmp_path):
    manifest = manifest_of(board)
    place = manifest["builds"][0]["baud_address"] - manifest["flash_address"]
    image = bytearray(make_image(rayquilt, tmp_path, board))
    assert struct.unpack_from("<I", image, place) == (usual,)
    struct.pack_into("<I", image, place, slow)
    assert make_image(rayquilt, tmp_path, board, "--baud=9600") == image


def test_the_chip_runs_at_the_images_baud(rayquilt, spawn, tmp_path):
    make_image(rayquilt, tmp_path, "attiny85", "--baud=9600", name="image.hex")
    board = Running(spawn, [*emulator_words(manifest_of("attiny85"), "image.hex"), "--pins=9600"])
    assert b"attiny85" in board.read(64)


def test_a_scene_too_rich_names_the_boards_that_would_do(rayquilt):
    result = rayquilt("image", "cornell-box", "--board=attiny85", "-o", "image.hex", status=1)
    assert re.search("lacks .*glass.*Boards that would do: .*microbit,", result.stderr)


@pytest.mark.parametrize("words", [["image", "-o", "a.hex", "--board"], ["flash", "--board"],
                                   ["render", "-o", "a.png", "--emulate"]], ids=lambda w: w[0])
def test_a_scene_too_large_is_refused_with_both_figures(words, rayquilt, tmp_path):
    (tmp_path / "many.lua").write_text("""camera { from = {0, -90, 0}, at = {0, 0, 0} }
        for i = 1, 2000 do sphere { center = {i % 45, 0, i // 45}, radius = 0.4 } end""")
    info = json.loads(rayquilt("info", "many.lua", "--json").stdout)
    message = rayquilt(*words, "uno", "many.lua", status=1).stderr
    room = int(re.search(rf"holds (\d+) bytes where the scene needs {info['bytes']}\.", message)[1])
    assert room in [build["scene_room"] for build in manifest_of("uno")["builds"]]
    assert f"Boards that would do: {', '.join(info['boards'])}." in message
    assert os.listdir(tmp_path) == ["many.lua"]


def fake_program(folder, name, status=0):
    """Stands in for a flasher: records its words and the image that they name."""
    (folder / name).write_text(f"""#!{sys.executable}
import json, re, sys
json.dump(sys.argv[1:], open("words.json", "w"))
open("flashed", "wb").write(open(re.search(r"/dev/fd/\\d+", str(sys.argv))[0], "rb").read())
sys.exit({status})
""")
    (folder / name).chmod(0o755)
    return {"PATH": str(folder)}


@pytest.mark.parametrize("board, program, name", [
    ("uno", "avrdude", "image.hex"), ("attiny85", "avrdude", "image.hex"),
    ("microbit-ring", "openocd", "image.hex"), ("hifive1", "openocd", "image.hex"),
    ("stm32vldiscovery", "st-flash", "image.bin")])
def test_the_flasher_gets_the_image_and_the_dry_runs_words(board, program, name, rayquilt,
                                                           tmp_path):
    port = tmp_path / "it's a $(port) {hex}"
    port.touch()
    words = ["flash", "four-spheres", "--board", board, "--baud=9600", "-p", port]
    environment = fake_program(tmp_path, program)
    printed = shlex.split(rayquilt(*words, "--dry-run", env=environment).stdout)
    assert not (tmp_path / "flashed").exists()

    rayquilt(*words, env=environment)
    given = json.loads((tmp_path / "words.json").read_text())
    assert [program, *(re.sub(r"/dev/fd/\d+", name, word) for word in given)] == printed
    assert program != "avrdude" or f"-P{port}" in given
    assert (tmp_path / "flashed").read_bytes() == make_image(rayquilt, tmp_path, board,
                                                             "--baud=9600", name=name)


def test_a_serial_flasher_runs_on_each_port(rayquilt, tmp_path):
    for name in ["ttyA", "ttyB"]:
        (tmp_path / name).touch()
    words = ["flash", "four-spheres", "--board=uno", "-p", "./tty*", "-p", "./other"]
    ports = ["./ttyA", "./ttyB", "./other"]
    assert re.findall(r" -P(\S+)", rayquilt(*words, "--dry-run").stdout) == ports
    environment = fake_program(tmp_path, "avrdude")
    assert re.findall(r"flashed uno on (\S+)", rayquilt(*words, env=environment).stderr) == ports
    assert "none was found" in rayquilt(*words[:3], "-p./none*", env=environment, status=1).stderr


def test_render_flashes_and_then_uses_the_board(rayquilt, start_rayquilt, spawn, tmp_path):
    near, far = pty.openpty()
    with open(near, "rb"), open(far, "rb"):
        tty.setraw(far)
        host = start_rayquilt("render", "sphereflake", "--size=11x7", "--flash=uno-ring", "-p",
                              os.ttyname(far), f"--timeout={PATIENCE}", "-o", "flashed.ppm",
                              env=fake_program(tmp_path, "avrdude"))
        wait_until(lambda: select.select([near], [], [], 0)[0], "the host's greeting")
        spawn(*emulator_words(manifest_of("uno-ring"), "flashed"), stdin=near, stdout=near)
        host.finish()
    assert (tmp_path / "flashed.ppm").read_bytes() == render(rayquilt, tmp_path, "--emulate=native")


def test_a_flasher_that_fails_or_is_missing_is_named(rayquilt, tmp_path):
    words = ["flash", "four-spheres", "--board=stm32vldiscovery"]
    assert "stlink-tools" in rayquilt(*words, env={"PATH": str(tmp_path)}, status=1).stderr
    failing = fake_program(tmp_path, "st-flash", status=3)
    assert "st-flash could not flash" in rayquilt(*words, env=failing, status=1).stderr


def test_a_missing_emulator_is_named_with_its_package(rayquilt, tmp_path):
    result = rayquilt("render", "four-spheres", "--emulate=hifive1", "-o", "out.png", status=1,
                      env={"PATH": str(tmp_path)})
    assert re.search("qemu-system-riscv32.*qemu-system-misc", result.stderr)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_emulators_die_with_a_killed_host_and_leave_no_files(start_rayquilt, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    host = start_rayquilt("render", "four-spheres", "--size=4000x4000", "-o", "out.png",
                          "--emulate=microbit", "--emulate=hifive1", "--emulate=uno",
                          env={"TMPDIR": str(temporary)})
    wait_until(lambda: len(host.children) == 3, "three emulators")
    children = host.children
    host.kill()
    wait_until(lambda: not any(map(is_running, children)), "the emulators to end")
    assert os.listdir(temporary) == []
