"""`render --serve`, over HTTP."""

import concurrent.futures
import http.client
import io
import json
import re
import signal
import socket
import urllib.error
from pathlib import Path

import pytest

from metered import clean_render
from serving import get, pixels, port_of, status
from support.places import FAST_TOOL, SCENES
from support.running import PATIENCE

pytestmark = pytest.mark.slow


def update(url, since):
    status, cells = get(f"{url}update?since={since}").split(b"\n", 1)
    return json.loads(status), len(cells) / 42


def test_routes(serve, tmp_path):
    render, url = serve()
    partial = pixels(io.BytesIO(get(url + "quilt.png")))
    there = partial[..., 3] == 255
    assert 0 < there.mean() < 1
    assert (partial[there] == pixels(clean_render(tmp_path))[there]).all()

    first, cells = update(url, 0)
    assert cells == first["done"]
    second, cells = update(url, first["clock"])
    assert cells == second["done"] - first["done"]
    assert str(SCENES) not in json.dumps(second)

    assert b"<canvas" in get(url, Host="localhost:1")
    for route, host, code in [("", "evil.example", 403), ("quilt.png", "127.0.0.1.example", 403),
                              ("../Makefile", "localhost", 404), ("ram.json", "localhost", 400),
                              ("explain.json?x=90&y=0", "localhost", 400),
                              ("explain.json?x&y=1", "localhost", 400)]:
        with pytest.raises(urllib.error.HTTPError) as refusal:
            get(url + route, Host=host)
        assert refusal.value.code == code
    render.send_signal(signal.SIGINT)
    render.finish(130)


def test_a_big_picture_is_sent_reduced(serve):
    status, cells = update(serve(size="--size=8192x90")[1], 0)
    assert status["scale"] == 4 and 0 < cells <= status["done"]


@pytest.fixture
def large(serve):
    """Stalls with some megabytes of cells. The sanitizers would hide what memory it takes."""
    return serve(size="--size=1200x1200", allowance=80000 * 33, least=70000, tool=FAST_TOOL)


def test_downloads_at_once_are_whole_and_right(large, tmp_path):
    url = large[1]
    done = status(url)["done"]
    with concurrent.futures.ThreadPoolExecutor(30) as pool:
        downloads = set(pool.map(get, [url + "quilt.png"] * 30))
    clean = pixels(clean_render(tmp_path, size="--size=1200x1200"))
    for download in downloads:
        partial = pixels(io.BytesIO(download))
        there = partial[..., 3] == 255
        assert there.sum() >= 9 * done and (partial[there] == clean[there]).all()


def test_clients_that_never_read_take_little_memory_and_hold_nothing_up(large, board):
    def kibibytes():
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{render.pid}/status").read_text())[1])

    render, url = large
    get(url + "quilt.png")
    before = kibibytes()
    clients = [socket.create_connection(("127.0.0.1", port_of(url)), PATIENCE) for _ in range(100)]
    for client, route in zip(clients, ["update?since=0", "quilt.png"] * 50):
        client.sendall(f"GET /{route} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    for client in clients:
        assert client.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200"
    assert update(url, 0)[1] >= 70000
    assert kibibytes() - before < 100 * 64
    for client in clients[:50]:
        client.close()
    board.allow()
    render.finish()


def test_clients_may_leave_at_any_moment(serve, board):
    render, url = serve()
    for route in ["update", "quilt.png"] * 5:
        client = http.client.HTTPConnection("127.0.0.1", port_of(url))
        client.request("GET", "/" + route)
        client.close()
    assert update(url, 0)[1] > 200
    board.allow()
    render.finish()


def test_a_client_of_http_1_0_gets_a_whole_update(serve):
    with socket.create_connection(("127.0.0.1", port_of(serve()[1])), PATIENCE) as client:
        client.sendall(b"GET /update HTTP/1.0\r\nHost: localhost\r\nConnection: keep-alive\r\n\r\n")
        head, body = client.makefile("rb").read().split(b"\r\n\r\n", 1)
    line, cells = body.split(b"\n", 1)
    assert b"Content-Length" not in head and len(cells) == 42 * json.loads(line)["done"]
