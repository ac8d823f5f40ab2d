"""What the boards that run in QEMU write to their chips. It ignores clocks, gates, pins and rates,
so here each board's C file runs on the PC against a model, which works out what silicon does."""

import ctypes
import subprocess
from pathlib import Path

import pytest

from bare import manifest_of
from support.places import ROOT

READ = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_size_t)
WRITE = ctypes.CFUNCTYPE(None, ctypes.c_size_t, ctypes.c_uint32)
SLEEP = ctypes.CFUNCTYPE(None)


def field(value, low, width=1):
    return value >> low & (1 << width) - 1


class Chip:
    """Registers that keep what is written. `broken` names a clock that never gets ready."""
    RESET = {}

    def __init__(self, broken=None):
        self.broken = broken
        self.registers = dict(self.RESET)
        self.log = []
        self.sleeps = 0
        self.mistakes = []

    def __getitem__(self, address):
        return self.registers.get(address, 0)

    def expect(self, condition, what):
        if not condition:
            self.mistakes.append(what)

    def read(self, address):
        return self[address]

    def write(self, address, value):
        self.registers[address] = value

    def on_read(self, address):
        self.log.append(("read", address))
        return self.read(address)

    def on_write(self, address, value):
        self.log.append(("write", address))
        self.write(address, value)

    def on_sleep(self):
        self.sleeps += 1
        self.expect(self.led_is_lit(), "waits in the dark")
        self.expect(self.can_wake(), "sleeps with no way to wake")
        self.arrive(0x5A)


class Nrf51(Chip):
    BOARD = "microbit"

    def read(self, address):
        if address == 0x40000100:
            return self[0x40000000] and not self.broken
        return self[address]

    def write(self, address, value):
        if address in (0x4000250C, 0x40002514):
            self.expect(not self[0x40002500], "selects pins while the UART is on")
        if address == 0x4000251C:
            self.registers[0x4000211C] = 1
        if address in (0x50000508, 0x5000050C):
            high = value if address == 0x50000508 else 0
            self.registers[0x50000504] = self[0x50000504] & ~value | high
        super().write(address, self[address] & ~value if address == 0x40002480 else value)

    def hertz(self):
        return 16e6

    def baud(self):
        return self[0x40002524] * 16e6 / 2**32

    def check_line(self):
        assert (self[0x4000250C], self[0x40002514]) == (24, 25)
        assert field(self[0x50000504], 24) and self[0x50000760] & 1  # TX is an output, and high
        assert self[0x50000764] & 3 == 0  # RX is a connected input
        assert (self[0x40002500], self[0x40002000], self[0x40002008]) == (4, 1, 1)
        assert self[0x40000000] == 1  # the crystal

    def led_is_lit(self):
        """Row 2 drives high, and column 3 low."""
        return self[0x50000738] & self[0x50000718] & 1 and self[0x50000504] & 0x4040 == 0x4000

    def can_wake(self):
        return self[0x40002304] == 4 and self[0xE000E100] == 4 and self[0xE000E280] == 4

    def arrive(self, byte):
        self.registers |= {0x40002108: 1, 0x40002518: byte, 0x40002480: 0b0101}

    def has_leftovers(self):
        return self[0x40002108] or self[0x40002480] or self[0x4000211C]

    def sent(self):
        return self[0x4000251C]


class Stm32(Chip):
    def read(self, address):
        value = self[address]
        if address == self.CR:
            crystal = field(value, 16) and self.broken != "crystal"
            return value | crystal << 17 | (crystal and field(value, 24) and
                                            self.broken != "pll") << 25
        if address == self.CFGR:
            return value & ~0xC | (self.on_pll() << 3)
        if address == self.USART + 4 and self.log[-2] == ("read", self.USART):
            self.registers[self.USART] = 0
        return value | 0x80 if address == self.USART else value

    def write(self, address, value):
        for base, (gate, bit) in self.GATES.items():
            self.expect(address & ~0x3FF != base or field(self[gate], bit), "writes past a gate")
        if address in self.SET_AND_RESET:
            output = self.SET_AND_RESET[address]
            self.registers[output] = self[output] & ~(value >> 16) | field(value, 0, 16)
        super().write(address, value)

    def on_pll(self):
        return bool(self[self.CFGR] & 3 == 2 and field(self.read(self.CR), 25) and not self.broken)

    def baud(self):
        assert self[self.USART + 8] >= 16
        return self.bus_hertz() / self[self.USART + 8]

    def can_wake(self):
        self.expect(field(self[0xE0042004], 0), "sleeps where a probe cannot reach it")
        return field(self[self.USART + 12], 5) and self[0xE000E104] == self[0xE000E284] == 1 << 5

    def arrive(self, byte):
        self.registers |= {self.USART: 0b101010, self.USART + 4: byte}  # overrun and framing too

    def has_leftovers(self):
        return self[self.USART]

    def sent(self):
        return self[self.USART + 4]


