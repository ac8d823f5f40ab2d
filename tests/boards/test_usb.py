"""The Picos' start-up and USB serial port, on the PC between a strict chip and a strict host."""

import random
import shutil
import struct

import pytest

from bare import manifest_of
from rp2_model import ACK, NAK, STALL, UNIQUE_ID, Rp2, compile_board, field
from usb_host import DATA_IN, DATA_OUT, NOTIFICATION, Host, line_coding


@pytest.fixture(scope="module", params=["pico", "pico2"])
def compiled(request, tmp_path_factory):
    manifest = manifest_of(request.param)
    return manifest, compile_board(manifest, tmp_path_factory.mktemp(request.param))


@pytest.fixture
def chip(compiled, tmp_path):
    manifest, library = compiled
    chip = Rp2(shutil.copy(library, tmp_path), manifest["chip"] == "RP2350")
    yield chip
    assert chip.mistakes == []


@pytest.fixture
def host(chip):
    host = Host(chip)
    host.enumerate_as_linux()
    return host


def take(chip):
    received = b""
    while chip.code.board_can_receive():
        received += bytes([chip.code.board_receive()])
    return received


def give(chip, data):
    for byte in data:
        assert chip.code.usb_serial_send(byte)


def check_both_ways(host):
    for text in (b"one", b"two", b"three"):
        assert host.insist(DATA_OUT, text) == ACK
        assert take(host.chip) == text
        give(host.chip, text.upper())
        assert host.drain() == text.upper()


def test_clocks_pins_and_uart(chip, compiled):
    assert chip.core_hertz() == compiled[0]["clock"]
    assert (chip.usb_hertz(), chip.timer_hertz()) == (48e6, 1e6)
    assert chip.uart_hertz() / 16 / chip.uart_divisor == pytest.approx(921600, rel=0.002)
    assert (chip["uart", 0x2C], chip["uart", 0x30]) == (0x70, 0x301)  # 8N1, and both ways
    (tx_function, tx_pad), (rx_function, rx_pad) = chip.pin(0), chip.pin(1)
    assert (tx_function, rx_function) == (2, 2)
    assert not tx_pad & 0x180  # neither isolated nor disabled
    assert rx_pad & 0x14C == 0x48  # an input, and pulled up


def test_an_idle_board_sleeps_and_blinks_and_a_busy_one_shines(chip):
    seen = []

    def sleep():
        seen.append(chip.led())
        chip.now = chip["timer", 0x10]
        if len(seen) == 64:
            chip.uart_input.append(0x5A)

    chip.on_sleep = sleep
    assert chip.code.board_receive() == 0x5A
    assert sum(seen) == 4 and chip.now == pytest.approx(4e6, rel=0.1)
    assert chip.led()
    enabled = chip["nvic", 0x100] | chip["nvic", 0x104] << 32
    assert enabled == sum(1 << irq for irq in ((0, 14, 33) if chip.rp2350 else (0, 5, 20)))
    assert chip["uart", 0x38] == 0x50  # a lone byte wakes it too
    assert field(chip["timer", 0x40 if chip.rp2350 else 0x38], 0)


@pytest.mark.parametrize("system", [Host.enumerate_as_linux, Host.enumerate_as_windows])
def test_a_pc_finds_the_port(chip, system):
    host = Host(chip)
    system(host)
    check_both_ways(host)
    assert host.transact(NOTIFICATION) == NAK


