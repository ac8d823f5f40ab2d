"""The Picos' images, run from reset through their boot ROMs in rp2350js."""

import json
import shutil
import socket
import struct
import subprocess
import zlib

import pytest

from bare import Running, make_firmware, manifest_of
from support.places import BUILD, FAST_TOOL
from support.running import PATIENCE, run_tool

FIRMWARE = BUILD / "firmware"
FLASH = 0x10000000
GREETING, TILE, FAULT, PULSE = 0xC7, 0xD4, 0xC6, 0xD8
LENGTHS = {GREETING: 77, TILE: 33, FAULT: 10, PULSE: 4}
CANCEL = b"\x18"


@pytest.fixture(params=["pico", "pico2"])
def board(request):
    return request.param


def image_of(board, folder, scene="four-spheres"):
    path = folder / "image.uf2"
    run_tool("image", scene, "--board", board, "-o", path, tool=FAST_TOOL)
    return path


def patch(image, address, data):
    block, offset = divmod(address - FLASH, 256)
    with image.open("r+b") as file:
        file.seek(512 * block + 32 + offset)
        file.write(data)


def words_for(board, image, *options, folder=FIRMWARE):
    return [*(word.format(uf2=image, folder=folder)
              for word in manifest_of(board)["emulator"]["words"]), *options]


