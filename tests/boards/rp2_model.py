"""An RP2040 or RP2350 for a Pico's C files to run against on the PC. It insists on what rp2350js
forgives: resets, clocks, pads, and the USB controller with its errata."""

import ctypes
import random
import struct
import subprocess

from support.places import ROOT

READ = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_size_t)
WRITE = ctypes.CFUNCTYPE(None, ctypes.c_size_t, ctypes.c_uint32)
CALL = ctypes.CFUNCTYPE(None)

# A block's address on each chip, and its bit in RESETS. From the Pico SDK's register headers.
BLOCKS = {
    "sysinfo": ((0x40000000, 19), (0x40000000, 21)),
    "clocks": ((0x40008000, None), (0x40010000, None)),
    "resets": ((0x4000C000, None), (0x40020000, None)),
    "io": ((0x40014000, 5), (0x40028000, 6)),
    "pads": ((0x4001C000, 8), (0x40038000, 9)),
    "xosc": ((0x40024000, None), (0x40048000, None)),
    "pll_sys": ((0x40028000, 12), (0x40050000, 14)),
    "pll_usb": ((0x4002C000, 13), (0x40058000, 15)),
    "uart": ((0x40034000, 22), (0x40070000, 26)),
    "timer": ((0x40054000, 21), (0x400B0000, 23)),
    "watchdog": ((0x40058000, None), (0x400D8000, None)),
    "ticks": ((None, None), (0x40108000, None)),
    "otp": ((None, None), (0x40130000, None)),
    "dpram": ((0x50100000, 24), (0x50100000, 28)),
    "usb": ((0x50110000, 24), (0x50110000, 28)),
    "sio": ((0xD0000000, None), (0xD0000000, None)),
    "nvic": ((0xE000E000, None), (0xE000E000, None)),
}
UNIQUE_ID = 0x0123456789ABCDEF
NAK, STALL, ACK = "NAK", "STALL", "ACK"
AVAILABLE, STALLED, DATA1, FULL = 1 << 10, 1 << 11, 1 << 13, 1 << 15
SETUP_REC, BUS_RESET = 1 << 17, 1 << 19

STUBS = """
const unsigned baud_setting = 921600;
void (*on_leaving)(void);
void leave_for_loader(void) { on_leaving(); }
"""


def compile_board(manifest, folder):
    vendor, product = manifest["usb_ids"][0][:2]
    (folder / "stubs.c").write_text(STUBS)
    drivers = ROOT / "boards/drivers"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-fcommon", "-fsanitize=undefined", "-fno-sanitize-recover",
         f"-I{ROOT}/tests/boards/model", f"-I{ROOT}", f"-D{manifest['chip']}",
         f"-DCLOCK={manifest['clock']}", f'-DBOARD_NAME="{manifest["name"]}"',
         f"-DUSB_VENDOR_ID={vendor}", f"-DUSB_PRODUCT_ID={product}", "-Dnoreturn=",
         *(drivers / "rp2" / name for name in ("board.c", "clocks.c", "usb.c")),
         *drivers.glob("usb/*.c"), folder / "stubs.c", "-o", folder / "board.so"], check=True)
    return folder / "board.so"


def field(value, low, width=1):
    return value >> low & (1 << width) - 1