class Stm32f100(Stm32):
    BOARD, CR, CFGR, USART = "stm32vldiscovery", 0x40021000, 0x40021004, 0x40013800
    GATES = {0x40010800: (0x40021018, 2), 0x40011000: (0x40021018, 4), USART: (0x40021018, 14)}
    SET_AND_RESET = {0x40010810: 0x4001080C, 0x40011010: 0x4001100C}
    RESET = {CR: 0x83, 0x40010804: 0x44444444}

    def hertz(self):
        source = 8e6 if field(self[self.CFGR], 16) else 4e6
        return source * (field(self[self.CFGR], 18, 4) + 2) if self.on_pll() else 8e6

    def bus_hertz(self):
        assert field(self[self.CFGR], 4, 10) == 0  # no bus is divided
        return self.hertz()

    def check_line(self):
        assert self[0x40010804] == 0x444448A4 and self[0x4001080C] == 1 << 10
        assert self[self.USART + 12] == 0x202C

    def led_is_lit(self):
        return field(self[0x40011004], 4, 4) == 2 and field(self[0x4001100C], 9)


class Stm32f405(Stm32):
    BOARD, CR, CFGR, USART = "netduinoplus2", 0x40023800, 0x40023808, 0x40011000
    GATES = {0x40020000: (0x40023830, 0), 0x40020400: (0x40023830, 1), USART: (0x40023844, 4)}
    SET_AND_RESET = {0x40020018: 0x40020014}
    RESET = {CR: 0x83, 0x40023804: 0x24003010, 0x40020400: 0x280, 0x4002040C: 0x100}

    def write(self, address, value):
        self.expect(address != 0x40023804 or not field(self[self.CR], 24), "tunes a running PLL")
        super().write(address, value)
        if self.on_pll():
            self.expect(self.hertz() <= 30e6 * (self[0x40023C00] % 8 + 1), "outruns its flash")
            self.expect(self.divided(10) <= 42e6 and self.divided(13) <= 84e6, "outruns a bus")

    def hertz(self):
        pll = self[0x40023804]
        oscillator = (25e6 if field(pll, 22) else 16e6) / field(pll, 0, 6) * field(pll, 6, 9)
        return oscillator / (2 * field(pll, 16, 2) + 2) if self.on_pll() else 16e6

    def divided(self, low):
        return self.hertz() / 2 ** max(0, field(self[self.CFGR], low, 3) - 3)

    def bus_hertz(self):
        return self.divided(13)

    def check_line(self):
        assert self[0x40020400] == 0xA280 and self[0x40020420] == 0x77 << 24  # debug pins are kept
        assert field(self[0x4002040C], 14, 2) == 1
        assert self[self.USART + 12] == 0x202C

    def led_is_lit(self):
        return field(self[0x40020000], 20, 2) == 1 and field(self[0x40020014], 10)