class Pico(Running):
    def __init__(self, spawn, board, image, *options):
        self.report_path = image.with_name("report.json")
        super().__init__(spawn, words_for(board, image, "--report", self.report_path, *options))

    def request(self, body):
        frame = struct.pack("<I", zlib.crc32(body)) + body
        escaped = frame.replace(b"\x7D", b"\x7D\x5D").replace(b"\x7E", b"\x7D\x5E")
        self.line.sendall(b"\x7E" + escaped + b"\x7E")

    def answer(self):
        kind = self.read(1)
        return kind + self.read(LENGTHS[kind[0]] - 1)

    def greet(self):
        self.request(b"H\x09")
        while (answer := self.answer())[:2] != bytes([GREETING, 9]):
            pass
        return answer

    def run(self, side, samples=1, pulse_period=0):
        """Asks for all of a square picture, whose side is a multiple of 3."""
        self.request(struct.pack("<cBBB6H5H", b"R", 1, (side // 3)**2, pulse_period,
                                 0, 0, 3, 0, side, side, side, side, samples, 0, 0))

    def tiles(self, side):
        self.run(side)
        return [self.answer()[:29] for _ in range((side // 3)**2)]

    def report(self):
        self.hang_up()
        return json.loads(self.report_path.read_text())


def test_both_cores_share_a_run_within_their_proved_stacks(board, tmp_path, spawn):
    pico = Pico(spawn, board, image_of(board, tmp_path, "sphereflake"))
    assert board.encode() + b"\0" in pico.greet()
    assert [tile[1] for tile in pico.tiles(18)] == list(reversed(range(36)))
    report, build = pico.report(), manifest_of(board)["builds"][0]
    first, second = report["cores"]
    assert second["instructions"] > 0.4 * (first["instructions"] + second["instructions"])
    assert 0 < first["stack_bytes"] <= build["stack_bytes"] <= 2048 - build["static_bytes"]
    assert 1000 < second["stack_bytes"] <= build["second_core"]["stack_bytes"] <= 2048
    assert report["led_changes"] > 0
    if board == "pico":  # as the Pico SDK leaves it for this flash
        assert report["flash_reads"] == {"enabled": True, "divisor": 4, "continuous": True,
                                         "ctrlr0": 0x005F0300, "spi_ctrlr0": 0xA0002022}


def test_both_lines_give_the_same_and_the_port_leads_to_the_loader(board, tmp_path, spawn):
    image = image_of(board, tmp_path)
    wired = Pico(spawn, board, image, "--uart")
    assert wired.answer()[:2] == bytes([GREETING, 0])
    plugged = Pico(spawn, board, image, "--touch", "--id=0123456789ABCDEF")
    assert plugged.tiles(6) == wired.tiles(6)
    report = plugged.report()
    assert (report["product"], report["serial_number"]) == (f"rayquilt {board}", "0123456789ABCDEF")
    assert report["in_loader"] and not wired.report()["in_loader"]


def test_a_scene_is_uploaded_and_drawn_as_on_the_pc(board, tmp_path, spawn):
    render = ["render", "still-life", "--size=7x5", "--samples=1"]
    image = image_of(board, tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        running = spawn(FAST_TOOL, *render, "-o", tmp_path / "pico.ppm", "--timeout=170",
                        "-p", f"tcp://127.0.0.1:{server.getsockname()[1]}")
        with server.accept()[0] as line:
            spawn(*words_for(board, image), stdin=line, stdout=line)
    running.finish()
    run_tool(*render, "-o", tmp_path / "pc.ppm", "--emulate=native", tool=FAST_TOOL)
    assert (tmp_path / "pico.ppm").read_bytes() == (tmp_path / "pc.ppm").read_bytes()


def test_a_dear_pixel_has_a_pulse_and_is_called_off(board, tmp_path, spawn):
    pico = Pico(spawn, board, image_of(board, tmp_path))
    expected = pico.tiles(6)
    pico.run(3, samples=4096, pulse_period=1)
    assert pico.answer()[0] == PULSE
    pico.line.sendall(CANCEL)
    pico.request(b"H\x09")
    while (kind := pico.answer()[0]) == PULSE:
        pass
    assert kind == GREETING
    assert pico.tiles(6) == expected


def test_a_fault_of_the_second_core_is_reported_and_the_chip_restarts(board, tmp_path, spawn):
    image = image_of(board, tmp_path)
    symbols = subprocess.check_output(["arm-none-eabi-nm", FIRMWARE / f"{board}.elf"], text=True)
    address = next(int(line[:8], 16) for line in symbols.splitlines()
                   if line.endswith(" firmware_second_core"))
    patch(image, address, struct.pack("<H", 0xDE00))
    pico = Pico(spawn, board, image)
    pico.run(3)
    assert struct.unpack("<BBI", pico.answer()[:6]) == (FAULT, 3, address)
    report = pico.report()
    assert report["restarts"] == 1 and not report["in_loader"]


def test_the_rom_refuses_an_image_whose_first_block_is_spoiled(board, tmp_path):
    image = image_of(board, tmp_path)
    code = (FIRMWARE / f"{board}.bin").read_bytes()
    if board == "pico":
        mirrored = zlib.crc32(bytes(int(f"{byte:08b}"[::-1], 2) for byte in code[:252]))
        checksum = int(f"{mirrored ^ 0xFFFFFFFF:032b}"[::-1], 2)
        assert code[252:256] == struct.pack("<I", checksum), f"boot2 must end in {checksum:#010X}"
    patch(image, FLASH + (0 if board == "pico" else code.index(b"\xD3\xDE\xFF\xFF")), b"??")
    result = subprocess.run(words_for(board, image, "--report=/dev/null"), text=True,
                            stdin=subprocess.DEVNULL, capture_output=True)
    assert result.returncode == 1 and "boot ROM rejects the image" in result.stderr


def test_without_the_emulator_it_says_how_to_get_it(board, tmp_path):
    shutil.copytree(FIRMWARE / "rp2", tmp_path / "rp2", ignore=lambda *_: ["node_modules"])
    result = subprocess.run(words_for(board, "image.uf2", folder=tmp_path), text=True,
                            capture_output=True)
    assert result.returncode == 1 and "`make emulators`" in result.stderr


ONE_INSTRUCTION = """
require("./thumb");
const chip = new (require("rp2350js").RP2350)({ coreArch: "arm" });
for (const [halves, registers] of JSON.parse(process.argv[1])) {
  chip.sram16.set(halves);
  chip.armCore0.regs.r.set(registers);
  chip.armCore0.PC = 0x20000000;
  chip.armCore0.executeInstruction();
  console.log(chip.armCore0.regs.r[1], chip.armCore0.regs.r[0]);
}
"""


def test_the_instructions_that_the_runner_mends():
    left, right = 0x89ABCDEF, 0x76543211
    start = [1, 2, left, right]
    cases = [([0xF383, 0x0008], start, 2 << 32 | 255),  # usat r0, #8, r3
             ([0xFBE2, 0x0103], start, (2 << 32) + 1 + left * right),  # umlal r0, r1, r2, r3
             ([0xFBC2, 0x0103], start, ((2 << 32) + 1 + (left - 2**32) * right) % 2**64)]  # smlal
    lines = subprocess.check_output(
        ["node", "-e", ONE_INSTRUCTION, json.dumps([case[:2] for case in cases])],
        cwd=FIRMWARE / "rp2", text=True).splitlines()
    assert lines == ["{} {}".format(*divmod(case[2], 2**32)) for case in cases]


GREEDY_SECOND_CORE = """#include "firmware/dual_core/board.h"
void firmware_main(void) { board_start_second_core(); }
void firmware_fault(uint8_t cause, uint32_t address) { (void)cause, (void)address; }
void firmware_second_core(void) {
    for (volatile uint8_t bytes[2049];;) { bytes[board_fetch()] = bytes[0]; }
}
"""


def test_the_second_core_is_held_to_its_budget(tmp_path):
    (tmp_path / "greedy.c").write_text(GREEDY_SECOND_CORE)
    result = make_firmware("pico", tmp_path, tmp_path / "greedy.c")
    assert result.returncode != 0
    assert "over the budget of 2048" in result.stderr and "on_second_core" in result.stderr
