"""Notes on scenes that can be drawn, but not as they were meant."""

import pytest

from scene_files import CAMERA

LIGHT = "light { at = {4, -4, 8} }\n"
BALL = "sphere { center = {0, 0, 0}, radius = 1 }\n"
FLOOR = "plane { point = {0, 0, -1}, normal = {0, 0, 1} }\n"
ROOM = "box { min = {-9, -9, -9}, max = {9, 9, 9} }\n"
INNER_LIGHT = "light { at = {0.1, 0.1, 0.1} }\n"
BEHIND = "sphere { center = {0, -9, 0}, radius = 1 }\n"
CUBE = "box { min = {-1, -1, -1}, max = {1, 1, 1} }"
CORNER = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\n"
NFF = "v\nfrom 0 -4 0\nat 0 0 0\n"
INSIDE = "scene.lua:2: this light is inside the shape of line 3"

MISTAKES = {
    "no shapes": (LIGHT, "there are no shapes"),
    "no light": (BALL, "there is no light"),
    "a black light": (BALL + "light { at = {4, -4, 8}, color = 0 }", "there is no light"),
    "behind the camera": (LIGHT + BEHIND, "no shape is in view"),
    "beside the view": (LIGHT + "sphere { center = {6, 0, 0}, radius = 1 }", "no shape is in"),
    "only the floor": (LIGHT + BEHIND + FLOOR, "no shape but a plane is in view"),
    "light in a sphere": (INNER_LIGHT + BALL, INSIDE),
    "light in a mesh": (INNER_LIGHT + "mesh { file = 'closed.obj' }", INSIDE),
    "light in blobs": (
        INNER_LIGHT + "blobs { balls = {{ center = {0, 0, 0}, radius = 1 }} }", INSIDE),
    "light in a solid": (
        INNER_LIGHT + "union { shapes = { cylinder { from = {0, 0, -1}, to = {0, 0, 1}, "
        "radius = 1 } } }", INSIDE),
    "light in a shared group": (
        "light { at = {3, 0, 0} }\n" f"local g = group {{ shapes = {{ {CUBE} }} }}\n"
        "for x = 0, 3, 3 do instance { shape = g, move = {x, 0, 0}, rotate = {9, 9, 9} } end",
        INSIDE),
    "light from below": (
        "light { direction = {0, 1, 1} }\n" + FLOOR, "scene.lua:2: this light is behind the plane"),
    "camera in a box": (
        "light { direction = {0, 1, -1} }\n" + ROOM, "scene.lua:3: the camera is inside"),
    "camera on a box": (
        LIGHT + "box { min = {-9, -9, -1}, max = {9, 9, 0} }", "3: the camera is right on"),
    "flat polygon": (
        LIGHT + BALL + "triangle { points = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}} }\n" * 3,
        "scene.lua:4: this polygon has no area"),
    "empty solid": (
        LIGHT + BALL + f"intersection {{ shapes = {{ {CUBE}, {BEHIND} }} }}", "solid is empty"),
}

SOUND = {
    "a lit room": LIGHT + ROOM,
    "flat colours": "picture { ambient = 1 }" + BALL,
    "a glowing ball": BALL.replace("1 }", "1, material = material { emit = 1 } }"),
    "skylight": "picture { gather = 1 } background { color = 1 }" + BALL,
    "light in glass": INNER_LIGHT + BALL.replace("1 }", "1, material = material {transmit = 1} }"),
    "light in an open mesh": INNER_LIGHT + "mesh { file = 'open.obj' }",
    "light in a hollow": (
        INNER_LIGHT + f"difference {{ shapes = {{ {CUBE}, {BALL.replace('1 }', '1.2 }')} }} }}"),
    "light on a face": "light { at = {0, -1, 0} }" + CUBE,
    "a wide light around a ball": "light { at = {0, 0, 0}, radius = 3 }" + BALL,
}


def notes(result):
    return [line for line in result.stderr.splitlines() if "note:" in line]


@pytest.fixture
def notes_on(folder, rayquilt):
    folder.write(CORNER, "open.obj")
    folder.write(CORNER + "f 2 3 4\n", "closed.obj")

    def find(text, name="scene.lua", *options):
        folder.write(text, name)
        return notes(rayquilt("compile", name, "-o", "scene.h", *options))

    return find


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_of_meaning_gets_one_note(notes_on, mistake):
    text, expected = MISTAKES[mistake]
    [note] = notes_on(CAMERA + text)
    assert expected in note


@pytest.mark.parametrize("scene", SOUND)
def test_a_sound_scene_gets_none(notes_on, scene):
    assert notes_on(CAMERA + SOUND[scene]) == []


def test_a_wider_picture_sees_more(notes_on):
    text = CAMERA + MISTAKES["beside the view"][0]
    assert notes_on(text, "scene.lua", "--size=300x100") == []


@pytest.mark.parametrize("text, expected", [
    (NFF + "s 0 0 0 1\n", "there is no light"),
    (NFF + "l 4 -4 4\ns 0 0 0 1\ns 1 0 0 0\ns 2 0 0 0\n", "a.nff:6: this shape has no size"),
    (NFF + NFF + "l 4 -4 4\ns 0 0 0 1\n", "a.nff:1: this view is left out"),
    (NFF + "hither 6\nl 4 -4 4\ns 0 0 0 1\n", "a.nff:6: `hither` is ignored"),
])
def test_nff_gets_notes_too(notes_on, text, expected):
    [note] = notes_on(text, "a.nff")
    assert expected in note


def test_a_render_says_each_note_once_and_as_plain_text(folder, rayquilt):
    folder.write(CAMERA + "sphere { center = {0, frame, 0}, radius = 1 }", "\x1b[2J.lua")
    words = ["render", "\x1b[2J.lua", "--emulate=native", "--size=3x3", "--frames=1-3", "-of#.png"]
    [note] = notes(rayquilt(*words))
    assert "?[2J.lua: there is no light" in note
    assert rayquilt(*words, "--quiet").stderr == ""
