"""What a release did, this one does too. Each release has a folder here:

    observed.json   what the tests below saw of it. Today's tool may show more, but nothing less
    program.c       uses all of its public header
    files.tar.xz    scenes/, and what the release made of four-spheres.lua: picture.h for 8x6, and
                    an image BOARD.hex for two boards

To record one, pack its files, and run this test with RAYQUILT_RECORD=FOLDER and with RAYQUILT_BUILD
naming the build in its checkout.
"""

import getpass
import hashlib
import json
import os
import re
import socket
import subprocess
import urllib.request
from pathlib import Path

import pytest

from support.places import BUILD, FAST_TOOL, ROOT
from support.running import PATIENCE, free_port, run_tool, wait_until

HERE = Path(__file__).parent
RECORDING = os.environ.get("RAYQUILT_RECORD")
CHECKOUT = BUILD.parent if RECORDING else ROOT
VERSIONS = [RECORDING] if RECORDING else [path.parent.name for path in HERE.glob("*/observed.json")]
SCENE = "scenes/four-spheres.lua"


def missing(promised, seen, path=""):
    """Dictionaries and lists may have grown."""
    if isinstance(promised, dict) and isinstance(seen, dict):
        return [loss for key in promised
                for loss in missing(promised[key], seen.get(key), f"{path}/{key}")]
    if isinstance(promised, list) and isinstance(seen, list):
        return [f"{path} lacks {item}" for item in promised if item not in seen]
    return [] if promised == seen else [f"{path} was {promised}, and is {seen}"]


class Release:
    def __init__(self, version, folder):
        self.record, self.program = HERE / version / "observed.json", HERE / version / "program.c"
        self.folder = folder
        subprocess.run(["tar", "-xf", HERE / version / "files.tar.xz"], cwd=folder, check=True)

    @property
    def observed(self):
        return json.loads(self.record.read_text()) if self.record.exists() else {}

    def check(self, topic, seen):
        if RECORDING:
            self.record.write_text(json.dumps(self.observed | {topic: seen}, indent=1) + "\n")
        assert self.observed[topic]
        assert missing(self.observed[topic], seen) == []

    def run(self, *words, **options):
        return run_tool(*words, tool=FAST_TOOL, cwd=self.folder, **options)

    def ask(self, *words):
        return json.loads(self.run(*words, "--json").stdout)

    def digest(self, name):
        return hashlib.sha256((self.folder / name).read_bytes()).hexdigest()[:16]

    def draw(self, scene, *options):
        self.run("render", scene, "--emulate=native", "--size=48x36", "-o", "out.ppm", *options)
        return self.digest("out.ppm")


@pytest.fixture(params=VERSIONS)
def release(request, tmp_path):
    return Release(request.param, tmp_path)


def shape_of(value):
    """Its keys and their types. The first item of a list stands for all."""
    if isinstance(value, dict):
        return {key: shape_of(item) for key, item in value.items()}
    if isinstance(value, list):
        return {"items": shape_of(value[0])} if value else {}
    return {str: "text", bool: "truth"}.get(type(value), "number")


def test_a_loss_is_noticed():
    assert missing({"a": [1], "b": {"c": 2}}, {"a": [0, 1], "b": {"c": 2, "d": 3}}) == []
    assert len(missing({"a": [1], "b": {"c": 2}, "e": {}}, {"a": [0], "b": {"c": 3}})) == 3


def test_commands_and_flags(release):
    """The help is made from the parser's own table."""
    commands = re.findall(r"^  (\w+)  ", release.run("--help").stdout, re.M)
    release.check("flags", {
        command: re.findall(r"^ +((?:-\w, )?--[-\w]+(?:\[=| (?=\S))?)",
                            release.run(command, "--help").stdout, re.M) for command in commands})


def test_make_targets(release):
    rules = subprocess.check_output(["make", "--print-data-base", "Makefile"], cwd=CHECKOUT,
                                    env=os.environ | {"MAKEFLAGS": "", "LC_ALL": "C"}, text=True)
    phony = re.search(r"^\.PHONY:(.*)", rules, re.M)[1].split()
    inner = re.compile("exerciser.*|.*-(programs|types|scene)")
    release.check("targets", sorted({name for name in phony if not inner.fullmatch(name)}))


