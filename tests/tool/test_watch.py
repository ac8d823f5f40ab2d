"""--watch: saves of every kind, mistakes, and the boards in between."""

import io
import re
import signal

import pytest
from PIL import Image

from metered import HALF, SIZE, clean_render
from serving import get, pixels, status
from support.running import wait_until

RESTING = "for a save"
STAGE = "camera { from = {0, -6, 1}, at = {0, 0, 0} }\nlight { at = {4, -4, 8} }\n"


def ball(radius):
    return f"{STAGE}sphere {{ center = {{0, 0, 0}}, radius = {radius} }}\n"


def by_renaming(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").rename(path)


def by_moving_away(path, text):
    path.rename(path.with_suffix(".old"))
    path.write_text(text)


class Watch:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        self.scene, self.output = folder / "room" / "scene.lua", folder / "out.png"

    @property
    def url(self):
        self.process.wait_for("/\n")
        return re.search(r"http://127\.0\.0\.1:\d+/", self.process.output)[0]

    def await_picture(self):
        """That of the files as they are."""
        wanted = clean_render(self.folder, self.scene).read_bytes()
        wait_until(lambda: self.process.poll() is not None or
                   (self.output.exists() and self.output.read_bytes() == wanted), "the picture")
        assert self.process.poll() is None
        wait_until(lambda: status(self.url)["state"] == "done")

    def await_mistake(self, text):
        self.process.wait_for(text)
        wait_until(lambda: text in "\n".join(status(self.url)["mistake"] or []), text)
        assert status(self.url)["state"] == "failed"

    def end(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.finish(130)


@pytest.fixture
def watch(start_rayquilt, tmp_path):
    (tmp_path / "room").mkdir()

    def start(text, *words, output=("-o", "out.png")):
        (tmp_path / "room" / "scene.lua").write_text(text)
        return Watch(start_rayquilt("render", "room/scene.lua", SIZE, "--watch", "--serve=0",
                                    *output, *(words or ["--emulate=native:2"])), tmp_path)

    return start


def test_each_way_of_saving_is_drawn_by_the_same_boards(watch, tmp_path):
    watching = watch(ball(1))
    watching.await_picture()
    boards = watching.process.children
    for radius, save in enumerate([type(tmp_path).write_text, by_renaming, by_moving_away] * 2, 11):
        save(watching.scene, ball(radius / 10))
        watching.await_picture()
    assert len(boards) == 2 and watching.process.children == boards
    assert sum(maker["tiles"] for maker in status(watching.url)["makers"]) == 600
    wait_until(lambda: not list(tmp_path.glob("*.quilt")))
    watching.end()


def test_every_file_that_is_read_or_looked_for_is_watched(watch, tmp_path):
    room = tmp_path / "room"
    (room / "sail.obj").write_text(
        "mtllib sail.mtl\nusemtl a\nv 0 0 0\nv 2 0 0\nv 0 0 2\nf 1 2 3\n")
    watching = watch(STAGE + 'mesh "sail.obj"\ninclude "parts/floor.lua"')
    watching.await_mistake("parts/floor.lua")
    (room / "parts").mkdir()
    (room / "parts/floor.lua").write_text('plane { point = {0, 0, -1}, normal = {0, 0, 1}, '
                                          'material = matte { color = texture "link.png" } }')
    watching.await_mistake("link.png")
    Image.new("RGB", (4, 4), "red").save(tmp_path / "far.png")
    (room / "link.png").symlink_to(tmp_path / "far.png")
    watching.await_picture()
    seen = {watching.output.read_bytes()}
    for save in [lambda: Image.new("RGB", (4, 4), "blue").save(tmp_path / "far.png"),
                 lambda: (room / "sail.mtl").write_text("newmtl a\nKd 0 1 0\n"),
                 lambda: by_renaming(room / "sail.obj", "v 0 0 0\nv -2 0 0\nv 0 0 2\nf 1 2 3\n")]:
        save()
        watching.await_picture()
        seen.add(watching.output.read_bytes())
    assert len(seen) == 4
    watching.end()


def test_a_mistake_is_shown_beside_the_last_good_picture(watch):
    watching = watch(ball(1))
    watching.await_picture()
    good = pixels(watching.output)
    for text, mistake in [(ball("1, colour = 1"), "scene.lua:3: "), (None, "No such file")]:
        watching.scene.write_text(text) if text else watching.scene.unlink()
        watching.await_mistake(mistake)
        assert "room" not in status(watching.url)["mistake"][0]
        assert (pixels(io.BytesIO(get(watching.url + "quilt.png"))) == good).all()
        assert (pixels(watching.output) == good).all()
    watching.scene.write_text(ball(2))
    watching.await_picture()
    assert status(watching.url)["mistake"] is None
    watching.end()


def test_a_save_does_not_wait_for_an_endless_loop(watch):
    watching = watch('print "looping" while true do end')
    watching.process.wait_for("looping")
    watching.scene.write_text(ball(1))
    watching.await_picture()
    assert "time limit" not in watching.end()


def test_a_save_drops_the_render_under_way_unless_it_changes_nothing(watch, board, tmp_path):
    board.allow(HALF)
    watching = watch(ball(1), "-p", board.port)
    wait_until(lambda: status(watching.url)["done"] > 200)
    watching.scene.touch()
    watching.process.wait_for("resuming with")
    first_store, = tmp_path.glob("*.quilt")
    watching.scene.write_text(ball(2))
    wait_until(lambda: not first_store.exists())
    board.allow()
    watching.await_picture()
    assert watching.end().count("wrote") == 1 and len(board.workers) == 1


def test_a_scene_that_outgrows_its_board_is_a_mistake(watch):
    watching = watch(ball(1), "--emulate=microbit-ring")
    watching.await_picture()
    watching.scene.write_text(ball("1, material = glass {}") + "fog { density = 0.1 }"
                              "sphereflake { center = {3, 0, 0}, radius = 1, depth = 8 }")
    watching.await_mistake("microbit-ring")
    watching.scene.write_text(ball(2))
    watching.await_picture()
    watching.end()


def test_without_an_output_it_only_shows(watch, tmp_path):
    watching = watch(ball(1), output=())
    watching.process.wait_for(RESTING)
    watching.scene.write_text(ball(2))
    watching.process.wait_for(RESTING, 2)
    shown = pixels(io.BytesIO(get(watching.url + "quilt.png")))
    watching.end()
    assert [path.name for path in tmp_path.iterdir()] == ["room"]
    assert (shown == pixels(clean_render(tmp_path, watching.scene))).all()


def test_an_animation_follows_its_number_of_frames(watch, tmp_path):
    def film(frames):
        radius = "assert(frame < 4, 'late') and frame / 2"
        return f"picture {{ frames = {frames} }}\n" + ball(radius)

    watching = watch(film(2), output=("--frames=all", "-o", "out.gif"))
    watching.process.wait_for(RESTING)
    watching.scene.write_text(film(5))
    watching.await_mistake("late")
    assert Image.open(tmp_path / "out.gif").n_frames == 2
    watching.scene.write_text(film(3))
    watching.process.wait_for("wrote", 2)
    assert Image.open(tmp_path / "out.gif").n_frames == 3
    watching.end()


def test_its_own_picture_is_no_save(watch, tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "out.png")
    watching = watch(ball('1, material = matte { color = texture "../out.png" }'))
    watching.process.wait_for("watching 1 file ")
    assert watching.end().count("wrote") == 1


def test_a_named_store_is_refused(rayquilt):
    assert "choose one" in rayquilt("render", "tiny", "--watch", "--quilt=a.quilt", status=2).stderr
