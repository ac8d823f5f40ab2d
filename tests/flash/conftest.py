import os

import pytest

from machine import Machine
from support.running import PATIENCE


@pytest.fixture
def machine(tmp_path):
    made = Machine(tmp_path)
    yield made
    for descriptor in made.descriptors:
        os.close(descriptor)


@pytest.fixture
def flash(rayquilt, machine):
    """flash("uno", "-p", port, status=0) flashes four spheres on the made-up machine."""
    return lambda board, *words, **options: rayquilt(
        "flash", "four-spheres", "--board", board, *words, env=machine.environment, **options)


@pytest.fixture
def start_flash(start_rayquilt, machine):
    """The same in the background, for a test that plays the boards meanwhile."""
    return lambda board, *words: start_rayquilt(
        "flash", "four-spheres", "--board", board, f"--timeout={PATIENCE}", *words,
        env=machine.environment)


@pytest.fixture
def image(rayquilt, tmp_path):
    """image("uno", ".hex") is the file that `flash` should hand over."""
    def make(board, extension, *words):
        rayquilt("image", "four-spheres", "--board", board, "-o", f"made{extension}", *words)
        return (tmp_path / f"made{extension}").read_bytes()

    return make
