"""Stations and renders that meet at a Mosquitto of the test's own, on loopback."""

import getpass
import json
import os
import signal
import socket
import subprocess

import pytest

from metered import HALF, SCENE, SIZE, clean_render
from support.models import save_knot
from support.places import TOOL
from support.running import PATIENCE, free_port, wait_until

pytestmark = pytest.mark.slow

CONNECTED = "connected to the broker"


class Broker:
    def __init__(self, spawn, folder, *settings):
        self.spawn = spawn
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}/class"
        (folder / "broker.conf").write_text("\n".join([
            f"user {getpass.getuser()}", "set_tcp_nodelay true", f"listener {self.port} 127.0.0.1",
            *(settings or ["allow_anonymous true"]), ""]))
        self.start()

    def start(self):
        self.process = self.spawn("/usr/sbin/mosquitto", "-c", "broker.conf")
        self.process.wait_for("running")

    def publish(self, topic, payload):
        def packet(kind, body):
            return bytes([kind, len(body)]) + body

        name = f"rayquilt/class/{topic}".encode()
        with socket.create_connection(("127.0.0.1", self.port)) as line:
            line.sendall(packet(0x10, b"\0\4MQTT\4\2\0\0\0\1x"))
            line.recv(4)
            line.sendall(packet(0x30, bytes([0, len(name)]) + name + payload) + packet(0xE0, b""))


@pytest.fixture
def broker(spawn, tmp_path):
    return Broker(spawn, tmp_path)


@pytest.fixture
def render(start_rayquilt):
    return lambda url, *words, **options: start_rayquilt(
        "render", SCENE, SIZE, "--broker", url, f"--timeout={PATIENCE}", "--report=report.json",
        "-o", "out.png", *words, **options)


def finish(running, folder):
    """Gives the tiles of each worker, once the picture is that of a clean render."""
    running.finish()
    assert (folder / "out.png").read_bytes() == clean_render(folder).read_bytes()
    report = json.loads((folder / "report.json").read_text())
    return {worker["name"]: worker["tiles"] for worker in report["workers"]}


def render_with_all(render, url, stations, folder):
    """Pauses the emulators until the render knows of each, so that none can finish it early."""
    for station in stations:
        station.wait_for(CONNECTED)
    emulators = [int(child) for station in stations for child in station.children]
    for emulator in emulators:
        os.kill(emulator, signal.SIGSTOP)
    (folder / "wire.txt").write_text("")
    running = render(url, "--log-wire=wire.txt")
    wait_until(lambda: (folder / "wire.txt").read_text().count("# opened") >= len(emulators))
    for emulator in emulators:
        os.kill(emulator, signal.SIGCONT)
    return finish(running, folder)


def test_boards_of_two_stations_serve_one_render_after_another(
        broker, render, start_rayquilt, tmp_path):
    stations = [
        start_rayquilt("station", SCENE, "--broker", broker.url, "--name=a", "--emulate=uno"),
        start_rayquilt("station", "--broker", broker.url, "--name=b", "--emulate=microbit:2")]
    for _ in range(2):
        tiles = render_with_all(render, broker.url, stations, tmp_path)
        assert sorted(tiles) == ["a:uno#1", "b:microbit#1", "b:microbit#2"]
        assert sum(tiles.values()) == 600
    for station in stations:
        station.send_signal(signal.SIGINT)
        station.finish(130)


def test_a_stations_board_pages(broker, start_rayquilt, rayquilt, tmp_path):
    save_knot(tmp_path / "knot.ply", 3000)
    start_rayquilt("station", "--broker", broker.url, "--emulate=microbit").wait_for(CONNECTED)
    job = ["render", "knot.ply", "--size=18x12"]
    rayquilt(*job, "--broker", broker.url, "--report=report.json", "-o", "paged.png")
    rayquilt(*job, "--emulate=native", "-o", "whole.png")
    assert (tmp_path / "paged.png").read_bytes() == (tmp_path / "whole.png").read_bytes()
    worker, = json.loads((tmp_path / "report.json").read_text())["workers"]
    assert worker["pages"] > 100


def test_stations_that_share_a_name_both_count(broker, render, start_rayquilt, tmp_path):
    twins = [start_rayquilt("station", "--broker", broker.url, "--name=desk", "--emulate=native")
             for _ in range(2)]
    tiles = render_with_all(render, broker.url, twins, tmp_path)
    assert sorted(tiles) == ["desk:native#1", "desk:native#1 (2)"]


