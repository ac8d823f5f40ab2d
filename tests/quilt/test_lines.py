"""The whole tool on real descriptors: serial ports, TCP and emulators that come and go."""

import fcntl
import os
import random
import signal
import socket
import termios
import time
import zlib
from pathlib import Path

import pytest

from renders import SCENE, TILES, stored_tiles, workers
from support.places import TOOL
from support.running import PATIENCE, free_port, wait_until

pytestmark = pytest.mark.slow

PATIENT = f"--timeout={PATIENCE}"
WAITING = "no board is at work"


def noise(seed, share):
    chance = random.Random(seed)

    def damage(data):
        return b"".join(
            bytes(chance.choice([[], [byte ^ 1 << chance.randrange(8)], [0x7E, byte]])
                  if chance.random() < share else [byte]) for byte in data)

    return damage


def test_a_noisy_line_is_retried(cable, render, finish, tmp_path):
    board = cable(to_board=noise(1, 0.001), to_host=noise(2, 0.001)).on_pty(tmp_path / "tty")
    finish(render("-p", board.port, PATIENT))
    worker = workers(tmp_path)[str(board.port)]
    assert worker["tiles"] == TILES and worker["retries"] >= 10


def test_boards_that_match_a_glob_join_and_leave(cable, render, finish, tmp_path):
    running = render("-p", tmp_path / "tty*")
    running.wait_for(WAITING)
    first = cable(tiles=400).on_pty(tmp_path / "tty1")
    wait_until(lambda: stored_tiles(tmp_path) > 0)
    first.unplug()
    running.wait_for("tty1 (native) has left")
    running.wait_for(WAITING, 2)
    cable().on_pty(tmp_path / "tty2")
    finish(running)
    tiles = [worker["tiles"] for worker in workers(tmp_path).values()]
    assert len(tiles) == 2 and min(tiles) > 0 and sum(tiles) == TILES


def test_tcp_connects_late_and_again(cable, render, finish, tmp_path):
    number = free_port()
    running = render("-p", f"tcp://127.0.0.1:{number}", PATIENT)
    running.wait_for("cannot connect")
    first = cable(tiles=400).on_tcp(number)
    wait_until(lambda: stored_tiles(tmp_path) > 0)
    first.unplug()
    cable().on_tcp(number)
    finish(running)
    assert workers(tmp_path)[first.port]["tiles"] == TILES


def test_the_timeout_bounds_the_wait_for_a_board_that_hangs(cable, render, tmp_path):
    board = cable(tiles=400).on_tcp()
    said = render("-p", board.port, "--timeout=4").finish(1)
    assert "has stopped answering" in said and f"{stored_tiles(tmp_path)} of {TILES}" in said
    assert not (tmp_path / "out.png").exists()


def test_a_killed_emulator_is_started_again(start_rayquilt, tmp_path):
    running = start_rayquilt("render", SCENE, "--size=3000x3000", "--samples=16",
                             "--emulate=microbit", "--log-wire=log", "-o", "out.png")
    wait_until(lambda: stored_tiles(tmp_path) > 0)
    emulator = Path(f"/proc/{running.pid}/task/{running.pid}/children").read_text()
    os.kill(int(emulator), signal.SIGKILL)
    wait_until(lambda: "# tile" in (tmp_path / "log").read_text().partition("# closed")[2])
    assert "microbit#1 (microbit) has left" in running.output


@pytest.fixture
def liar(rayquilt, cable, tmp_path):
    """A board whose flash has gone bad behind a sound head, so that its frames are perfect."""
    other = tmp_path / "other.lua"
    other.write_text(SCENE.read_text().replace("0.1, 0.2, 0.6", "0, 0, 0")
                     .replace("0.9, 0.7, 0.4", "0, 1, 0"))
    rayquilt("image", SCENE, "--board=native", "-o", "true.bin")
    rayquilt("image", other, "--board=native", "-o", "false.bin")
    image = tmp_path / "false.bin"
    image.write_bytes((tmp_path / "true.bin").read_bytes()[:24] + image.read_bytes()[24:])
    return cable(image).on_tcp()


def test_a_liar_is_named_and_its_tiles_leave_the_store(liar, cable, render, finish, rayquilt, clean,
                                                       tmp_path):
    honest = cable(tiles=0).on_tcp()
    running = render("-p", liar.port, "-p", honest.port, "--quilt=kept.quilt", PATIENT)
    running.wait_for(f"{liar.port} (native) failed the audit")
    honest.allow()
    finish(running)
    assert [(worker["state"] == "dropped", worker["tiles"])
            for worker in map(workers(tmp_path).get, [liar.port, honest.port])
            ] == [(True, 0), (False, TILES)]
    rayquilt("export", "kept.quilt", "-o", "kept.png")
    assert (tmp_path / "kept.png").read_bytes() == clean.read_bytes()


