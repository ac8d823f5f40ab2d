"""Every board gives the bytes of `native` for every bundled scene that it holds. Boards, builds
and scenes are all discovered, so new ones are covered as they come."""

import json

import pytest

from bare import manifest_of
from bench.measure import prepare
from support.places import FAST_TOOL, ROOT
from support.running import run_tool


def ask(*words):
    return json.loads(run_tool(*words, "--json", tool=FAST_TOOL).stdout)


BOARDS = [board["name"] for board in ask("boards")]
SCENES = [scene["name"] for scene in ask("scenes")]
HEADLINE_SCENES = ("sphereflake", "four-spheres", "weekend", "teapot")
SLOW = ["bluepill", "ch32v003", "mega", "microbit-v2", "nano",  # to emulate, so they draw less
        "pico", "pico2"]


def render(folder, scene, boards, *options):
    """The picture's bytes, or None if a board cannot hold the job. Checks the stacks on the way."""
    emulate = [f"--emulate={board}" for board in boards]
    result = run_tool("render", scene, "-o", "out.ppm", "--report", "report.json", *emulate,
                      *options, tool=FAST_TOOL, cwd=folder, status=None)
    if "cannot draw this scene" in result.stderr:
        return None
    assert result.returncode == 0, result.stderr
    for worker in json.loads((folder / "report.json").read_text())["workers"]:
        if worker["tiles"] and worker["board"] != "native":
            manifest = manifest_of(worker["board"])
            build, = (build for build in manifest["builds"] if build["set"] == worker["set"])
            assert 0 < worker["stack_bytes"] <= build["stack_bytes"] < manifest["ram_budget"]
    return (folder / "out.ppm").read_bytes()


def holders(scene):
    return [board for board in ask("info", scene)["boards"] if board != "native"]


@pytest.mark.parametrize("scene", [
    pytest.param(scene, marks=[] if scene in HEADLINE_SCENES else pytest.mark.slow)
    for scene in SCENES])
def test_each_board_and_their_mix(scene, tmp_path):
    boards = holders(scene)
    assert boards
    has_paths = "paths" in ask("info", scene)["features"]
    quick = [board for board in boards if board not in SLOW]
    for (width, height), teams in [
            ((20, 13), [*([board] for board in quick), [*quick, "native"]]),
            ((7, 5), [[board] for board in boards if board in SLOW])]:
        job = [f"--size={width}x{height}", *(["--samples=2"] if has_paths else [])]
        expected = render(tmp_path, scene, ["native"], *job)
        assert len(set(expected[-width * height * 3:])) > 8
        for workers in teams:
            assert render(tmp_path, scene, workers, *job) == expected, workers


@pytest.mark.parametrize("option", ["--samples=3", "--antialias"])
def test_sampling(option, tmp_path):
    expected = render(tmp_path, "four-spheres", ["native"], "--size=7x5", option)
    pictures = {board: render(tmp_path, "four-spheres", [board], "--size=7x5", option)
                for board in holders("four-spheres")}
    assert pictures["microbit"]
    assert [board for board, picture in pictures.items() if picture not in (expected, None)] == []


CROWDED_FLAKE = """
camera { from = {-2, 3, 1}, at = {0, 0, 0.2} }
light { at = {1, 6, 4}, color = {1, 0.8, 0.6} }
sphereflake { center = {0, 0, 0}, radius = 0.6, depth = 4, material = material { specular = 0.4 } }
for i = 1, 200 do sphere { center = {math.sin(i), math.cos(i), i / 100 - 1}, radius = 0.08 } end
"""
MODELS = """
camera { from = {0, -4, 2}, at = {0, 0, 0} } light { at = {3, -4, 5} }
local shiny = material { specular = 0.4 }
box { min = {-1.5, -1, -1}, max = {0, 1, 0.5}, material = shiny }
triangle { points = {{0, 1, -1}, {2, 0, -1}, {0, 1, 2}}, material = shiny,
           normals = {{-1, -2, 0}, {1, -2, 0}, {0, -2, 1}} }
"""


