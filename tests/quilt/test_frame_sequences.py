"""--frames: numbered pictures, what boards are sent between them, and resuming."""

import pytest

from renders import SCENE, clean_render, pixels, stored_tiles, workers
from support.running import PATIENCE, wait_until

FRAMES = [f"f-0{frame}.png" for frame in (1, 2, 3)]
MOVES = {"camera": ("from = {0, -6, 1}", "from = {frame, -6, 1}"),
         "sphere": ("radius = 1.4", "radius = frame / 2")}


@pytest.fixture
def film(tmp_path):
    """Writes film.lua, and gives its frames, each rendered alone."""
    def write(mover):
        text = SCENE.read_text().replace("depth = 2", "depth = 2, frames = 3")
        (tmp_path / "film.lua").write_text(text.replace(*MOVES[mover]))
        (tmp_path / "alone").mkdir()
        frames = [clean_render(tmp_path / "alone" / name, tmp_path / "film.lua",
                               f"--frames={number}-{number}").read_bytes()
                  for number, name in enumerate(FRAMES, 1)]
        assert len(set(frames)) == 3
        return frames

    return write


def written(folder):
    return [(folder / name).read_bytes() for name in FRAMES]


def command(*words):
    return ["render", "film.lua", "--frames=1-3", "--log-wire=log", "--report=report.json",
            f"--timeout={PATIENCE}", "-o", "f-##.png", *words]


@pytest.mark.parametrize("mover, uploads", [("camera", 1), ("sphere", 3)])
def test_a_board_with_a_pool(mover, uploads, film, cable, rayquilt, tmp_path):
    frames = film(mover)
    rayquilt(*command("-p", cable().on_tcp().port))
    assert written(tmp_path) == frames
    assert (tmp_path / "log").read_text().count("# adopt") == uploads


@pytest.mark.parametrize("mover, images", [("camera", 1), ("sphere", 3)])
def test_an_emulated_ring(mover, images, film, rayquilt, tmp_path):
    frames = film(mover)
    rayquilt(*command("--emulate=hifive1-ring"))
    assert written(tmp_path) == frames
    assert (tmp_path / "log").read_text().count("# opened") == images


@pytest.fixture
def killed_in_frame_2(film, cable, start_rayquilt, tmp_path):
    def kill(*words):
        frames = film("sphere")
        board = cable(tiles=300).on_tcp()
        running = start_rayquilt(*command("-p", board.port, *words))
        running.wait_for("wrote f-01.png")
        kept = 192 if words else 0
        wait_until(lambda: stored_tiles(tmp_path) > kept)
        running.kill()
        running.wait()
        assert not (tmp_path / FRAMES[1]).exists()
        return frames

    return kill


def test_resuming_skips_the_frames_that_are_written(killed_in_frame_2, rayquilt, tmp_path):
    frames = killed_in_frame_2()
    stored = stored_tiles(tmp_path)
    rayquilt("export", *tmp_path.glob("*.quilt"), "-o", "f-##.png")
    assert (tmp_path / FRAMES[0]).read_bytes() == frames[0]
    assert (pixels(tmp_path / FRAMES[1])[..., 3] > 0).sum() == stored * 9

    rayquilt(*command("--emulate=native"))
    assert written(tmp_path) == frames and not list(tmp_path.glob("*.quilt"))
    assert workers(tmp_path)["native#1"]["tiles"] == 2 * 192 - stored


def test_a_frame_that_was_deleted_is_drawn_again(killed_in_frame_2, rayquilt, tmp_path):
    frames = killed_in_frame_2()
    (tmp_path / FRAMES[0]).unlink()
    rayquilt(*command("--emulate=native"))
    assert written(tmp_path) == frames


def test_a_named_store_keeps_every_frame(killed_in_frame_2, rayquilt, tmp_path):
    frames = killed_in_frame_2("--quilt=film.quilt")
    stored = stored_tiles(tmp_path)
    rayquilt(*command("--emulate=native", "--quilt=film.quilt"))
    assert workers(tmp_path)["native#1"]["tiles"] == 3 * 192 - stored
    (tmp_path / "again").mkdir()
    rayquilt("export", "film.quilt", "-o", "again/f-##.png")
    assert written(tmp_path) == written(tmp_path / "again") == frames


def test_several_frames_need_a_number_in_the_name(rayquilt):
    assert "run of #" in rayquilt("render", SCENE, "--frames=1-3", "-o", "f.png", status=2).stderr
