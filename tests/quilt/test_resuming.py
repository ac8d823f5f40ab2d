"""The store: whatever stops a render, the same command finishes it."""

import random
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest

from renders import SCENE, SIZE, TILES, clean_render, pixels, query, stored_tiles, workers
from support.running import PATIENCE, wait_until

PATIENT = f"--timeout={PATIENCE}"
SAMPLE = SCENE.with_suffix(".quilt")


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
        database.execute("UPDATE batches SET tiles = zeroblob(310000)")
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
        assert "resuming" not in said
    assert list(tmp_path.glob("*.quilt")) == [store] and store.read_bytes() == before
    finish(render("--emulate=native", "--restart"))
    assert workers(tmp_path)["native#1"]["tiles"] == TILES and not store.exists()


def test_a_store_in_use_is_refused_but_exports(held, render, export):
    held("--quilt=kept.quilt")
    for more in [[], ["--restart"]]:
        assert "in use" in render("--emulate=native", "--quilt=kept.quilt", *more).finish(1)
    assert export() > 200


@pytest.fixture
def sample(tmp_path):
    return shutil.copy(SAMPLE, tmp_path / "sample.quilt")


@pytest.fixture
def resume(rayquilt, sample):
    return lambda *words, scene=SCENE, **options: rayquilt(
        "render", scene, "--emulate=native", "--quilt", sample, "--report=report.json",
        "-o", "out.png", *words, **options).stderr


def test_the_sample_of_format_1_opens_exports_and_resumes(sample, resume, rayquilt, tmp_path):
    assert "with 179 of its 192 tiles" in rayquilt("export", sample, "-o", "part.png").stderr
    part = pixels(tmp_path / "part.png")
    there = part[..., 3] == 255
    expected = pixels(clean_render(tmp_path / "clean.png", SCENE))
    assert there.sum() == 179 * 9 and abs(part[there] - expected[there].astype(int)).mean() < 1

    resume()
    expected[there] = part[there]
    assert (pixels(tmp_path / "out.png") == expected).all()
    assert workers(tmp_path)["native#1"]["tiles"] == 192 - 179
    assert query(sample, "SELECT name, board FROM makers") == [
        ("microbit#1", "microbit"), ("native#1", "native")]
    assert "resuming with 192 of 192" in resume() and workers(tmp_path) == {}


def test_tiles_of_another_picture_version_are_kept_and_mentioned(sample, resume):
    query(sample, "UPDATE batches SET picture_version = 0")
    assert "179 of them are from another release" in resume()


@pytest.mark.parametrize("words, scene, cause", [
    ([], "four-spheres", "the scene is another"),
    (["--size=9x9"], SCENE, "the size differs"),
    (["--antialias"], SCENE, "the sampling differs")])
def test_a_store_of_another_job_is_refused_untouched(words, scene, cause, sample, resume):
    assert cause in resume(*words, scene=scene, status=1)
    assert sample.read_bytes() == SAMPLE.read_bytes()
    assert "resuming" not in resume(*words, "--restart", scene=scene)


DAMAGE = {
    "newer": ("PRAGMA user_version = 2", "use a newer one"),
    "foreign": ("PRAGMA application_id = 7", "not a quilt"),
    "jobless": ("DELETE FROM job", "damaged"),
    "huge": ("UPDATE job SET width = 65584", "damaged"),
    "ragged": ("UPDATE batches SET tiles = zeroblob(30)", "damaged"),
    "beyond": ("UPDATE batches SET tiles = x'c0" + "00" * 30 + "'", "damaged"),
    "endless": ("DROP TABLE frames; CREATE VIEW frames (frame, source_hash, written) AS WITH n(i) "
                "AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i, i, i FROM n WHERE i = 0",
                "damaged"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_store_that_makes_no_sense_is_refused_untouched(damage, sample, resume, rayquilt):
    statements, cause = DAMAGE[damage]
    for statement in statements.split(";"):
        query(sample, statement)
    before = sample.read_bytes()
    assert cause in resume(status=1)
    assert cause in rayquilt("export", sample, "-o", "part.png", status=1).stderr
    assert sample.read_bytes() == before


def test_a_truncated_store_and_a_stranger(sample, resume):
    sample.write_bytes(SAMPLE.read_bytes()[:9000])
    assert "--restart discards it" in resume(status=1)
    sample.write_text("precious")
    assert "not a quilt" in resume("--restart", status=1) and sample.read_text() == "precious"
