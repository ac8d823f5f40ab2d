"""`include`, and the file and line that messages name."""

import json

import pytest

from scene_files import CAMERA

BALL = "sphere { center = {0, 0, 0}, radius = 1 }"


def test_a_file_runs_each_time_and_returns_its_values(folder):
    folder.write(f"\ufefflocal own = 1\r\ncount = (count or 0) + 1\r\nreturn {BALL}, count",
                 "sub/ball.lua")
    folder.write("return include 'sub/ball.lua'", "sub/relay.lua")
    model = folder.read(CAMERA + """own = 2 include 'sub/ball.lua'
        local ball, n = include { file = './sub\\\\relay.lua' }
        instance { shape = ball } print(n, count, own)""")
    assert folder.printed == "2\t2\t2\n"
    assert ["shape" in shape for shape in model["shapes"]] == [False, True]


@pytest.mark.parametrize("mistake", [
    "sphere { center = }", "shpere {}", "sphere { radius = 1 }", "error('no')", "error({})",
    "x = {} + 1", "function later() light {} end", "include 'absent.lua'",
    "local s = 'x' while true do s = s .. s end"])
def test_a_mistake_names_its_own_file_and_line(folder, mistake):
    folder.write("\n" * 9, "first.lua")
    folder.write(f"\n\n{mistake}", "sub/part.lua")
    message = folder.refusal(CAMERA + "include 'first.lua' include 'sub/part.lua' later()")
    assert "sub/part.lua:3: " in message and "scene" not in message.split(": ")[1]


def test_lines_after_an_include_are_the_scenes_own(folder):
    folder.write("\n\n\n\n", "part.lua")
    assert "scene.lua:3: " in folder.refusal(CAMERA + "include 'part.lua'\nlight {}")


def test_the_packer_names_both_files(folder, rayquilt):
    folder.write(f"\n\n\n{BALL}", "part.lua")
    folder.write(CAMERA + "light { at = {0, 0, 0} } include 'part.lua'")
    note = rayquilt("info", "scene.lua").stderr
    assert "scene.lua:2: this light is inside the shape of line 4 of part.lua," in note
    folder.write("\n" + BALL.replace("1", "1e-9"), "part.lua")
    assert "part.lua:2: this range" in rayquilt("info", "scene.lua", status=1).stderr


def test_cycles_and_depth_are_refused(folder):
    folder.write("include 'b.lua'", "a.lua")
    folder.write("\npcall(include, './scene.lua')", "b.lua")
    message = folder.refusal(CAMERA + "include 'a.lua'")
    assert "b.lua:2: " in message and "scene.lua -> a.lua -> b.lua -> scene.lua" in message
    for level in range(1, 18):
        folder.write(f"include '{level - 1}.lua'" if level > 1 else "", f"{level}.lua")
    folder.read(CAMERA + "include '16.lua'")
    assert "more than 16 deep" in folder.refusal(CAMERA + "include '17.lua'")


def test_a_caught_error_leaves_no_false_cycle(folder):
    folder.write("error('no')", "part.lua")
    folder.read(CAMERA + "for i = 1, 20 do assert(not pcall(include, 'part.lua')) end")


def test_only_scripts_of_the_scenes_folder(folder):
    outside = folder.write(BALL, "room-2/part.lua")
    folder.write("v 0 0 0", "room/a.obj")
    (folder.path / "room/link.lua").symlink_to(outside)
    for name in ["../room-2/part.lua", outside, "link.lua"]:
        assert "outside the scene's folder" in folder.refusal(f"include '{name}'", "room/scene.lua")
    assert "read by `mesh`" in folder.refusal("include 'a.obj'", "room/scene.lua")


def test_an_included_file_is_part_of_the_job(folder, rayquilt):
    folder.write(CAMERA + "include 'part.lua'")
    render = ["render", "scene.lua", "--emulate=native", "--size=6x6", "--quilt=a.quilt",
              "--report=report.json", "-o", "a.png"]
    folder.write(BALL, "part.lua")
    rayquilt(*render)
    rayquilt(*render)
    assert json.loads((folder.path / "report.json").read_text())["resumed"] == 4
    folder.write(BALL.replace("1", "2"), "part.lua")
    assert "--restart" in rayquilt(*render, status=1).stderr
