"""Boards that fetch a scene's meshes and textures from the host, page by page."""

import json
import random
import signal
import subprocess

import pytest

from renders import clean_render, stored_tiles, workers
from support.models import save_knot
from support.places import BUILD, FAST_TOOL, ROOT
from support.running import wait_until

SIZE = "--size=45x36"
POOL = 6000  # a tenth of the scene


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "knot.ply"
    save_knot(path, 3000, smooth=True)
    return path


@pytest.fixture(scope="module")
def clean(model):
    return clean_render(model.with_suffix(".png"), model, SIZE)


@pytest.fixture
def render(start_rayquilt, model):
    return lambda *words: start_rayquilt("render", model, SIZE, "--report=report.json", "-o",
                                         "out.png", *words)


def spoiler(seed, share):
    """Drops, flips or doubles about that share of the bytes."""
    chance = random.Random(seed)

    def spoil(byte):
        return chance.choice([[], [byte ^ 1 << chance.randrange(8)], [byte, byte]])

    return lambda data: bytes(each for byte in data
                              for each in (spoil(byte) if chance.random() < share else [byte]))


def test_info_says_what_is_paged(rayquilt, model):
    info = json.loads(rayquilt("info", model, "--json").stdout)
    assert info["resident_bytes"] < 1000 < 50_000 < info["bytes"]
    assert 12_000 < info["paging"]["microbit"]["cache_bytes"] < 14_336
    assert "microbit-ring" not in info["paging"] and "uno" not in info["boards"]
    assert "paged through" in rayquilt("info", model).stdout


def test_a_mixed_fleet_pages_and_holds(render, finish, cable, tmp_path):
    small = [cable(pool=POOL).on_tcp() for _ in range(2)]
    finish(render(*(f"--port={each.port}" for each in small), "--audit=100"))
    for worker in workers(tmp_path).values():
        assert worker["tiles"] > 0 and worker["pages"] > 100 and 0 < worker["cache_bytes"] < POOL
        assert worker["retries"] == 0
    finish(render(f"--port={small[0].port}", "--emulate=microbit", "--emulate=native"))


@pytest.mark.parametrize("board, triangles", [("microbit", 20_000), ("stm32vldiscovery", 6000),
                                              ("pico", 150_000)])
def test_a_board_draws_more_than_its_flash_holds(rayquilt, tmp_path, board, triangles):
    save_knot(tmp_path / "knot.ply", triangles)
    expected = clean_render(tmp_path / "clean.png", tmp_path / "knot.ply", "--size=18x12")
    rayquilt("render", "knot.ply", "--size=18x12", "--emulate", board, "--report=report.json",
             "-o", "out.png", tool=FAST_TOOL)
    assert (tmp_path / "out.png").read_bytes() == expected.read_bytes()
    worker, = workers(tmp_path).values()
    assert worker["pages"] > 100 and 0 < worker["ram_bytes"] <= 2048
    said = rayquilt("image", "knot.ply", "--board", board, "-o", "a.hex", status=1, tool=FAST_TOOL)
    assert "would page it" in said.stderr


def test_a_board_that_was_flashed_with_another_scene_pages(rayquilt, microbit_on_tcp, render,
                                                           finish, tmp_path):
    rayquilt("image", "sphereflake", "--board=microbit", "-o", "a.hex", tool=FAST_TOOL)
    finish(render("--port", microbit_on_tcp("a.hex")))
    worker, = workers(tmp_path).values()
    assert worker["set"] == "full" and worker["pages"] > 100


@pytest.mark.parametrize("direction", ["to_board", "to_host"])
def test_damaged_pages_and_wants_are_asked_for_again(render, finish, cable, tmp_path, direction):
    line = cable(pool=40_000, **{direction: spoiler(1, 2e-4 if direction == "to_board" else 1e-3)})
    finish(render(f"--port={line.on_tcp().port}", "--audit=0"))
    assert workers(tmp_path)[line.port]["retries"] > 3


def test_a_reset_and_an_interruption_lose_nothing(render, finish, cable, tmp_path):
    first = cable(pool=POOL, tiles=300).on_tcp()
    running = render(f"--port={first.port}")
    wait_until(lambda: first.passed >= first.allowance)
    first.unplug()
    second = cable(pool=POOL, tiles=300).on_tcp(first.number)
    wait_until(lambda: second.passed >= second.allowance)
    running.send_signal(signal.SIGINT)
    running.finish(130)
    kept = stored_tiles(tmp_path)
    assert 0 < kept < 180
    finish(render(f"--port={cable(pool=POOL).on_tcp().port}"))
    assert sum(worker["tiles"] for worker in workers(tmp_path).values()) == 180 - kept


def test_a_pool_without_room_for_pages_is_named(render, cable):
    said = render(f"--port={cable(pool=1000).on_tcp().port}", "--timeout=5").finish(1)
    assert "no room for pages" in said


def test_the_library_pages_from_a_file(rayquilt, model, tmp_path):
    rayquilt("compile", model, "-o", "scene.bin", tool=FAST_TOOL)
    expected = clean_render(tmp_path / "clean.ppm", model, "--size=24x18").read_bytes()
    expected = expected[-24 * 18 * 3:]

    def draw(*words):
        return subprocess.run([BUILD / "tests/quilt/card", tmp_path / "scene.bin", *words],
                              capture_output=True, check=True, cwd=ROOT).stdout

    assert draw("0") == expected
    for seed in "123456":
        assert len(spoiled := draw(seed)) == len(expected) and spoiled != expected
