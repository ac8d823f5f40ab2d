"""Runs an image in its board's emulator, and counts the work done at each address."""

import json
import os
import select
import subprocess
import tempfile
import time
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("RAYQUILT_BUILD", "build")
FIRMWARE = BUILD / "firmware"
SPD = ROOT / os.environ.get("RAYQUILT_SPD", "../shared/spd")
PROGRAMS = BUILD / "tests" / "bench"
PATIENCE = 120  # seconds of silence
LONGEST_WIND_DOWN = 100_000  # instructions, from a board's last byte until it waits for the next

Manifest = dict[str, Any]


class BenchError(Exception):
    """A measurement could not be made."""


def manifest_of(board: str) -> Manifest:
    manifest: Manifest = json.loads((FIRMWARE / f"{board}.json").read_text())
    return manifest


def is_avr(manifest: Manifest) -> bool:
    return bool(manifest["cpu"].startswith("avr"))


def unit_of(manifest: Manifest) -> str:
    return "cycles" if is_avr(manifest) else "instructions"


def output_of(*words: object, given: str = "") -> str:
    result = subprocess.run([str(word) for word in words], input=given, text=True, cwd=ROOT,
                            capture_output=True, check=False)
    if result.returncode != 0:
        raise BenchError(result.stderr.strip() or f"{words[0]} failed")
    return result.stdout


class Line:
    """The host's end of the serial line. It is a pair of pipes, which unlike a socket hold a whole
    run, so that a board never has to wait to send."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.outward, self.inward = process.stdin, process.stdout
        self.process = process
        self.bytes_carried = 0

    def write(self, message: bytes) -> None:
        self.outward.write(message)
        self.bytes_carried += len(message)

    def read(self, count: int) -> bytes:
        received = b""
        while len(received) < count:
            ready, _, _ = select.select([self.inward], [], [], PATIENCE)
            more = self.inward.read(count - len(received)) if ready else b""
            if not more:
                raise BenchError(f"the board fell silent after {received.hex(' ') or 'nothing'}")
            received += more
        self.bytes_carried += count
        return received

    def hang_up(self) -> None:
        self.outward.close()
        self.process.wait(PATIENCE)


def read_tally(path: Path, base: int) -> Counter[int]:
    """Waits until the CPU has nothing left to do: it sleeps, or has long been polling.
    programs/counter.c describes the file."""
    deadline = time.monotonic() + PATIENCE
    tally = array("Q", path.read_bytes())
    polling = sum(tally) + LONGEST_WIND_DOWN
    while not tally[0] and sum(tally) < polling:
        if time.monotonic() > deadline:
            raise BenchError("the board neither sleeps nor runs")
        time.sleep(0.005)
        tally = array("Q", path.read_bytes())
    runs = array("Q", path.read_bytes())[1:]
    return Counter({base + 2 * index: count for index, count in enumerate(runs) if count})


def emulator_words(manifest: Manifest, image: Path) -> list[str]:
    words = [word.format(hex=image, bin=image, uf2=image, folder=FIRMWARE)
             for word in manifest["emulator"]["words"]]
    if "-chardev" in words:
        words[words.index("-chardev") + 1] = "stdio,id=line,signal=off"
    if manifest["uf2_family"]:
        words.append("--uart")  # USB's counts would depend on where in a frame a run begins
    return words


@contextmanager
def running(*words: str | Path) -> Iterator[Line]:
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          bufsize=0) as process:
        try:
            yield Line(process)
        finally:
            process.kill()


def count_work(manifest: Manifest, image: Path, talk: Callable[[Line], object]) -> Counter[int]:
    """Instructions or cycles by address, from reset until the board waits after `talk`."""
    words = emulator_words(manifest, image)
    with tempfile.NamedTemporaryFile() as file:
        tally = Path(file.name)
        if not words[0].startswith("qemu"):  # the project's own runners count by themselves
            with running(*words, "--report", tally) as line:
                talk(line)
                line.hang_up()
            profile = json.loads(tally.read_text())["profile"]
            return Counter({int(address): work for address, work in profile.items()})
        base = manifest["flash_address"]
        plugin = f"{PROGRAMS / 'counter.so'},base={base},tally={tally}"
        with running(*words, "-plugin", plugin) as line:
            talk(line)
            return read_tally(tally, base)