def test_boards_and_bundled_scenes(release):
    release.check("boards", {
        board["name"]: {"ram_bytes": board["ram_bytes"],
                        "sets": [build["set"] for build in board["builds"]]}
        for board in release.ask("boards")})
    release.check("bundled", [scene["name"] for scene in release.ask("scenes")])


def test_the_keys_of_answers_and_reports(release):
    release.draw(SCENE, "--report=report.json")
    release.check("keys", shape_of({
        "info": release.ask("info", SCENE), "boards": release.ask("boards"),
        "scenes": release.ask("scenes"),
        "report": json.loads((release.folder / "report.json").read_text())}))


def test_routes(release, spawn):
    def get(route):
        with urllib.request.urlopen(f"http://127.0.0.1:{port}{route}", timeout=PATIENCE) as reply:
            return reply.headers.get_content_type(), reply.read()

    def status_with_a_worker():
        status = json.loads(get("/status.json")[1])
        return status["workers"] and status

    port = free_port()
    with socket.create_server(("127.0.0.1", 0)) as silent_board:
        spawn(FAST_TOOL, "render", SCENE, f"--serve={port}", "-o", "out.png", "-p",
              f"tcp://127.0.0.1:{silent_board.getsockname()[1]}").wait_for(f":{port}/")
        release.check("status", shape_of(wait_until(status_with_a_worker)))
        release.check("routes", {route: get(route)[0] for route in
                                 ["/", "/status.json", "/quilt.png", "/update?since=0"]})


def test_topics(release, spawn):
    port = free_port()
    (release.folder / "broker.conf").write_text(
        f"user {getpass.getuser()}\nlistener {port} 127.0.0.1\nallow_anonymous true\n")
    broker = spawn("/usr/sbin/mosquitto", "--verbose", "-c", "broker.conf")
    broker.wait_for("running")
    meeting = f"--broker=mqtt://127.0.0.1:{port}/class"
    spawn(FAST_TOOL, "station", SCENE, "--emulate=native", meeting)
    release.run("render", SCENE, "--size=3x3", "-o", "out.ppm", meeting)
    topics = re.findall(r"Received PUBLISH .*?'(.*?)'", broker.output)
    release.check("topics", sorted({
        re.sub(r"/\d+/", "/LINE/", re.sub("class/[^/]+/", "class/STATION/", topic))
        for topic in topics}))


def test_scene_files_keep_their_pixels(release):
    """Between them, they have every word and field."""
    scenes = sorted(f"scenes/{path.name}" for path in (release.folder / "scenes").iterdir()
                    if path.suffix in (".lua", ".nff", ".obj"))
    jobs = [*scenes, f"{SCENE} --antialias", "scenes/rare-fields.lua --samples=3"]
    release.check("pixels", {job: release.draw(*job.split()) for job in jobs})


def test_a_program_of_its_own_and_a_compiled_scene(release):
    """The release's header works as it is, or the compiler says how to write it anew."""
    def build(*sources):
        return subprocess.run(
            ["cc", "-std=c11", "-Wall", "-Werror", "-I.", f"-I{CHECKOUT}/core", release.program,
             *sources], cwd=release.folder, capture_output=True, text=True)

    if complaint := build("-fsyntax-only").stderr:
        assert "run `rayquilt compile` again" in complaint
        release.run("compile", SCENE, "--size=8x6", "-o", "picture.h")
    assert build(*CHECKOUT.glob("core/**/*.c")).stderr == ""
    release.check("program", subprocess.check_output(release.folder / "a.out", text=True))


@pytest.mark.parametrize("board, scene", [
    ("microbit-ring", SCENE), ("microbit", SCENE), ("microbit", "scenes/sphereflake.lua")],
    ids=["flashed in a ring", "flashed", "uploaded"])
def test_an_image_works_or_is_recognised(board, scene, release, microbit_on_tcp):
    result = release.run("render", scene, "--size=48x36", "--port", microbit_on_tcp(f"{board}.hex"),
                         "--timeout=60", "-o", "old.ppm", status=None)
    if result.returncode == 0:
        assert release.digest("old.ppm") == release.observed["pixels"][scene]
    else:
        assert re.search(f"release.*`rayquilt flash .* --board {board}`", result.stderr)