@pytest.mark.parametrize("board", [board for board in BOARDS if board.endswith("-ring")])
def test_a_ring_draws_a_flake_among_many_spheres(board, tmp_path):
    (tmp_path / "crowd.lua").write_text(CROWDED_FLAKE)
    expected = render(tmp_path, "crowd.lua", ["native"], "--size=20x13")
    assert len(set(expected[-20 * 13 * 3:])) > 8
    assert render(tmp_path, "crowd.lua", [board], "--size=20x13") == expected


def check_ring(port, folder, scene, set_name, samples):
    job = ["--size=9x6", f"--samples={samples}"]
    expected = render(folder, scene, ["native"], *job)
    assert render(folder, scene, [], f"--port={port}", *job) == expected
    worker, = json.loads((folder / "report.json").read_text())["workers"]
    assert worker["set"] == set_name


@pytest.mark.parametrize("scene, set_name", [
    ("sphereflake", "classic"), ("crowd.lua", "classic"), ("four-spheres", "spheres"),
    ("landscape", "landscape"), ("models.lua", "models"), ("weekend", "paths"),
    ("caustic", "paths"), ("turned.lua", "lathes"), ("block.lua", "blocks"),
    ("tiny", "starter")])
def test_a_machine_of_exactly_512_bytes(scene, set_name, microbit_on_tcp, tmp_path):
    """For speed, --emulate gives QEMU more. Here, a byte beyond the 512 is a fault."""
    (tmp_path / "models.lua").write_text(MODELS)
    (tmp_path / "crowd.lua").write_text(CROWDED_FLAKE)
    stage = "camera { from = {2, -4, 2}, at = {0, 0, 0}, angle = 25 } light { at = {0, -4, 6} }"
    (tmp_path / "turned.lua").write_text(stage + """
        torus { center = {0, 0, 0}, radii = {1, 0.3} } lathe { points = {{0.6, -1}, {0, 1}} }""")
    (tmp_path / "block.lua").write_text(stage + """
        instance { rotate = {20, 0, 30}, shape = box { min = {-1, -1, 0}, max = {1, 0, 1} } }""")
    run_tool("image", scene, "--board=microbit-ring", "-o", "ring.hex", tool=FAST_TOOL,
             cwd=tmp_path)
    samples = 1 if set_name in ("lathes", "starter") else 2
    check_ring(microbit_on_tcp("ring.hex", ram=512), tmp_path, scene, set_name, samples)


def test_the_sphereflakes_own_build_in_exactly_512_bytes(microbit_on_tcp, tmp_path):
    """`image` prefers a build that takes --samples, so this is the one that --emulate runs."""
    prepare("microbit-ring", ROOT / "scenes/sphereflake.lua", tmp_path / "ring.hex")
    check_ring(microbit_on_tcp("ring.hex", ram=512), tmp_path, "sphereflake", "flake", 1)


def test_the_mega_reaches_further_than_a_signed_offset(tmp_path):
    (tmp_path / "wall.lua").write_text("""
        camera { from = {20, -50, 20}, at = {20, 0, 20} } light { at = {0, -40, 60} }
        for i = 0, 1639 do
          sphere { center = {i % 41, 0, i // 41}, radius = 0.6,
                   material = material { color = {i % 7 / 6, i % 5 / 4, 1} } }
        end""")
    assert ask("info", tmp_path / "wall.lua")["bytes"] > 40_000
    expected = render(tmp_path, "wall.lua", ["native"], "--size=12x12")
    assert len(set(expected[-12 * 12 * 3:])) > 8
    assert render(tmp_path, "wall.lua", ["mega"], "--size=12x12") == expected


def test_every_board_has_a_scene_to_show():
    assert {*holders("four-spheres"), "native"} == set(BOARDS)
    assert {board for board in BOARDS if board.endswith("-ring")} <= set(holders("sphereflake"))
