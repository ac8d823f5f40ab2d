import subprocess

from support.places import BUILD

RUNS = 8000
TILE, GREETING, RECEIPT, FAULT, PAUSE = 4, 5, 6, 7, 8


def record(choice, contents):
    return bytes([len(contents), choice]) + contents


def seeds():
    image = BUILD / "tests" / "quilt" / "sample.bin"
    scene = image.read_bytes()
    greeting = subprocess.run([BUILD / "firmware" / "native.elf", image], input=b"",
                              capture_output=True, check=True).stdout[2:-4]
    start = bytes([len(scene) // 4]) + scene
    yield (start + record(GREETING, b"\1" + greeting) + record(PAUSE, bytes(200))
           + record(GREETING, b"\2" + greeting) + record(FAULT, b"\3") + record(TILE, bytes(28)))
    yield (start + record(GREETING, b"\1" + greeting[:-24]) + record(RECEIPT, b"\2")
           + record(RECEIPT, b"\3") + record(GREETING, b"\0" + greeting))
