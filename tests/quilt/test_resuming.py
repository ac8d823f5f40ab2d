"""The store: whatever stops a render, the same command finishes it."""

import contextlib
import os
import random
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from renders import SCENE, SIZE, TILES, pixels, stored_tiles, workers
from support.running import PATIENCE, wait_until

pytestmark = pytest.mark.slow

PATIENT = f"--timeout={PATIENCE}"


@pytest.fixture
def held(cable, render, tmp_path):
    """Starts a render that stands still with about a third of its tiles stored."""
    def start(*words):
        running = render("-p", cable(tiles=400).on_tcp().port, PATIENT, *words)
        wait_until(lambda: stored_tiles(tmp_path) > 200)
        return running

    return start


@pytest.fixture
def export(rayquilt, clean, tmp_path):
    """Counts the store's tiles, once they are seen to be right and the rest transparent."""
    def count():
        store, = tmp_path.glob("*.quilt")
        rayquilt("export", store, "-o", "part.png")
        part = pixels(tmp_path / "part.png")
        there = part[..., 3] > 0
        assert (part[there] == pixels(clean)[there]).all()
        return there.sum() // 9

    return count


def assert_resumes(render, finish, folder, stored):
    assert f"resuming with {stored} of {TILES} tiles" in finish(render("--emulate=native"))
    assert workers(folder)["native#1"]["tiles"] == TILES - stored
    assert not list(folder.glob("*.quilt*"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_signal_keeps_every_tile_that_has_arrived(stop, held, export, render, finish, tmp_path):
    (tmp_path / "out.png").write_text("precious")
    running = held("--log-wire=log")
    running.send_signal(stop)
    said = running.finish(130)
    stored = export()
    assert stored == (tmp_path / "log").read_text().count("# tile, ")
    assert f"{stored} of {TILES} tiles are kept" in said
    assert (tmp_path / "out.png").read_text() == "precious"
    assert_resumes(render, finish, tmp_path, stored)


def test_the_host_is_killed_at_twenty_random_moments(cable, render, finish, export, tmp_path):
    chance = random.Random(6)
    stored = 0
    for attempt in range(20):
        board = cable(tiles=0).on_tcp()
        running = render("-p", board.port, PATIENT)
        if attempt % 2:  # so that there is progress to lose, however slow this machine is
            board.allow(30)
            wait_until(lambda: board.allow(0.1) or stored_tiles(tmp_path) > stored)
        for _ in range(chance.randrange(60)):
            board.allow(0.5)
            time.sleep(0.01)
        running.kill()
        running.finish(-signal.SIGKILL)
        board.unplug()
        assert stored_tiles(tmp_path) >= stored and not (tmp_path / "out.png").exists()
        stored = stored_tiles(tmp_path)
    assert export() == stored >= 10
    assert_resumes(render, finish, tmp_path, stored)


def test_a_write_that_a_kill_cut_short_is_undone(held, export, render, finish, tmp_path):
    running = held()
    running.terminate()
    running.finish(130)
    stored = stored_tiles(tmp_path)
    store, = tmp_path.glob("*.quilt")
    subprocess.run([sys.executable, "-c", """if True:
        import os, sqlite3, sys
        database = sqlite3.connect(sys.argv[1])
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE records SET record = zeroblob(31000)")
        os._exit(0)""", store], check=True)
    assert list(tmp_path.glob("*-journal")) and export() == stored
    assert_resumes(render, finish, tmp_path, stored)


def test_a_full_disk_keeps_what_was_stored(cable, render, finish, export, tmp_path):
    board = cable(tiles=200).on_tcp()
    running = render("-p", board.port, PATIENT)
    wait_until(lambda: stored_tiles(tmp_path) > 100)
    store, = tmp_path.glob("*.quilt")
    resource.prlimit(running.pid, resource.RLIMIT_FSIZE, (store.stat().st_size,) * 2)
    board.allow(900)
    said = running.finish(1)
    assert store.name in said and "Make room" in said
    assert not (tmp_path / "out.png").exists() and export() > 100
    assert_resumes(render, finish, tmp_path, stored_tiles(tmp_path))


def test_a_disk_that_is_full_from_the_start_is_left_clean(rayquilt, tmp_path):
    result = rayquilt("render", SCENE, "--emulate=native", "-o", "out.png", status=1,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert "Make room" in result.stderr and not list(tmp_path.iterdir())


def test_a_picture_that_cannot_be_written_is_not_traced_again(cable, start_rayquilt, clean,
                                                              tmp_path):
    board = cable(tiles=400).on_tcp()
    command = ["render", SCENE, SIZE, "-p", board.port, PATIENT, "-o", "out.png"]
    running = start_rayquilt(*command)
    wait_until(lambda: stored_tiles(tmp_path) > 0)
    (tmp_path / "out.png").mkdir()
    board.allow()
    assert f"{TILES} of {TILES} tiles are kept" in running.finish(1)
    board.unplug()
    (tmp_path / "out.png").rmdir()
    start_rayquilt(*command).finish()
    assert (tmp_path / "out.png").read_bytes() == clean.read_bytes()


def test_another_job_starts_anew_and_restart_discards(held, rayquilt, render, finish, tmp_path):
    running = held()
    running.terminate()
    running.finish(130)
    store, = tmp_path.glob("*.quilt")
    before = store.read_bytes()
    (tmp_path / "edited.lua").write_text(SCENE.read_text().replace("1.4", "1.3"))
    for job in [["edited.lua", SIZE], [SCENE, "--size=30x30"], [SCENE, SIZE, "--samples=2"]]:
        said = rayquilt("render", *job, "--emulate=native", "-o", "out.png").stderr
        assert "resuming" not in said and f"are still in {store.name}" in said
    assert list(tmp_path.glob("*.quilt")) == [store] and store.read_bytes() == before
    assert "still in" not in finish(render("--emulate=native", "--restart"))
    assert workers(tmp_path)["native#1"]["tiles"] == TILES and not store.exists()


def test_a_store_in_use_is_refused_but_exports(held, render, export):
    held("--quilt=kept.quilt")
    for more in [[], ["--restart"]]:
        assert "in use" in render("--emulate=native", "--quilt=kept.quilt", *more).finish(1)
    assert export() > 200


def test_restart_keeps_the_old_tiles_until_there_are_new_ones(held, render, tmp_path):
    running = held("--quilt=kept.quilt")
    running.terminate()
    running.finish(130)
    before = (tmp_path / "kept.quilt").read_bytes()
    render("-p", tmp_path / "no-such-port", "--timeout=0.1", "--quilt=kept.quilt",
           "--restart").finish(1)
    assert (tmp_path / "kept.quilt").read_bytes() == before


def test_the_advice_after_a_restart_does_not_discard_again(held):
    running = held("--restart")
    running.terminate()
    assert "the same command without --restart goes on" in running.finish(130)


def test_a_signal_is_heeded_while_the_picture_is_written(start_rayquilt, tmp_path):
    """A pipe that is read only in part holds the writing for as long as it takes."""
    os.mkfifo(tmp_path / "out.ppm")
    running = start_rayquilt("render", SCENE, "--size=600x600", "--emulate=native", "-o", "out.ppm")
    with open(tmp_path / "out.ppm", "rb") as pipe:
        pipe.read(1)
        running.send_signal(signal.SIGINT)
        assert len(pipe.read()) < 600 * 600 * 3 / 2
    assert "40000 of 40000 tiles are kept" in running.finish(130)


def test_a_kill_while_the_picture_is_written_leaves_no_draft(start_rayquilt, tmp_path):
    def stops_with_a_draft():
        running.send_signal(signal.SIGSTOP)
        with contextlib.suppress(FileNotFoundError):
            for file in Path(f"/proc/{running.pid}/fd").iterdir():
                place = file.readlink()
                if place.parent == tmp_path and ".quilt" not in place.name and file.stat().st_size:
                    return True
        running.send_signal(signal.SIGCONT)
        return False

    running = start_rayquilt("render", SCENE, "--size=1200x1200", "--emulate=native", "--audit=0",
                             "-o", "out.png")
    while not stops_with_a_draft():
        assert running.poll() is None, "the draft was never seen"
        time.sleep(0.002)
    running.kill()
    running.wait()
    assert all(".quilt" in file.name for file in tmp_path.iterdir())