class Fe310(Chip):
    BOARD, PLL = "hifive1", 0x10008008
    # As a bootloader may leave it: on the PLL, with the ring oscillator off.
    RESET = {PLL: 0x305F1, 0x10008004: 1 << 30, 0x10013004: 1 << 31, 0x1001203C: 0xFF0000}

    def read(self, address):
        value = self[address] & ~(1 << 31)
        if address == 0x10013004:
            value, self.registers[address] = self[address], 1 << 31
        elif address == 0x10008000 or (address == 0x10008004 and self.broken != "crystal"):
            value |= field(value, 30) << 31
        elif address == self.PLL and not self.broken:
            value |= 1 << 31
        return value

    def write(self, address, value):
        if address == self.PLL:
            retunes = (value ^ self[address]) & 0x60FFF
            self.expect(not (retunes and field(self[address], 16)), "tunes the PLL that it runs on")
            self.expect(field(value, 16) or field(self[0x10008000], 30), "picks a stopped clock")
        super().write(address, value)
        if address == self.PLL:
            self.expect(self.hertz() / 2 / (self[0x10014000] + 1) <= 50e6, "outruns its flash")

    def hertz(self):
        pll = self[self.PLL]
        if not field(pll, 16):
            return 13.8e6
        self.expect(field(pll, 17) and field(self[0x1000800C], 8), "has the wrong path to the PLL")
        oscillator = 16e6 / (field(pll, 0, 3) + 1) * 2 * (field(pll, 4, 6) + 1)
        self.expect(384e6 <= oscillator <= 768e6, "runs the PLL out of range")
        return 16e6 if field(pll, 18) else oscillator / 2 ** field(pll, 10, 2)

    def baud(self):
        assert 15 <= self[0x10013018] < 65536
        return self.hertz() / (self[0x10013018] + 1)

    def check_line(self):
        assert self[0x10012038] == 0x30000 and self[0x1001203C] == 0xFC0000
        assert self[0x10013008] == self[0x1001300C] == 1

    def led_is_lit(self):
        return field(self[0x10012008], 19) and not field(self[0x1001200C], 19)

    def can_wake(self):
        return (self[0x10013010] == 2 and self[0x0C002000] == 8 and
                self[0x0C00000C] > self[0x0C200000] and ("write", 0x0C200004) in self.log)

    def arrive(self, byte):
        self.registers[0x10013004] = byte

    def has_leftovers(self):
        return self[0x10013004] != 1 << 31

    def sent(self):
        return self[0x10013000]


CHIPS = [Nrf51, Stm32f100, Stm32f405, Fe310]


def connect(chip, folder):
    """The board's C file as a library whose registers are the chip's."""
    (folder / "baud.c").write_text("unsigned baud_setting;")
    subprocess.run(["cc", "-shared", "-fPIC", "-DBOARD_HAS_OUTBOX=0",
                    "-I", Path(__file__).parent / "model", "-I", ROOT,
                    ROOT / "boards" / chip.BOARD / "board.c", folder / "baud.c",
                    "-o", folder / "board.so"], check=True)
    return ctypes.CDLL(folder / "board.so")


def start_board(code, chip, rate):
    chip.hooks = {"read_register": READ(chip.on_read), "write_register": WRITE(chip.on_write),
                  "wait_for_interrupt": SLEEP(chip.on_sleep)}
    for name, hook in chip.hooks.items():
        ctypes.c_void_p.in_dll(code, name).value = ctypes.cast(hook, ctypes.c_void_p).value
    setting = dict(manifest_of(chip.BOARD)["bauds"])[rate]
    ctypes.c_uint32.in_dll(code, "baud_setting").value = setting
    code.board_start()
    chip.check_line()
    assert chip.baud() == pytest.approx(rate, rel=0.01)
    assert not chip.mistakes


@pytest.mark.parametrize("model", CHIPS)
def test_the_rated_clock_and_every_rate(model, tmp_path):
    code = connect(model, tmp_path)
    manifest = manifest_of(model.BOARD)
    for rate, _ in manifest["bauds"]:
        start_board(code, chip := model(), rate)
        assert chip.hertz() == manifest["clock"]


@pytest.mark.parametrize("model, broken, hertz", [
    (Nrf51, "crystal", 16e6), (Fe310, "crystal", 13.8e6), (Fe310, "pll", 16e6),
    *((model, broken, hertz) for model, hertz in ((Stm32f100, 8e6), (Stm32f405, 16e6))
      for broken in ("crystal", "pll", "switch"))])
def test_a_clock_that_never_gets_ready_leaves_a_working_line(model, broken, hertz, tmp_path):
    start_board(connect(model, tmp_path), chip := model(broken), 115200)
    assert chip.hertz() == hertz


@pytest.mark.parametrize("model", CHIPS)
def test_it_sleeps_until_a_byte_comes_and_clears_errors(model, tmp_path):
    start_board(code := connect(model, tmp_path), chip := model(), 115200)
    assert code.board_receive() & 0xFF == 0x5A and chip.sleeps == 1
    chip.arrive(0x33)
    assert code.board_receive() & 0xFF == 0x33 and chip.sleeps == 1
    code.board_send(0xC3)
    assert chip.sent() == 0xC3
    assert not chip.has_leftovers() and not chip.led_is_lit() and not chip.mistakes
