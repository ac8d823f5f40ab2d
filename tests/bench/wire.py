"""The host's side of firmware/wire.h, for a line that loses nothing."""

import struct
import zlib
from dataclasses import dataclass

from .emulation import BenchError, Line

FLAG, ESCAPE, ESCAPED_BIT = 0x7E, 0x7D, 0x20
GREETING, GREETING_BYTES = 0xC7, 77
TILE, TILE_BYTES, TILE_SIDE = 0xD4, 33, 3
CODED_TILE, CODE_BYTES, FRAMING_BYTES = 0x80, range(4, 27), 6
MAX_RUN = 255


@dataclass(frozen=True)
class Job:
    width: int
    height: int
    samples: int = 1
    contrast: int = 0

    @property
    def columns(self) -> int:
        return -(-self.width // TILE_SIDE)

    @property
    def rows(self) -> int:
        return -(-self.height // TILE_SIDE)

    @property
    def tiles(self) -> int:
        return self.columns * self.rows


def await_greeting(line: Line) -> None:
    if line.read(GREETING_BYTES)[0] != GREETING:
        raise BenchError("the board did not greet")


def send_request(line: Line, request: bytes) -> int:
    """Gives the request's check."""
    check = zlib.crc32(request)
    frame = bytearray()
    for byte in struct.pack("<I", check) + request:
        frame.extend([ESCAPE, byte ^ ESCAPED_BIT] if byte in (FLAG, ESCAPE) else [byte])
    line.write(bytes([FLAG, *frame, FLAG]))
    return check


def decode(code: bytes) -> bytes:
    pixels, bits = [code[:3]], int.from_bytes(code[3:], "little")

    def take(count: int) -> int:
        nonlocal bits
        bits, taken = divmod(bits, 1 << count)
        return taken

    for at in range(1, TILE_SIDE**2):
        width = take(3) + 1 if take(1) else 0
        green, red, blue = (folded >> 1 ^ -(folded & 1) for folded in map(take, [width] * 3))
        before = pixels[at - 1 if at % TILE_SIDE else at - TILE_SIDE]
        changes = (green + red, green, green + blue)
        pixels.append(bytes((level + change) % 256 for level, change in zip(before, changes)))
    return b"".join(pixels)


def receive_tile(line: Line, seed: int) -> bytes:
    kind = line.read(1)
    coded = kind[0] - CODED_TILE in CODE_BYTES
    if kind[0] != TILE and not coded:
        raise BenchError(f"the board answered {(kind + line.read(5)).hex(' ')} instead of a tile")
    tile = kind + line.read((kind[0] - CODED_TILE + FRAMING_BYTES if coded else TILE_BYTES) - 1)
    if zlib.crc32(tile[:-4], seed ^ 0xFFFFFFFF) != int.from_bytes(tile[-4:], "little"):
        raise BenchError("a tile failed its check")
    return decode(tile[2:-4]) if coded else tile[2:-4]


def stitch(tiles: list[bytes], job: Job) -> bytes:
    rows = []
    for y in range(job.height):
        row, down = divmod(y, TILE_SIDE)
        part = slice(down * 3 * TILE_SIDE, (down + 1) * 3 * TILE_SIDE)
        band = tiles[row * job.columns:(row + 1) * job.columns]
        rows.append(b"".join(tile[part] for tile in band)[:3 * job.width])
    return b"".join(rows)


def render(line: Line, job: Job, identity: int) -> bytes:
    """The picture, row by row, asked for in the longest runs."""
    tiles = []
    for first in range(0, job.tiles, MAX_RUN):
        count = min(MAX_RUN, job.tiles - first)
        row, column = divmod(first, job.columns)
        walk = (column, row, 1, 0, job.columns, job.rows)
        check = send_request(line, struct.pack(
            "<cBBx6H5H", b"r", 1, count, *(TILE_SIDE * each for each in walk),
            job.width, job.height, job.samples, job.contrast, 0))
        tiles += [receive_tile(line, check ^ identity) for _ in range(count)]
    return stitch(tiles, job)