def test_mending_a_store_does_not_bring_back_a_liars_tiles(liar, cable, render, rayquilt, tmp_path):
    liar.unplug()
    honest_at_first = cable(tiles=400).on_tcp(liar.number)
    running = render("-p", liar.port, "--quilt=kept.quilt", PATIENT)
    wait_until(lambda: stored_tiles(tmp_path) > 200)
    running.terminate()
    running.finish(130)
    honest_at_first.unplug()
    cable(tmp_path / "false.bin").on_tcp(liar.number)
    assert "failed the audit" in render("-p", liar.port, "--quilt=kept.quilt", PATIENT).finish(1)
    with open(tmp_path / "kept.quilt", "r+b") as store:
        store.write(bytes(512))
    assert "with 0 of its" in rayquilt("export", "kept.quilt", "-o", "kept.png").stderr


def test_a_quiet_render_still_names_a_liar(liar, cable, render, finish):
    honest = cable(tiles=0).on_tcp()
    running = render("-p", liar.port, "-p", honest.port, "--quiet", PATIENT)
    running.wait_for("failed the audit")
    honest.allow()
    assert "wrote" not in finish(running)


def test_a_liar_alone_ends_the_render(liar, render, tmp_path):
    assert "failed the audit" in render("-p", liar.port, PATIENT).finish(1)
    assert not (tmp_path / "out.png").exists()


def test_a_port_is_raw_and_locked_and_then_as_it_was(cable, render, rayquilt, tmp_path):
    board = cable(tiles=400).on_pty(tmp_path / "tty")
    wait_until(lambda: board.passed > 0)
    cooked = termios.tcgetattr(board.terminal)
    cooked[0] |= termios.ICRNL | termios.IXON | termios.IXOFF | termios.ISTRIP
    cooked[1] |= termios.OPOST | termios.ONLCR
    cooked[2] |= termios.CRTSCTS
    cooked[3] |= termios.ICANON | termios.ISIG | termios.ECHO
    termios.tcsetattr(board.terminal, termios.TCSANOW, cooked)
    found = termios.tcgetattr(board.terminal)

    running = render("-p", board.port, "--baud=57600", PATIENT)
    wait_until(lambda: stored_tiles(tmp_path) > 300 and board.passed == board.allowance)
    inward, outward, control, local, speed, *_ = termios.tcgetattr(board.terminal)
    assert (inward, outward & termios.OPOST, control & termios.CRTSCTS) == (0, 0, 0)
    assert local & (termios.ICANON | termios.ISIG | termios.ECHO) == 0 and speed == termios.B57600
    with pytest.raises(BlockingIOError):
        fcntl.flock(board.terminal, fcntl.LOCK_EX | fcntl.LOCK_NB)
    assert "busy" in rayquilt("render", SCENE, "-p", board.port, "-o", "b.png", status=1).stderr

    running.send_signal(signal.SIGTERM)
    running.finish(130)
    assert termios.tcgetattr(board.terminal) == found


