"""The whole tool and real firmware in a pixel that does not end within the test."""

import signal
import time
import urllib.request
import zlib
from pathlib import Path

from support.running import PATIENCE, free_port, wait_until

DEAR = [Path(__file__).with_name("dear.lua"), "--size=1x1", "--samples=4096", "-o", "dear.png"]


def logged(folder, text):
    return (folder / "log").exists() and text in (folder / "log").read_text()


def test_a_board_pulses_and_the_next_render_calls_it_off(cable, start_rayquilt, render, finish,
                                                         tmp_path):
    board = cable().on_pty(tmp_path / "tty")
    running = start_rayquilt("render", *DEAR, "-p", board.port, "--log-wire=log")
    wait_until(lambda: logged(tmp_path, "# pulse"))
    running.send_signal(signal.SIGINT)
    running.finish(130)
    finish(render("-p", board.port, f"--timeout={PATIENCE}"))


def test_the_page_and_a_signal_are_answered_during_the_audit(cable, rayquilt, start_rayquilt,
                                                             tmp_path):
    rayquilt("image", DEAR[0], "--board=native", "-o", "dear.bin")
    identity = int.from_bytes((tmp_path / "dear.bin").read_bytes()[4:8], "little")
    tiles = []

    def answer_runs_at_once(data):
        frame = data.strip(b"\x7e").replace(b"\x7d\x5e", b"\x7e").replace(b"\x7d\x5d", b"\x7d")
        if len(frame) != 30:
            return data
        tile = b"\xd4" + bytes(28)
        seed = int.from_bytes(frame[:4], "little") ^ identity
        tiles.append(tile + zlib.crc32(tile, seed ^ 0xFFFFFFFF).to_bytes(4, "little"))
        return b""

    board = cable(tmp_path / "dear.bin", to_board=answer_runs_at_once,
                  to_host=lambda data: (tiles.pop() if tiles else b"") + data).on_tcp()
    number = free_port()
    running = start_rayquilt("render", *DEAR, "-p", board.port, "--log-wire=log",
                             f"--serve=127.0.0.1:{number}")
    wait_until(lambda: logged(tmp_path, "# tile"))
    time.sleep(0.2)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://127.0.0.1:{number}/", timeout=PATIENCE) as page:
        assert page.status == 200
    running.send_signal(signal.SIGINT)
    assert "audit" not in running.finish(130).replace(str(tmp_path), "")
