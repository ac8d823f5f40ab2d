"""-o OUT.gif and --frames all."""

import resource
import signal

import numpy
import pytest
from PIL import Image, ImageSequence

from renders import clean_render, pixels, stored_tiles
from support.running import PATIENCE, wait_until

FRAMES, TILES = 4, 600
STILL = numpy.s_[:, :50]  # where the ball and its shadow never come
FILM = f"""
picture {{ frames = {FRAMES}, size = {{90, 60}}, gamma = 2.2 }}
camera {{ from = {{0, -8, 0}}, at = {{0, 0, 0}} }}
background {{ color = "#2040c0", horizon = "#ffe0c0" }}
light {{ at = {{-4, -8, 4}} }}
sphere {{ center = {{-2, 0, 0}}, radius = 2, material = matte {{ color = "#d02020" }} }}
sphere {{ center = {{3, 0, frame - 2}}, radius = 1,
          material = matte {{ color = {{0.1, frame / 4, 1 - frame / 4}} }} }}
"""


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """A folder with film.lua, its frames as PNGs, and its GIF."""
    folder = tmp_path_factory.mktemp("film")
    (folder / "film.lua").write_text(FILM)
    clean_render(folder / "#.png", folder / "film.lua", f"--frames=1-{FRAMES}")
    clean_render(folder / "film.gif", folder / "film.lua", "--frames=all")
    return folder


def frames_of(path):
    with Image.open(path) as gif:
        return [numpy.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(gif)]


def delays_of(path):
    with Image.open(path) as gif:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]


def is_close(one, other):
    return ((one[..., :3] - other[..., :3].astype(float)) ** 2).mean() < 255 ** 2 / 10 ** 4  # 40 dB


def test_a_gif_has_every_frame_and_loops(film):
    frames = frames_of(film / "film.gif")
    assert len(frames) == FRAMES and delays_of(film / "film.gif") == [40] * FRAMES
    assert all(is_close(frame, pixels(film / f"{n}.png")) for n, frame in enumerate(frames, 1))
    assert Image.open(film / "film.gif").info["loop"] == 0
    assert not list(film.glob("*.quilt"))


def test_what_stands_still_does_not_flicker(film):
    first, *others = frames_of(film / "film.gif")
    assert len(numpy.unique(pixels(film / "1.png").reshape(-1, 4), axis=0)) > 256
    for other in others:
        assert (other[STILL] == first[STILL]).all() and (other != first).any()


def test_a_range_of_frames_at_a_rate_of_its_own(film, rayquilt, tmp_path):
    rayquilt("render", film / "film.lua", "--frames=2-4", "--fps=30", "--emulate=native",
             "-o", "take #1.GIF")
    assert delays_of(tmp_path / "take #1.GIF") == [30, 40, 30]
    assert is_close(frames_of(tmp_path / "take #1.GIF")[0], pixels(film / "2.png"))


def test_one_frame_is_a_still_with_a_note(film, rayquilt, tmp_path):
    said = rayquilt("render", film / "film.lua", "--size=1x1", "--emulate=native", "-o", "a.gif")
    assert len(frames_of(tmp_path / "a.gif")) == 1 and "--frames all" in said.stderr
    said = rayquilt("render", "tiny", "--frames=all", "--size=9x9", "--emulate=native", "-o",
                    "b.gif")
    assert len(frames_of(tmp_path / "b.gif")) == 1 and "picture { frames" in said.stderr


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGKILL])
def test_it_resumes(end, film, cable, start_rayquilt, rayquilt, tmp_path):
    command = ["render", film / "film.lua", "--frames=all", "-o", "film.gif"]
    running = start_rayquilt(*command, "-p", cable(tiles=2.5 * TILES).on_tcp().port,
                             f"--timeout={PATIENCE}")
    wait_until(lambda: stored_tiles(tmp_path) > 2 * TILES)
    running.send_signal(end)
    running.wait()
    assert not (tmp_path / "film.gif").exists()
    missing = FRAMES * TILES - stored_tiles(tmp_path)
    assert f"made {missing} tiles" in rayquilt(*command, "--emulate=native").stderr
    assert numpy.array_equal(frames_of(tmp_path / "film.gif"), frames_of(film / "film.gif"))
    assert not list(tmp_path.glob("*.quilt"))


def test_all_frames_as_pictures_in_a_header_and_from_a_store(film, rayquilt, tmp_path):
    rayquilt("render", film / "film.lua", "--frames=all", "--emulate=native", "--quilt=film.quilt",
             "-o", "#.png")
    assert ([path.read_bytes() for path in sorted(tmp_path.glob("*.png"))] ==
            [path.read_bytes() for path in sorted(film.glob("*.png"))])
    rayquilt("compile", film / "film.lua", "--frames=all", "-o", "film.h")
    assert f"#define FILM_FRAMES {FRAMES}\n" in (tmp_path / "film.h").read_text()

    rayquilt("export", "film.quilt", "-o", "film.gif")
    assert numpy.array_equal(frames_of(tmp_path / "film.gif"), frames_of(film / "film.gif"))
    (tmp_path / "old.gif").write_text("as it was")
    said = rayquilt("export", "film.quilt", "-o", "old.gif", status=1, preexec_fn=lambda:
                    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)), restore_signals=False)
    assert "too large" in said.stderr and (tmp_path / "old.gif").read_text() == "as it was"


@pytest.mark.parametrize("words, cause", [
    ("--frames=all -o a.png", ".gif"), ("--frames=all -o a-##.gif", "no run of #"),
    ("--fps=10 -o a.png", "--fps is for"), ("--fps=60 -o a.gif", "0.1 to 50")])
def test_misuse(words, cause, rayquilt):
    assert cause in rayquilt("render", "tiny", *words.split(), status=2).stderr
