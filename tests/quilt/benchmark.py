"""`make bench-quilt`: the figures of docs/quilt.md. Arguments choose among the measurements."""

import contextlib
import getpass
import json
import os
import random
import re
import resource
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from pathlib import Path

from support.places import BUILD, FAST_TOOL, SCENES
from support.running import Background, free_port, run_tool

CROWD = BUILD / "tests" / "quilt" / "crowd"
SCENE = SCENES / "four-spheres.lua"
LEAST_BUSY = 0.95


@contextlib.contextmanager
def running(*words):
    process = Background(words, Path(f"{Path(words[0]).name}-{words[1]}.txt"))
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def render_command(side, *words):
    return ["render", SCENE, f"--size={side}x{side}", "--report=report.json", "-q", *words]


def checked_report(side):
    """Of the render that wrote out.png, which must be what `native` draws."""
    report = json.loads(Path("report.json").read_text())
    run_tool(*render_command(side, "--emulate=native", "-o", "clean.png"), tool=FAST_TOOL)
    assert Path("out.png").read_bytes() == Path("clean.png").read_bytes(), "the picture is wrong"
    return report


def render(side, *words):
    run_tool(*render_command(side, "-o", "out.png", *words), tool=FAST_TOOL, timeout=1800)
    return checked_report(side)


def emulators():
    report = render(513, "--emulate=microbit:64")
    tiles = [worker["tiles"] for worker in report["workers"]]
    wire = sum(worker["bytes_sent"] + worker["bytes_received"] for worker in report["workers"])
    return (f"64 emulated micro:bits made {min(tiles)} to {max(tiles)} tiles each, in "
            f"{report['seconds']:.1f} s, at {wire / report['tiles']:.1f} bytes a tile",
            min(tiles) > 0)


def simulated():
    output = subprocess.check_output([CROWD, "simulate", SCENE, "1000", "2", "200", "4000"])
    seconds, busy = map(float, output.split())
    return (f"1,000 replicas were {busy:.1%} busy for {seconds:.1f} simulated seconds",
            busy >= LEAST_BUSY)


@contextlib.contextmanager
def served_crowd(count, slowest, fastest):
    """Gives the pace of each port."""
    with running(CROWD, "serve", SCENE, count, slowest, fastest, 0) as crowd:
        crowd.wait_for("\n", count)
        yield {f"tcp://127.0.0.1:{port}": float(pace)
               for port, pace in map(str.split, crowd.output.splitlines())}


def judge_crowd(report, paces, way):
    seconds = sum(worker["tiles"] / paces[worker["name"].removeprefix("hall:")]
                  for worker in report["workers"])
    busy = seconds / len(paces) / report["seconds"]
    return (f"{len(paces):,} replicas {way} were {busy:.1%} busy for {report['seconds']:.1f} s",
            busy >= LEAST_BUSY)


def sockets():
    with served_crowd(1000, 1, 10) as paces:
        return judge_crowd(render(1400, *(f"--port={port}" for port in paces)), paces, "over TCP")


def broker():
    port = free_port()
    url = f"--broker=mqtt://127.0.0.1:{port}/bench"
    Path("broker.conf").write_text(f"user {getpass.getuser()}\nlistener {port} 127.0.0.1\n"
                                   "allow_anonymous true\nset_tcp_nodelay true\n")
    with (running("/usr/sbin/mosquitto", "-c", "broker.conf") as mosquitto,
          served_crowd(100, 2, 200) as paces):
        mosquitto.wait_for("running")
        with running(FAST_TOOL, "station", url, "--name=hall",
                     *(f"--port={port}" for port in paces)) as station:
            station.wait_for("offering", 100)
            return judge_crowd(render(1400, url), paces, "through the broker")


def collect(side):
    """The host's own CPU seconds and peak bytes. Its worker is no child, and so does not count."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = f"tcp://127.0.0.1:{listener.getsockname()[1]}"
        host = subprocess.Popen([FAST_TOOL, *render_command(side, "-p", port, "-o", "out.png")])
        with listener.accept()[0] as line:
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            subprocess.run([BUILD / "firmware" / "native.elf"], stdin=line, stdout=line)
    _, status, usage = os.wait4(host.pid, 0)
    assert status == 0
    return checked_report(side), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def collector():
    lines, costs = [], []
    for side in [513, 1623, 5130]:
        report, seconds, peak = collect(side)
        costs.append((seconds / report["tiles"], peak / report["tiles"]))
        lines.append(f"{side}x{side}: {report['tiles']:,} tiles took {seconds:.3f} CPU s of the "
                     f"host ({report['tiles'] / seconds:,.0f} a second), {report['seconds']:.2f} s "
                     f"in all, and {peak / 1e6:.1f} MB")
    (first_seconds, first_peak), *others = costs
    return "\n".join(lines), first_seconds <= 1 / 50_000 and all(
        seconds <= 1.25 * first_seconds and peak <= first_peak for seconds, peak in others)


def served(url, route):
    """The status that begins the answer, and how many bytes follow it."""
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url + route) as answer:
        return json.loads(answer.readline()), len(answer.read())


def seconds_to_show(url, scene, text):
    """From a save until a page that follows /update has a tile of it."""
    shown, _ = served(url, "update")
    last_begun = shown["begun"]
    timer = threading.Timer(random.uniform(0, 0.15), scene.write_text, [text])
    timer.start()
    cells = 0
    while shown["begun"] == last_begun or not cells:
        shown, cells = served(url, f"update?since={shown['clock']}")
    return time.time() - scene.stat().st_mtime


def watch():
    lines, worst = [], 0
    for name in ["four-spheres", "sphereflake", "teapot"]:
        scene = Path(shutil.copytree(SCENES, name)) / f"{name}.lua"
        text = scene.read_text()
        with running(FAST_TOOL, "render", scene, "--watch", "--emulate=native", "--serve=0",
                     "-o", "out.png") as tool:
            tool.wait_for("/\n")
            url = re.search(r"http://\S+", tool.output)[0]
            waits = [seconds_to_show(url, scene, f"{text}\npicture {{ exposure = 1.0{save} }}")
                     for save in range(10)]
        worst = max(worst, *waits)
        lines.append(f"{name}: a page shows the first tiles {statistics.median(waits):.2f} s after "
                     f"a save, and at most {max(waits):.2f} s")
    return "\n".join(lines), worst <= 0.3


def main():
    measurements = {each.__name__: each
                    for each in [emulators, simulated, sockets, broker, collector, watch]}
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    missed = []
    for name in sys.argv[1:] or measurements:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            text, met = measurements[name]()
        print(text + ("" if met else "  MISSED"), flush=True)
        missed += [] if met else [name]
    # The others go by the clock, which a busy machine upsets.
    return int("simulated" in missed)


if __name__ == "__main__":
    sys.exit(main())