def test_the_descriptors(host, compiled):
    manifest = compiled[0]
    *head, vendor, product, _, maker, name, serial, count = struct.unpack(
        "<BBHBBBBHHHBBBB", host.descriptor(1))
    assert (head, count) == ([18, 1, 0x200, 2, 0, 0, 64], 1)
    assert (vendor, product) == (0x2E8A, {"pico": 0xA, "pico2": 0x9}[manifest["name"]])
    assert host.descriptor(3, 0) == bytes([4, 3, 9, 4])
    assert [host.string(index) for index in (maker, name, serial)] == [
        "rayquilt", f"rayquilt {manifest['name']}", f"{UNIQUE_ID:016X}"]

    whole = rest = host.descriptor(2)
    parts = []
    while rest:
        parts.append(list(rest[1:rest[0]]))
        rest = rest[rest[0]:]
    assert parts == [
        [2, len(whole), 0, 2, 1, 0, 0x80, 50],
        [4, 0, 0, 1, 2, 2, 0, 0], [0x24, 0, 0x10, 1], [0x24, 2, 2], [0x24, 6, 0, 1],
        [5, NOTIFICATION, 3, 16, 0, 255],
        [4, 1, 0, 2, 10, 0, 0, 0], [5, DATA_OUT, 2, 64, 0, 0], [5, DATA_IN, 2, 64, 0, 0]]
    for length in (0, 1, 8, 61, 62, 64, 256, 0xFFFF):
        assert host.descriptor(2, length=length) == whole[:length]


def test_what_it_does_not_know_is_stalled(host):
    known = {(0x80, 0), (0x81, 0), (0x82, 0), (0x80, 8), (0x81, 10), (0xA1, 0x21), (0, 5), (0, 9),
             (0x21, 0x22)}
    for kind in (0x00, 0x01, 0x02, 0x21, 0x40, 0x80, 0x81, 0x82, 0xA1, 0xC0):
        for request in (*range(13), 0x20, 0x21, 0x22, 0x23, 0xFF):
            if (kind, request) not in known:
                assert (host.read if kind & 0x80 else host.write)(kind, request) == STALL
    assert [host.descriptor(*which) for which in ((2, 1), (3, 4), (15, 0))] == [STALL] * 3
    assert host.write(0, 5, 128) == host.write(0, 9, 2) == STALL
    assert host.read(0x81, 0, index=2) == host.read(0x82, 0, index=0x83) == STALL
    assert host.write(0x21, 0x20, data=bytes(8)) == host.write(0x21, 0x22, data=b"x") == STALL
    assert host.read(0x80, 8) == b"\1"
    check_both_ways(host)


def test_no_data_moves_without_a_configuration(host):
    host.configure(0)
    assert host.read(0x80, 8) == b"\0"
    assert host.transact(DATA_OUT, b"x") is None
    assert host.read(0x82, 0, index=DATA_IN) == host.read(0x81, 10) == STALL
    host.configure(1)
    check_both_ways(host)
    host.configure(1)  # after an odd number of packets
    check_both_ways(host)


@pytest.mark.parametrize("endpoint, data", [(DATA_IN, None), (DATA_OUT, b"x")])
def test_a_halt_is_kept_until_it_is_cleared(host, endpoint, data):
    check_both_ways(host)
    assert host.write(2, 3, 0, endpoint) == ACK
    host.poll()
    assert host.transact(endpoint, data) == STALL
    assert host.read(0x82, 0, index=endpoint) == b"\1\0"
    host.clear_halt(endpoint)
    assert host.read(0x82, 0, index=endpoint) == b"\0\0"
    check_both_ways(host)


def test_full_and_empty_packets(host, chip):
    for packet in (bytes(range(64)), b"", b"", b"x"):
        assert host.insist(DATA_OUT, packet) == ACK
        host.poll()
        assert not packet or host.transact(DATA_OUT, b"too soon") == NAK
        assert take(chip) == packet


@pytest.mark.parametrize("frame", [999.45, 1000, 1000.55])
def test_a_stream_loses_nothing_and_keeps_out_of_a_frames_end(host, chip, frame):
    chip.usb.frame_microseconds = frame
    dice = random.Random(frame)
    sent = received = b""
    for _ in range(600):
        for byte in dice.randbytes(dice.choice([1, 33, 64, 200])):
            if not chip.code.usb_serial_send(byte):
                break
            sent += bytes([byte])
        chip.now += dice.randrange(3000)
        host.poll()
        if dice.random() < 0.7 and (packet := host.transact(DATA_IN)) != NAK:
            received += packet
        if dice.random() < 0.1:
            assert len(host.descriptor(1)) == 18
    assert received + host.drain() == sent and len(sent) > 10_000