def test_a_missing_a_forbidden_and_a_false_port_get_their_hints(cable, rayquilt, tmp_path):
    def hint(port, *before, **options):
        return rayquilt(*before, "render", SCENE, "-p", port, "-o", "a.png", status=1,
                        **options).stderr

    assert "plugged in" in hint("ttyACM9")
    (tmp_path / "notes").write_text("precious")
    assert "not a serial port" in hint("notes") and (tmp_path / "notes").read_text() == "precious"
    board = cable().on_pty(tmp_path / "tty")
    board.port.chmod(0)
    humbled = ["--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    assert "usermod" in hint(board.port, *humbled, TOOL, tool="setpriv")


def test_an_unos_reset_and_boot_chatter_are_waited_out(cable, render, finish, tmp_path):
    first_call = []

    def is_booting():
        return not first_call or time.monotonic() < first_call[0] + 1.5

    def bootloader(data):
        first_call.append(time.monotonic())
        return b"" if is_booting() else data

    def chatter(data):
        return b"\x00\xf0\x14\x10boot v1.1\r\n\xc7\xd4\x7e" + data[:40] if is_booting() else data

    board = cable(to_board=bootloader, to_host=chatter).on_pty(tmp_path / "tty")
    finish(render("-p", board.port))


def test_a_megas_bootloader_is_sent_away(cable, render, finish, tmp_path):
    """It stays as long as bytes keep coming, unless they say LEAVE_PROGMODE_ISP."""
    heard = bytearray()

    def bootloader(data):
        heard.extend(data)
        return heard.partition(bytes.fromhex("1b 01 0001 0e 11 04"))[2][-len(data):]

    board = cable(to_board=bootloader).on_pty(tmp_path / "tty")
    finish(render("-p", board.port, "--baud=115200", PATIENT))


def test_a_board_with_foreign_firmware_is_named_while_others_work(cable, render, finish, tmp_path):
    foreign = cable(to_host=lambda data: b"temperature: 21 C\r\n").on_tcp()
    sound = cable(tiles=400).on_tcp()
    running = render("-p", foreign.port, "-p", sound.port, PATIENT)
    running.wait_for(f"{foreign.port} sends bytes, but no answer")
    sound.allow()
    finish(running)


def test_a_long_render_takes_at_most_38_bytes_a_tile_and_the_log_has_them_all(rayquilt, tmp_path):
    rayquilt("render", SCENE, "--size=240x180", "--emulate=microbit", "--report=report.json",
             "--log-wire=log", "-o", "out.png")
    worker = workers(tmp_path)["microbit#1"]
    assert worker["bytes_sent"] + worker["bytes_received"] <= 38 * 4800

    logged = {"<": "", ">": "", "#": ""}
    for line in (tmp_path / "log").read_text().splitlines():
        _, name, mark, rest = line.split(" ", 3)
        assert name == "microbit#1"
        logged[mark] += rest
    assert len(bytes.fromhex(logged["<"])) == worker["bytes_received"]
    assert len(bytes.fromhex(logged[">"])) == worker["bytes_sent"]
    assert logged["#"].count("tile, ") == 4800


def test_an_emulated_chip_takes_another_scene_by_upload(rayquilt, spawn, render, finish, tmp_path):
    rayquilt("image", "four-spheres", "--board=microbit", "-o", "other.hex")
    with socket.create_server(("127.0.0.1", 0)) as line:
        spawn("qemu-system-arm", "-M", "microbit", "-nodefaults", "-display", "none", "-device",
              "loader,file=other.hex", "-serial", "chardev:line", "-chardev",
              f"socket,id=line,fd={line.fileno()},server=on,wait=off,nodelay=on",
              pass_fds=[line.fileno()])
        port = f"tcp://127.0.0.1:{line.getsockname()[1]}"
        for uploads in [True, False]:
            finish(render("-p", port, "--log-wire=log", PATIENT))
            assert ("# part" in (tmp_path / "log").read_text()) == uploads


def test_a_line_too_noisy_for_a_greeting_is_called_noisy(cable, render):
    def spoil(data):
        return bytes(byte ^ (at % 77 == 40) for at, byte in enumerate(data))

    said = render("-p", cable(to_host=spoil).on_tcp().port).finish(1)
    assert "has a noisy line" in said and "no board has been at work" not in said


def test_a_boards_rate_is_found(cable, render, finish, tmp_path):
    def at_9600(data):
        return data if termios.tcgetattr(board.terminal)[4] == termios.B9600 else b""

    board = cable(to_board=at_9600).on_pty(tmp_path / "tty")
    assert "answers at 9600 baud" in finish(render("-p", board.port))


def test_a_suspended_render_does_not_blame_its_board(cable, render, finish, tmp_path):
    board = cable(tiles=400).on_tcp()
    running = render("-p", board.port, "--timeout=1")
    wait_until(lambda: board.passed == board.allowance)
    running.send_signal(signal.SIGSTOP)
    time.sleep(3.5)
    running.send_signal(signal.SIGCONT)
    time.sleep(0.1)
    board.allow()
    assert WAITING not in finish(running)


def renamed(data):
    """The greetings of a worker that somebody else built."""
    while (name := data.find(b"native\0")) >= 25:
        greeting = data[name - 25:name + 48].replace(b"native", b"sketch")
        check = zlib.crc32(greeting).to_bytes(4, "little")
        data = data[:name - 25] + greeting + check + data[name + 52:]
    return data


def test_a_worker_outside_the_catalogue_gets_the_scene_and_an_audit(cable, liar, render, finish,
                                                                    tmp_path):
    liar.to_host = renamed
    assert "(sketch) failed the audit" in render("-p", liar.port, PATIENT).finish(1)
    board = cable(to_host=renamed).on_tcp()
    finish(render("-p", board.port, PATIENT))
    worker = workers(tmp_path)[board.port]
    assert (worker["board"], worker["tiles"]) == ("sketch", TILES)


def test_a_signal_ends_the_compiling_of_a_later_frame(start_rayquilt, tmp_path):
    (tmp_path / "stuck.lua").write_text(SCENE.read_text() + """
        sphere { center = {frame, 0, 0}, radius = 0.1 }
        while frame == 2 do end""")
    running = start_rayquilt("render", "stuck.lua", "--size=3x3", "--emulate=native",
                             "--frames=1-2", "-o", "f#.png")

    def children():
        return [child for task in Path(f"/proc/{running.pid}/task").iterdir()
                for child in (task / "children").read_text().split()]

    wait_until(lambda: (tmp_path / "f1.png").exists() and len(children()) == 2)
    _, reader = sorted(children(), key=lambda child: "native" not in
                       Path(f"/proc/{child}/comm").read_text())
    running.send_signal(signal.SIGTERM)
    assert "interrupted" in running.finish(130)
    wait_until(lambda: not Path(f"/proc/{reader}/exe").exists())
