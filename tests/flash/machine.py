"""A made-up computer for the tool to look at: its sysfs, mount table, ptys and flashers."""

import json
import os
import pty
import shutil
import sys
import tty

UNO, MEGA, CH340, FTDI = "2341:0043", "2341:0042", "1a86:7523", "0403:6001"
DAPLINK, JLINK, STLINK, WCH_LINK = "0d28:0204", "1366:1051", "0483:3748", "1a86:8010"

FLASHER = """#!{python} -IS
import json, re, sys
words = sys.argv[1:]
with open("calls.json", "a") as calls:
    print(json.dumps([{name!r}, *words]), file=calls)
if image := re.search(r"/dev/fd/\\d+", str(words)):
    open("flashed", "wb").write(open(image[0], "rb").read())
else:
    print({answer!r})
sys.exit(3 if {fails_on!r} in " ".join(words) else 0)
"""


class Device:
    def __init__(self, machine, folder):
        self.machine, self.folder = machine, folder
        self.ports, self.lines, self.links = [], [], []
        self.disk = self.drive = None

    @property
    def port(self):
        return self.ports[0]

    def link(self, name, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.links.append(self.machine.root / "sys" / name)
        self.links[-1].symlink_to(folder)

    def add_port(self, adapter):
        """A modem hangs from an interface of its device, and an adapter one level lower."""
        name = self.machine.next_name("ttyUSB" if adapter else "ttyACM")
        parent = self.folder / f"{self.folder.name}:1.{2 * len(self.ports)}"
        parent = parent / name if adapter else parent
        (parent / "tty" / name).mkdir(parents=True)
        (parent / "tty" / name / "device").symlink_to(parent)
        near, far = pty.openpty()
        tty.setraw(far)
        self.machine.descriptors += [near, far]
        self.lines.append(near)
        self.ports.append(self.machine.root / "dev" / name)
        self.ports[-1].symlink_to(os.ttyname(far))
        self.link(f"class/tty/{name}", parent / "tty" / name)

    def add_disk(self, partitioned=False):
        name = self.machine.next_name("sd") + "x"
        folder = self.folder / f"{self.folder.name}:1.9/host0/target0/block" / name
        self.link(f"class/block/{name}", folder)
        if partitioned:
            name += "1"
            self.link(f"class/block/{name}", folder / name)
        self.disk = self.machine.root / "dev" / name
        return self

    def mount(self, **files):
        """Also what a drive does after an image: it comes back with only its own files."""
        self.machine.unmount(self)
        drive = self.machine.root / "media" / self.machine.next_name("MY DRIVE")
        drive.mkdir()
        for name, text in ({"DETAILS": "about the board"} | files).items():
            (drive / f"{name}.TXT").write_text(text)
        self.drive = drive
        self.machine.write_mounts()
        return self

    def received(self, name):
        file = self.drive / name
        return file.read_bytes() if file.exists() else None

    def unplug(self):
        for link in self.links:
            link.unlink()
        self.machine.unmount(self)
        self.machine.devices.remove(self)
        shutil.rmtree(self.folder.rename(self.machine.root / "gone"))


class Machine:
    def __init__(self, folder):
        self.folder, self.root = folder, folder / "root"
        self.devices, self.descriptors, self.counts = [], [], {}
        for name in ["sys/class/tty", "sys/class/block", "sys/bus/usb/devices", "proc/self", "dev",
                     "media", "bin", "sys/devices/virtual/tty/tty0"]:
            (self.root / name).mkdir(parents=True)
        (self.root / "sys/class/tty/tty0").symlink_to(self.root / "sys/devices/virtual/tty/tty0")
        self.environment = {"RAYQUILT_SYSROOT": str(self.root), "PATH": str(self.root / "bin")}
        self.describe(self.root / "sys/devices/usb1", "1d6b:0002", "hub", "")

    def next_name(self, stem):
        self.counts[stem] = self.counts.get(stem, -1) + 1
        return f"{stem}{self.counts[stem]}"

    @staticmethod
    def describe(folder, ids, product, serial):
        folder.mkdir()
        for name, text in zip(["product", "serial", "idProduct", "idVendor"],
                              [product, serial, ids[5:], ids[:4]]):
            if text:
                (folder / name).write_bytes(f"{text}\n".encode())

    def plug(self, ids, serial="", product="", ports=1, socket=None):
        folder = socket or self.root / "sys/devices/usb1" / self.next_name("1-")
        self.describe(folder, ids, product, serial)
        device = Device(self, folder)
        device.link(f"bus/usb/devices/{folder.name}", folder)
        for _ in range(ports):
            device.add_port(adapter=ids in [CH340, FTDI])
        self.devices.append(device)
        return device

    def microbit(self, kind="9900"):
        return self.plug(DAPLINK, self.next_name(f"{kind}0000").ljust(48, "f")).add_disk()

    def unmount(self, device):
        device.drive = None
        self.write_mounts()

    def write_mounts(self):
        rows = [("/dev/root", "/"), *((d.disk, d.drive) for d in self.devices if d.drive)]
        draft = self.root / "proc/self/draft"
        draft.write_text("".join(
            " ".join(str(path).replace(" ", r"\040") for path in row) + " vfat rw 0 0\n"
            for row in rows))
        draft.rename(self.root / "proc/self/mounts")

    def install(self, name, answer="", fails_on="\0"):
        """A flasher that records its words and its image or, given none, prints the answer."""
        program = self.root / "bin" / name
        program.write_text(FLASHER.format(python=sys.executable, name=name, answer=answer,
                                          fails_on=fails_on))
        program.chmod(0o755)

    @property
    def calls(self):
        log = self.folder / "calls.json"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []

    @property
    def flashed(self):
        return (self.folder / "flashed").read_bytes()