class Rp2:
    """`code` is the firmware. Time passes by a microsecond whenever it looks at the timer."""

    def __init__(self, library, rp2350, revision=2):
        self.rp2350, self.revision = rp2350, revision
        self.blocks = {places[rp2350][0]: (name, places[rp2350][1])
                       for name, places in BLOCKS.items()}
        self.registers = {("resets", 0): 0x1FFFFFFF}
        if rp2350:  # as its ROM and its first values leave it
            self.registers |= {("clocks", 0x3C): 0x41, ("clocks", 0x34): 4 << 16,
                               ("usb", 0x40): 4, ("usb", 0x4C): 1 << 15}
        self.now = self.accesses = 0
        self.mistakes, self.uart_input, self.uart_output = [], [], []
        self.left_for_loader = False
        self.on_sleep = lambda: None
        self.usb = UsbController(self)

        self.code = ctypes.CDLL(library)
        self.hooks = {"read_register": READ(self.read), "write_register": WRITE(self.write),
                      "wait_for_interrupt": CALL(lambda: self.on_sleep()),
                      "on_leaving": CALL(lambda: setattr(self, "left_for_loader", True))}
        for name, hook in self.hooks.items():
            ctypes.c_void_p.in_dll(self.code, name).value = ctypes.cast(hook, ctypes.c_void_p).value
        for name in ("board_can_receive", "board_receive", "usb_serial_send"):
            getattr(self.code, name).restype = ctypes.c_uint8
        self.code.board_start()

    def __getitem__(self, place):
        return self.registers.get(place, 0)

    def expect(self, condition, what):
        if not condition and what not in self.mistakes:
            self.mistakes.append(what)

    def locate(self, address):
        self.accesses += 1
        name, bit = self.blocks.get(address & ~0xFFF, (None, None))
        self.expect(name and address % 4 == 0, f"touches {address:#x}")
        self.expect(bit is None or not field(self["resets", 0], bit), f"{name} is held in reset")
        return name, address & 0xFFF

    def read(self, address):
        place = self.locate(address)
        if self.accesses > 3_000_000:
            self.expect(False, f"waits for ever at {place}")
            return random.getrandbits(32)
        match place:
            case "resets", 8:
                unclocked = [name for name, hertz in (("usb", self.usb_hertz()),
                                                      ("uart", self.uart_hertz())) if not hertz]
                return ~(self["resets", 0] | sum(1 << BLOCKS[name][self.rp2350][1]
                                                 for name in unclocked)) & 0xFFFFFFFF
            case "xosc", 4:
                return (self["xosc", 0] == 0xFABAA0) << 31
            case "clocks", 0x38 | 0x44:
                return 1 << field(self["clocks", place[1] - 8], 0, 2)
            case "pll_sys" | "pll_usb", 0:
                return self[place] | (750e6 <= self.vco_hertz(place[0]) <= 1600e6) << 31
            case "timer", 0x28:
                self.now += 1
                return self.now & 0xFFFFFFFF
            case "sysinfo", 0:
                return self.revision << 28
            case "watchdog", 0x14 | 0x18 if not self.rp2350:
                return field(UNIQUE_ID, 32 * (place[1] == 0x14), 32)
            case "otp", offset:
                return field(UNIQUE_ID, 8 * offset, 32)
            case "uart", 0x18:
                return (not self.uart_input) << 4
            case "uart", 0:
                return self.uart_input.pop(0)
            case "usb", offset:
                return self.usb.read(offset)
        return self[place]

    def write(self, address, value):
        place = self.locate(address)
        runs_on_aux = self["clocks", 0x3C] & 1
        match place:
            case "clocks", 0x3C:
                self.expect(not runs_on_aux or value >> 5 == self[place] >> 5, "glitches clk_sys")
                self.expect(not value & 1 or self.pll_hertz("pll_sys"), "runs on a dead PLL")
            case "clocks", 0x30:
                self.expect(self["xosc", 0] and self["xosc", 0xC] >= 47, "hurries the crystal")
            case "resets", 0:
                self.expect(not value & ~self[place] & (0b10010000000 if self.rp2350 else
                                                        0b1001000000), "resets the flash's pins")
            case "uart", 0:
                self.uart_output.append(value)
            case "uart", 0x2C:
                self.uart_divisor = self["uart", 0x24] + self["uart", 0x28] / 64
            case "nvic", 0x100 | 0x104:
                value |= self[place]
            case "usb" | "dpram", _:
                value = self.usb.write(place, value)
        self.registers[place] = value

    def divided(self, hertz, clock):
        return hertz / (self["clocks", clock + 4] / (1 << (16 if self.rp2350 else 8)) or 1)

    def vco_hertz(self, pll):
        powered = self.registers.get((pll, 4), 0x2D) & 0x21 == 0
        return powered * 12e6 / (field(self[pll, 0], 0, 6) or 1) * self[pll, 8]

    def pll_hertz(self, pll):
        divisor = field(self[pll, 0xC], 16, 3) * field(self[pll, 0xC], 12, 3)
        return divisor and not field(self[pll, 4], 3) and self.vco_hertz(pll) / divisor

    def core_hertz(self):
        return self["clocks", 0x3C] == 1 and self.divided(self.pll_hertz("pll_sys"), 0x3C)

    def uart_hertz(self):
        return self["clocks", 0x48] == 1 << 11 and self.core_hertz()

    def usb_hertz(self):
        clock = 0x60 if self.rp2350 else 0x54
        return self["clocks", clock] == 1 << 11 and self.divided(self.pll_hertz("pll_usb"), clock)

    def timer_hertz(self):
        running, cycles = ((self["ticks", 0x18], self["ticks", 0x1C]) if self.rp2350 else
                           divmod(self["watchdog", 0x2C], 1 << 9))
        return running and self["clocks", 0x30] == 2 and self.divided(12e6, 0x30) / cycles

    def pin(self, number):
        """Its function, and its pad."""
        first_value = 0x116 if self.rp2350 else 0x56
        return self["io", 4 + 8 * number], self.registers.get(("pads", 4 + 4 * number), first_value)

    def led(self):
        function, pad = self.pin(25)
        driven = field(self["sio", 0x30 if self.rp2350 else 0x20], 25)
        return bool(function == 5 and not pad & 0x180 and driven and field(self["sio", 0x10], 25))


