"""Each failure names its cause, spares an existing output, and leaves no file or emulator."""

import contextlib
import os
import pty
import select
import signal
import socket

import pytest

from support.places import SCENES
from support.running import wait_until

CAMERA = "camera { from = {0, -5, 1}, at = {0, 0, 0} }\n"
BAD_SCENES = {
    "syntax": (CAMERA + "sphere { at = }", "bad.lua:2"),
    "word": (CAMERA + "sphear { radius = 1 }", "`sphear`; did you mean `sphere`?"),
    "field": ("camera { from = {0, -5, 1}, at = {0, 0, 0}, angel = 4 }", "mean `angle`?"),
    "nan": ("camera { from = {0, 0/0, 1}, at = {0, 0, 0} }", "from"),
    "blind": ("camera { from = {1, 1, 1}, at = {1, 1, 1} }", "from"),
    "endless": (CAMERA + "while true do end", "bad.lua:2"),
    "range": (CAMERA + "sphere { center = {0, 0, 0}, radius = 1e-12 }\n"
              "sphere { center = {1e12, 0, 0}, radius = 1 }", "fixed point"),
}


@contextlib.contextmanager
def no_survivors():
    """Gives a pipe for the tool to inherit and hand down. It closes when its last holder ends."""
    near, far = os.pipe()
    with open(near, "rb") as watched:
        with open(far, "wb"):
            yield [far]
        assert select.select([watched], [], [], 0)[0], "a process has outlived the tool"


@pytest.fixture
def refusal(rayquilt, tmp_path):
    folder = tmp_path / "work"
    folder.mkdir()
    (folder / "out.png").write_text("precious")

    def render(*words, **options):
        with no_survivors() as pipe:
            result = rayquilt("render", "-o", "out.png", *words, status=1, cwd=folder,
                              pass_fds=pipe, **options)
        assert {path.name: path.read_text() for path in folder.iterdir()} == {"out.png": "precious"}
        return result.stderr

    return render


@pytest.mark.parametrize("fault", BAD_SCENES)
def test_a_bad_scene(fault, refusal, tmp_path):
    text, cause = BAD_SCENES[fault]
    (tmp_path / "bad.lua").write_text(text)
    assert cause in refusal(tmp_path / "bad.lua", "--emulate=microbit-ring")


def test_a_missing_emulator(refusal, tmp_path):
    message = refusal("sphereflake", "--emulate=microbit-ring", env={"PATH": str(tmp_path)})
    assert "qemu-system-arm" in message and "install" in message


def test_a_silent_port(refusal):
    near, far = pty.openpty()
    with open(near, "rb"), open(far, "rb"):
        assert os.ttyname(far) in refusal("sphereflake", "-p", os.ttyname(far))


def test_a_glob_that_matches_nothing(refusal):
    assert "no device matches none*" in refusal("sphereflake", "-p", "none*", "--timeout=1", "-q")


def test_a_board_with_another_scene(refusal, rayquilt, spawn, tmp_path):
    (tmp_path / "other.lua").write_text((SCENES / "sphereflake.lua").read_text() +
                                        "light { at = {0, 0, 9} }")
    rayquilt("image", "other.lua", "--board=microbit-ring", "-o", "other.hex")
    with socket.create_server(("127.0.0.1", 0)) as line:
        spawn("qemu-system-arm", "-M", "microbit", "-nodefaults", "-display", "none", "-device",
              "loader,file=other.hex", "-serial", "chardev:line", "-chardev",
              f"socket,id=line,fd={line.fileno()},server=on,wait=off", pass_fds=[line.fileno()])
        message = refusal("sphereflake", "--timeout=120", "-p",
                          f"tcp://127.0.0.1:{line.getsockname()[1]}")
    assert "another scene" in message and "flash" in message


@pytest.mark.parametrize("option", ["--output=none/a.png", "--report=none/a.json", "--report=."])
def test_an_unwritable_output_is_found_before_tracing(option, refusal):
    message = refusal("sphereflake", "--emulate=microbit-ring", "--samples=4096", option)
    assert "cannot write " + option.split("=")[1] in message


def test_a_port_that_is_served_already(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another port" in refusal("sphereflake", "--serve", taken.getsockname()[1])


def test_an_interrupt(start_rayquilt, tmp_path):
    with no_survivors() as pipe:
        render = start_rayquilt("render", "sphereflake", "--emulate=microbit-ring",
                                "--samples=4096", "-o", "out.png", pass_fds=pipe)
        emulator = wait_until(lambda: render.children, "the emulator")[0]
        assert os.path.exists(f"/proc/{emulator}/fd/{pipe[0]}")
        render.send_signal(signal.SIGINT)
        render.finish(130)
    assert not (tmp_path / "out.png").exists()


@pytest.mark.parametrize("words", [["loop.lua"], ["four-spheres", "--flash=uno"]],
                         ids=["reading", "flashing"])
def test_ctrl_c_is_not_blamed_on_the_program_that_it_also_ends(words, start_rayquilt, tmp_path):
    (tmp_path / "loop.lua").write_text("print('begun') while true do end")
    (tmp_path / "avrdude").write_text("#!/bin/sh\necho begun; exec sleep 600\n")
    (tmp_path / "avrdude").chmod(0o755)
    render = start_rayquilt("render", *words, "-p", "./none", "-o", "out.png",
                            start_new_session=True, env={"PATH": f"{tmp_path}:/usr/bin:/bin"})
    render.wait_for("begun")
    os.killpg(render.pid, signal.SIGINT)
    assert render.finish(130).endswith("interrupted\n")
