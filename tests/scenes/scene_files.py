"""Writes scene files, and reads or draws them without the packer or the core."""

import json

import numpy as np
from PIL import Image

from support.places import BUILD
from support.running import run_tool

DESCRIBE = BUILD / "tests/scenes/describe"
REFERENCE = BUILD / "tests/reference/reference"
CAMERA = "camera { from = {0, -5, 0}, at = {0, 0, 0} }\n"


def draw(path, folder, *options, tool=REFERENCE):
    """The reference tracer's picture as an array of levels, and its ray counts."""
    result = run_tool(path, "-o", folder / "reference.ppm", *options, tool=tool)
    return load_picture(folder / "reference.ppm"), json.loads(result.stdout)


def load_picture(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def matches(picture, other):
    difference = abs(picture - other)
    return (difference**2).mean() <= 255**2 / 10**4 and (difference.max(axis=2) <= 2).mean() >= 0.98


class Folder:
    def __init__(self, path):
        self.path = path
        self.printed = ""

    def write(self, content, name="scene.lua"):
        path = self.path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def describe(self, name, *options, status=0):
        result = run_tool(name, *(options or [1]), tool=DESCRIBE, cwd=self.path, status=status)
        self.printed = result.stderr
        return json.loads(result.stdout) if status == 0 else result.stderr

    def read(self, content, name="scene.lua", *options):
        self.write(content, name)
        return self.describe(name, *options)

    def refusal(self, content, name="scene.lua", *options):
        self.write(content, name)
        return self.describe(name, *options, status=1)

    def draw(self, content, name="scene.lua", samples=1):
        return draw(self.write(content, name), self.path, "--samples", samples)[0]


# Ways in which the same text is saved. Each takes the format's comment mark.
SAVINGS = {
    "crlf": lambda text, mark: text.replace("\n", "\r\n"),
    "cr": lambda text, mark: text.replace("\n", "\r"),
    "byte-order mark": lambda text, mark: "\ufeff" + text,
    "tabs": lambda text, mark: text.replace(" ", "\t").replace("\n", " \n\t"),
    "no final newline": lambda text, mark: text.rstrip("\n"),
    "comments": lambda text, mark: text.replace("\n", f" {mark} déjà vu, 1 2 3\n"),
}


def without_hash(model):
    return {key: value for key, value in model.items() if key != "hash"}
