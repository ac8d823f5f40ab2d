"""What the tests here ask of a render and of the files that it leaves."""

import contextlib
import json
import sqlite3
from pathlib import Path

import numpy
from PIL import Image

from support.places import FAST_TOOL
from support.running import run_tool

SCENE = Path(__file__).with_name("sample.lua")
SIZE = "--size=120x90"
TILES = 1200
HEAD_BYTES, TILE_BYTES = 46, 31  # of a record in a store


def pixels(path):
    with Image.open(path) as picture:
        return numpy.array(picture.convert("RGBA"))


def clean_render(path, *words):
    run_tool("render", *words, "--emulate=native", "-o", path, tool=FAST_TOOL)
    return path


def workers(folder):
    report = json.loads((folder / "report.json").read_text())
    return {worker["name"]: worker for worker in report["workers"]}


def query(store, statement):
    with contextlib.closing(sqlite3.connect(store, timeout=60)) as database, database:
        return database.execute(statement).fetchall()


def stored_tiles(folder):
    """Of the one store in the folder, which may not have been made yet."""
    for store in folder.glob("*.quilt"):
        if query(store, "SELECT 1 FROM sqlite_master"):
            size = query(store, f"SELECT total(length(record) - {HEAD_BYTES}) FROM records "
                                "WHERE frame AND maker")[0][0]
            return int(size) // TILE_BYTES
    return 0