def steps_of_a_session(host):
    """Single transactions, after each of which the PC may lose interest."""
    chip = host.chip
    return [lambda: host.setup(0x80, 6, 0x200, 0, 255), host.poll, lambda: host.transact(0x80),
            lambda: host.transact(0x00, b""),
            lambda: host.setup(0x21, 0x20, 0, 0, 7), host.poll,
            lambda: host.transact(0x00, line_coding(300)), host.poll, lambda: host.transact(0x80),
            lambda: host.setup(0x80, 6, 0x600, 0, 10), host.poll,
            lambda: host.transact(DATA_OUT, b"stale"), host.poll,
            lambda: give(chip, b"stale"), lambda: setattr(chip, "now", 10**6 + 300), host.poll,
            lambda: host.setup(0, 5, 99, 0, 0), host.poll]


def test_a_reset_at_any_step_leaves_nothing_behind(host, chip):
    for count in range(len(steps_of_a_session(host)) + 1):
        for step in steps_of_a_session(host)[:count]:
            step()
        host.reset()
        host.poll()
        assert host.transact(0x80) == NAK and host.transact(DATA_IN) is None
        host.enumerate_as_windows()
        assert take(chip) == host.drain() == b""
        check_both_ways(host)


def test_a_new_request_ends_the_one_under_way(host, chip):
    for count in range(len(steps_of_a_session(host)) + 1):
        for step in steps_of_a_session(host)[:count]:
            step()
        host.setup(0x80, 8, 0, 0, 1)
        host.poll()
        assert (host.transact(0x80), host.transact(0x00, b"")) == (b"\1", ACK)
        take(chip), host.drain()
        check_both_ways(host)


def test_a_request_that_comes_before_the_reset_is_noticed(chip):
    host = Host(chip)
    chip.usb.reset()
    chip.now += 20_000
    host.setup(0x80, 6, 0x100, 0, 64)
    host.poll()
    assert len(host.insist(0x80)) == 18


def test_an_early_chip_is_found_behind_a_busy_hub(chip):
    chip.revision = 1
    chip.usb.behind_busy_hub = True
    before = chip.pin(15)
    host = Host(chip)
    host.enumerate_as_linux()
    check_both_ways(host)
    assert chip.pin(15) == before and not chip["usb", 0x80]


def test_a_closed_port_holds_nothing_up_and_opens_again(host, chip):
    check_both_ways(host)
    give(chip, b"unread")
    host.set_dtr(False)
    for _ in range(500):
        chip.code.board_send(0)
    host.set_dtr(True)
    assert host.drain() in (b"", b"unread")  # one packet may have been on its way
    check_both_ways(host)
    assert not chip.left_for_loader


def test_it_answers_on_the_line_that_spoke_last(host, chip):
    host.insist(DATA_OUT, b"u")
    assert take(chip) == b"u"
    chip.code.board_send(ord("U"))
    assert (host.drain(), chip.uart_output) == (b"U", [])
    chip.uart_input.append(ord("s"))
    for _ in range(500):  # which the PC never reads
        chip.code.board_send(0)
    assert take(chip) == b"s"
    chip.code.board_send(ord("S"))
    assert chip.uart_output == [ord("S")]


def test_closing_at_1200_baud_leaves_for_the_loader_once_the_pc_has_its_answer(host, chip):
    host.set_baud(1200)
    check_both_ways(host)
    host.setup(0x21, 0x22, 0, 0, 0)
    host.poll()
    assert not chip.left_for_loader
    assert host.transact(0x80) == b""
    host.poll()
    assert chip.left_for_loader
