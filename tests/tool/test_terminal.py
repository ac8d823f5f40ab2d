"""The view on standard error, as a real terminal emulator shows it."""

import re
import subprocess

import pytest

from metered import HALF, SCENE, SIZE
from support.places import TOOL
from support.running import wait_until


@pytest.fixture
def tmux(tmp_path):
    def command(*words):
        return subprocess.check_output(["tmux", "-u", "-f/dev/null", "-Stmux", *map(str, words)],
                                       cwd=tmp_path, text=True, errors="replace")

    command("new-session", "-d", ";", "set", "-g", "remain-on-exit", "on", ";",
            "resize-window", "-x90", "-y30")
    yield command
    command("kill-server")


def start(tmux, board, *variables):
    board.allow(HALF)
    tmux("respawn-pane", "-k", "env", "-uNO_COLOR", "LC_ALL=C.UTF-8", *variables, TOOL, "render",
         SCENE, SIZE, "-p", board.port, "-o", "out.png")


def screen_with(tmux, pattern):
    """The screen with all that has scrolled off it, once the pattern is there."""
    def look():
        text = tmux("capture-pane", "-p", "-e", "-S-")
        return re.search(pattern, text, re.S) and text

    return wait_until(look, pattern)


def test_the_dashboard_is_redrawn_in_place_and_follows_the_window(tmux, board):
    start(tmux, board)
    screen = screen_with(tmux, r" [3-6]\d%.*\d+ tiles.*▀")
    assert screen.count("━─") <= 1 and "native" in screen
    assert len(set(re.findall(r"38;5;(\d+)", screen))) > 8
    tmux("resize-window", "-x120", "-y14")
    wait_until(lambda: 8 <= tmux("capture-pane", "-p").count("▀\n") <= 11, "a smaller preview")
    board.allow()
    screen = screen_with(tmux, r"100%.*▀.*wrote out.png.*native made 600 tiles")
    assert len(re.findall(r"\d%  ", screen)) == 1


def test_ctrl_z_leaves_the_terminal_clean_and_fg_brings_the_dashboard_back(tmux, board):
    board.allow(HALF)
    tmux("respawn-pane", "-k", "env", "-uNO_COLOR", "LC_ALL=C.UTF-8", "bash", "--norc")
    tmux("send-keys", f"{TOOL} render {SCENE} {SIZE} -p {board.port} -o out.png", "Enter")
    screen_with(tmux, r"\d+ tiles.*▀")
    tmux("send-keys", "C-z")
    assert not re.search("[▀━─]| tiles", screen_with(tmux, "Stopped"))
    tmux("send-keys", "fg", "Enter")
    screen_with(tmux, r"Stopped.*\d+ tiles.*▀")
    board.allow()
    assert len(re.findall(r"\d%  ", screen_with(tmux, "wrote out.png"))) == 1


def test_no_color(tmux, board):
    start(tmux, board, "NO_COLOR=1")
    screen = screen_with(tmux, r" [3-6]\d%.*\d+ tiles")
    assert "\x1b" not in screen and "▀" not in screen


def test_piped_output_is_plain_and_names_stay_text(start_rayquilt, board):
    board.allow(HALF)
    render = start_rayquilt("render", SCENE, SIZE, "-p", board.port, "-o", "\x1b[2J\x07.png")
    render.wait_for("of 600 tiles")
    board.allow()
    output = render.finish()
    assert "wrote ?[2J?.png" in output
    assert output.replace("\n", "").isprintable()


def test_quiet(rayquilt):
    result = rayquilt("render", SCENE, SIZE, "--emulate=native", "-qo", "out.png")
    assert result.stdout + result.stderr == ""


def test_the_summary_gives_the_ram(rayquilt):
    output = rayquilt("render", "sphereflake", "--size=9x9", "-o", "out.png").stderr
    assert 300 < int(re.search(r"microbit-ring made 9 tiles, using (\d+) of 512", output)[1]) <= 512
