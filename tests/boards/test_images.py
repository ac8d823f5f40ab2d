"""Images, and the emulators that the host starts on them."""

import json
import os
import re
import struct
import subprocess
from pathlib import Path

import pytest

from bare import Running, emulator_words, manifest_of
from support.places import BUILD, FAST_TOOL
from support.running import free_port, wait_until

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
    whole = make_image(rayquilt, tmp_path, "native", name="whole.bin")
    assert struct.unpack_from("<4s4xI", scene) == (b"RQsc", len(whole))
    vistas = 2 * 96 if board == "attiny85" else 0  # which does not cull
    assert scene == whole[:len(whole) - vistas]

    make_image(rayquilt, tmp_path, board, name="image.hex")
    subprocess.run(["objcopy", "-Iihex", "-Obinary", "image.hex", "back"], cwd=tmp_path, check=True)
    assert (tmp_path / "back").read_bytes() == image
    sections = subprocess.check_output(["objdump", "-h", tmp_path / "image.hex"], text=True)
    assert int(re.search(r"\.sec1 +\w+ +(\w+)", sections)[1], 16) == manifest["flash_address"]


def test_the_sphereflake_takes_at_most_512_bytes_of_a_rings_flash(rayquilt, tmp_path):
    rayquilt("image", "sphereflake", "--board=microbit-ring", "-o", "a.bin")
    image = (tmp_path / "a.bin").read_bytes()
    assert 256 < len(image) - image.rindex(b"RQsc") <= 512


@pytest.mark.parametrize("board, usual, slow", [
    ("microbit", 0x01D7E000, 0x00275000), ("hifive1", 115200, 9600), ("attiny85", 26, 104)])
def test_baud_changes_one_word(board, usual, slow, rayquilt, tmp_path):
    manifest = manifest_of(board)
    place = manifest["builds"][0]["baud_address"] - manifest["flash_address"]
    image = bytearray(make_image(rayquilt, tmp_path, board))
    assert struct.unpack_from("<I", image, place) == (usual,)
    struct.pack_into("<I", image, place, slow)
    assert make_image(rayquilt, tmp_path, board, "--baud=9600") == image


def test_osccal_changes_one_byte(rayquilt, tmp_path):
    image = bytearray(make_image(rayquilt, tmp_path, "attiny85"))
    image[manifest_of("attiny85")["builds"][0]["osccal_address"]] = 0x8D
    for value in ["141", "0x8D"]:
        assert make_image(rayquilt, tmp_path, "attiny85", "--osccal", value) == image
    words = ["image", "four-spheres", "-o", "a.hex", "--board"]
    for value in ["0", "256", "1.5", "-3"]:
        assert "1 to 255" in rayquilt(*words, "attiny85", f"--osccal={value}", status=2).stderr
    assert "no use for --osccal" in rayquilt(*words, "uno", "--osccal=9", status=1).stderr


def read_universal_hex(text):
    """Holds the file to its specification, and gives the bytes for each board's id."""
    images, offset, previous = {}, 0, None
    for line in text.decode().splitlines(keepends=True):
        record = bytes.fromhex(line[1:])
        count, address, kind = struct.unpack_from(">BHB", record)
        data = record[4:-1]
        assert line[0] == ":" and sum(record) % 256 == 0 and count == len(data) <= 32
        assert previous not in [None, 0xB] or (offset % 512 == 0 and kind in [4, 1])
        if kind == 4:
            upper = int.from_bytes(data, "big")
        elif kind == 0xA:
            assert offset % 512 == len(":020000040000FA\n")
            board = int.from_bytes(data[:2], "big")
            images[board] = b""
        elif kind not in [1, 0xB, 0xC]:
            assert kind == (0 if board == 0x9900 else 0xD)
            assert (upper << 16) + address == len(images[board])
            images[board] += data
        offset, previous = offset + len(line), kind
    assert text.endswith(b":00000001FF\n") and text.count(b":00000001FF") == 1
    return images


@pytest.mark.parametrize("spheres", [1, 2, 3, 5, 8, 13, 1500])
def test_a_universal_hex_holds_both_images(spheres, rayquilt, tmp_path):
    (tmp_path / "row.lua").write_text(f"""camera {{ from = {{0, -90, 0}}, at = {{0, 0, 0}} }}
        for i = 1, {spheres} do sphere {{ center = {{i % 45, 0, i // 45}}, radius = 0.4 }} end""")

    def image(board, name):
        rayquilt("image", "row.lua", "--board", board, "-o", name, tool=FAST_TOOL)
        return (tmp_path / name).read_bytes()

    assert list(read_universal_hex(image("microbit-any", "both.hex")).items()) == [
        (0x9900, image("microbit", "v1.bin")), (0x9903, image("microbit-v2", "v2.bin"))]


@pytest.mark.parametrize("board, name, message", [
    ("microbit-any", "a.bin", "only a .hex"), ("uno", "a.uf2", "no loader that takes a .uf2")])
def test_a_format_that_the_board_cannot_take_is_refused(board, name, message, rayquilt, tmp_path):
    result = rayquilt("image", "four-spheres", "--board", board, "-o", name, status=1)
    assert message in result.stderr and os.listdir(tmp_path) == []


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