def test_station_and_broker_restart_in_mid_render(broker, render, start_rayquilt, board, tmp_path):
    words = ["station", "--broker", broker.url, "--name=desk", "-p", board.port]
    running = render(broker.url)
    station = start_rayquilt(*words)
    board.allow(HALF // 2)
    wait_until(board.is_spent)
    station.kill()
    broker.process.wait_for("closed its connection")
    station = start_rayquilt(*words)
    station.wait_for(CONNECTED)
    board.allow(HALF // 2)
    wait_until(board.is_spent)
    broker.process.kill()
    running.wait_for("no contact with the broker")
    broker.process.wait()
    broker.start()
    board.allow()
    assert finish(running, tmp_path) == {f"desk:{board.port}": 600}


def test_strangers_on_the_broker_do_no_harm(broker, render, start_rayquilt, tmp_path):
    running = render(broker.url)
    running.wait_for(CONNECTED)
    wait_until(lambda: broker.publish("call", b"rival") or "another render" in running.output)
    broker.publish("x/roster", b"\xff{")
    broker.publish("x/roster", b'{"version":2,"name":"\\u001b[2J","boards":{}}')
    broker.publish("y/roster", b'{"version":1,"name":"y","boards":{"#":"a","1":5,"2":"mute"}}')
    broker.publish("y/2/from-board", bytes(range(60)))
    broker.publish("y/9/from-board", b"")
    running.wait_for("cannot read the roster", times=2)
    start_rayquilt("station", "--broker", broker.url, "--name=\x1b[2J", "--emulate=native")
    assert sorted(finish(running, tmp_path).values()) == [0, 600]
    assert "\x1b" not in running.output


def test_a_station_under_nohup_outlasts_a_hang_up(broker, render, spawn, tmp_path):
    station = spawn("nohup", TOOL, "station", "--broker", broker.url, "--emulate=native")
    station.wait_for(CONNECTED)
    station.send_signal(signal.SIGHUP)
    finish(render(broker.url), tmp_path)


def test_no_broker_within_the_timeout(rayquilt):
    result = rayquilt("render", SCENE, "--broker", f"mqtt://127.0.0.1:{free_port()}/q",
                      "--timeout=2", "-o", "out.png", status=1)
    assert "no contact with the broker" in result.stderr


def test_a_ring_needs_its_scene(rayquilt, broker):
    result = rayquilt("station", "--broker", broker.url, "--emulate=microbit-ring", status=1)
    assert "name the scene" in result.stderr


@pytest.fixture
def guarded(spawn, tmp_path):
    def run(line):
        subprocess.run(line.split(), cwd=tmp_path, check=True, capture_output=True)

    for name in ["ca", "other"]:
        run(f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
            f" -addext subjectAltName=DNS:localhost -keyout {name}.key -out {name}.pem")
    run("mosquitto_passwd -c -b users pupil@school sesame")
    broker = Broker(spawn, tmp_path, "certfile ca.pem", "keyfile ca.key", "password_file users")
    broker.url = f"mqtts://pupil%40school@localhost:{broker.port}/class"
    return broker


def test_tls_and_passwords(guarded, render, start_rayquilt, tmp_path):
    (tmp_path / "password.txt").write_bytes(b"\xef\xbb\xbfsesame\r\n")
    start_rayquilt("station", "--broker", guarded.url, "--ca-file=ca.pem", "--emulate=native",
                   "--password-file=password.txt")
    running = render(guarded.url, "--ca-file=ca.pem", env={"RAYQUILT_PASSWORD": "sesame"})
    assert list(finish(running, tmp_path).values()) == [600]


@pytest.mark.parametrize("host, options, password, cause", [
    ("localhost", ["--ca-file=ca.pem"], "wrong", "not authorised"),
    ("localhost", ["--ca-file=other.pem"], "sesame", "TLS failed"),
    ("localhost", [], "sesame", "TLS failed"),
    ("127.0.0.1", ["--ca-file=ca.pem"], "sesame", "TLS failed"),
    ("localhost", ["--ca-file=none.pem"], "sesame", "cannot read the certificates"),
])
def test_a_refusal_ends_both_sides(host, options, password, cause, guarded, rayquilt):
    for words in [["station", "--emulate=native"], ["render", SCENE, "-o", "out.png"]]:
        result = rayquilt(*words, "--broker", guarded.url.replace("localhost", host), *options,
                          env={"RAYQUILT_PASSWORD": password}, status=1, timeout=60)
        assert cause in result.stderr
