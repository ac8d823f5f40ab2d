"""A PC's side of USB, which lets a device get away with nothing."""

import struct

from rp2_model import ACK, NAK, STALL

DATA_IN, DATA_OUT, NOTIFICATION = 0x81, 0x01, 0x82


def line_coding(baud):
    return struct.pack("<IBBB", baud, 0, 0, 8)


class Host:
    def __init__(self, chip):
        self.chip, self.bus = chip, chip.usb
        self.address = 0
        self.toggles = {}

    def poll(self):
        self.chip.code.board_poll()

    def reset(self):
        assert self.bus.is_attached()
        self.bus.reset()
        self.address = 0
        self.poll()
        self.chip.now = self.bus.reset_ends + 10_000

    def transact(self, endpoint, data=None):
        """Once, and without giving the device time."""
        index = endpoint % 16 * 2 + (data is not None)
        toggle = self.toggles.get(endpoint, 0)
        answer = self.bus.transact(self.address, index, toggle, data)
        if answer not in (None, NAK, STALL):
            self.toggles[endpoint] = 1 - toggle
        return answer

    def insist(self, endpoint, data=None):
        """One poll must be enough for the device to get ready."""
        answer = self.transact(endpoint, data)
        if answer == NAK:
            self.poll()
            answer = self.transact(endpoint, data)
        assert answer not in (None, NAK)
        return answer

    def setup(self, *fields):
        assert self.bus.setup(self.address, struct.pack("<BBHHH", *fields)) == ACK
        self.toggles |= {0x00: 1, 0x80: 1}

    def read(self, kind, request, value=0, index=0, length=255):
        self.setup(kind, request, value, index, length)
        data = b""
        while True:
            packet = self.insist(0x80)
            if packet == STALL:
                return STALL
            data += packet
            if len(packet) < 64 or len(data) >= length:
                break
        assert len(data) <= length
        if length:
            self.toggles[0x00] = 1
            assert self.insist(0x00, b"") == ACK
        return data

    def write(self, kind, request, value=0, index=0, data=b""):
        self.setup(kind, request, value, index, len(data))
        if data and self.insist(0x00, data) == STALL:
            return STALL
        status = self.insist(0x80)
        assert status in (b"", STALL)
        return status or ACK

    def descriptor(self, kind, index=0, length=255):
        return self.read(0x80, 6, kind << 8 | index, 0x409 if kind == 3 and index else 0, length)

    def string(self, index):
        data = self.descriptor(3, index)
        assert data[:2] == bytes([len(data), 3])
        return data[2:].decode("utf-16-le")

    def set_address(self, address):
        assert self.write(0, 5, address) == ACK
        self.poll()
        self.address = address

    def configure(self, value=1):
        assert self.write(0, 9, value) == ACK
        self.toggles = {}

    def clear_halt(self, endpoint):
        assert self.write(2, 1, 0, endpoint) == ACK
        self.toggles[endpoint] = 0

    def set_baud(self, baud):
        assert self.write(0x21, 0x20, data=line_coding(baud)) == ACK

    def set_dtr(self, dtr):
        assert self.write(0x21, 0x22, 3 * dtr) == ACK
        self.poll()

    def enumerate_as_linux(self):
        self.reset()
        assert len(self.descriptor(1, length=64)) == 18
        self.reset()
        self.set_address(7)
        self.descriptor(1, length=18)
        for _ in range(3):
            assert self.descriptor(6, length=10) == STALL  # is it a high-speed device?
        self.descriptor(2, length=self.descriptor(2, length=9)[2])
        for index in (0, 2, 1, 3):
            self.descriptor(3, index)
        self.configure()
        self.set_baud(9600)
        self.set_dtr(True)

    def enumerate_as_windows(self):
        self.reset()
        self.setup(0x80, 6, 0x100, 0, 64)
        assert self.insist(0x80)[7] == 64
        self.reset()  # with no status stage
        self.set_address(127)
        self.descriptor(1, length=18)
        self.descriptor(2, length=265)
        assert self.descriptor(3, 0xEE, 18) == STALL  # has it descriptors for Windows?
        assert self.descriptor(3, 3, length=2) == bytes([34, 3])
        assert self.read(0x80, 0, length=2) == bytes(2)
        self.configure()
        coding = self.read(0xA1, 0x21, length=7)
        assert coding == line_coding(115200)
        self.set_dtr(False)
        self.set_baud(57600)
        assert self.read(0xA1, 0x21, length=7) == line_coding(57600)
        self.clear_halt(DATA_IN)
        self.clear_halt(DATA_OUT)

    def drain(self):
        """All that the device has to send. A driver passes on nothing until a short packet."""
        packets = []
        for _ in range(8):
            self.chip.now += 130
            self.poll()
            if (packet := self.transact(DATA_IN)) != NAK:
                packets.append(packet)
        assert not packets or len(packets[-1]) < 64
        return b"".join(packets)