class UsbController:
    """The bus side takes one transaction at a time. None is no answer at all."""

    def __init__(self, chip):
        self.chip = chip
        self.frame_microseconds = 1000
        self.behind_busy_hub = self.deaf = False
        self.reset_ends = self.silent_since = 0
        self.written_at = {}

    def read(self, offset):
        chip, status = self.chip, self.chip["usb", 0x50]
        match offset:
            case 0x48:
                return int(chip.now / self.frame_microseconds) % 2048
            case 0x50:
                return status | (chip.now >= self.reset_ends) << 2
            case 0x98:
                return chip["usb", 0x90] & (bool(chip["usb", 0x58]) << 4 | field(status, 17) << 16 |
                                            field(status, 19) << 12)
        return chip["usb", offset]

    def write(self, place, value):
        chip = self.chip
        match place:
            case "usb", 0x50 | 0x58:
                return chip[place] & ~value
            case "usb", 0x60:
                chip.expect(False, "RP2040-E2: aborts a transfer")
            case "usb", 0x74 if value & 4:
                chip.expect(chip.pin(15)[0] == 0x32008, "RP2040-E5: GP15 is not set for it")
                chip.expect(chip["usb", 0x7C] & 2 and chip["usb", 0x80] & 4, "drops its pull-up")
                self.silent_since = max(chip.now, self.reset_ends)
            case "usb", 0x74 if chip[place] & 4 and chip.now - self.silent_since >= 800:
                self.deaf = False
            case "dpram", offset if 0x80 <= offset < 0x100:
                self.check_hand_over(place, value)
            case "dpram", offset if offset >= 0x100:
                chip.expect(not any(self.buffer(index) == offset & ~63 and self.is_armed(index)
                                    for index in (0, 2, 3)), "writes a buffer that is handed over")
        return value

    def check_hand_over(self, place, value):
        chip = self.chip
        if value & AVAILABLE:
            chip.expect(chip[place] == value ^ AVAILABLE and
                        chip.accesses - self.written_at[place] > 12, "hands over in one go")
            late = chip.now % self.frame_microseconds > 800
            chip.expect(chip.rp2350 or place[1] != 0x88 or not late, "RP2040-E15: a late packet")
        self.written_at[place] = chip.accesses

    def is_armed(self, index):
        return self.chip["dpram", 0x80 + 4 * index] & AVAILABLE

    def buffer(self, index):
        return 0x100 if index < 2 else self.chip["dpram", 4 * index] & 0xFFC0

    def is_attached(self):
        chip = self.chip
        return (chip.usb_hertz() == 48e6 and chip["usb", 0x40] == 1 and chip["usb", 0x74] == 9 and
                chip["usb", 0x78] == 0xC and field(chip["usb", 0x4C], 15, 2) == 0b10)

    def hears(self, address):
        return self.is_attached() and not self.deaf and address == self.chip["usb", 0]

    def raise_flag(self, offset, bit):
        self.chip.registers["usb", offset] = self.chip["usb", offset] | bit

    def store(self, offset, data):
        for at in range(0, len(data), 4):
            self.chip.registers["dpram", offset + at] = int.from_bytes(data[at:at + 4], "little")

    def reset(self):
        self.raise_flag(0x50, BUS_RESET)
        self.reset_ends = self.chip.now + 2000
        self.deaf = self.behind_busy_hub and self.chip.revision == 1 and not self.chip.rp2350

    def setup(self, address, packet):
        if not self.hears(address):
            return None
        self.store(0, packet)
        self.raise_flag(0x50, SETUP_REC)
        self.chip.registers["usb", 0x68] = 0
        return ACK

    def transact(self, address, index, toggle, data=None):
        """Gives the bytes of an IN packet, or a handshake."""
        chip = self.chip
        control = chip["dpram", 0x80 + 4 * index]
        settings = chip["usb", 0x4C] | 1 << 31 if index < 2 else chip["dpram", 4 * index]
        if not self.hears(address) or not field(settings, 31):
            return None
        if control & STALLED and (index >= 2 or field(chip["usb", 0x68], index)):
            return STALL
        if not control & AVAILABLE:
            return NAK
        assert bool(control & DATA1) == toggle, "the data toggle is wrong"
        assert bool(control & FULL) == (data is None)
        if field(settings, 29):
            self.raise_flag(0x58, 1 << index)
        length, start = control & 0x3FF, self.buffer(index)
        control = control & ~AVAILABLE ^ FULL
        if data is None:
            assert length <= 64
            chip.registers["dpram", 0x80 + 4 * index] = control
            words = (chip["dpram", start + at] for at in range(0, 64, 4))
            return struct.pack("<16I", *words)[:length]
        assert len(data) <= length, "the packet overflows its buffer"
        self.store(start, data)
        chip.registers["dpram", 0x80 + 4 * index] = control & ~0x3FF | len(data)
        return ACK
