"""What the scene words mean, and how mistakes in them are reported."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from scene_files import CAMERA, DESCRIBE, SAVINGS, without_hash
from support.places import ROOT
from support.running import run_tool

BALL = "sphere { center = {0, 0, 0}, radius = 1 }"


def painted(fields):
    return f"sphere {{ center = {{0, 0, 0}}, radius = 1, material = material {{ {fields} }} }}\n"


def test_defaults(folder):
    model = folder.read(CAMERA + "for i = 1, 4 do light { at = {i, 0, 0} } end\n"
                        + painted("specular = 0.25") + painted(""))
    expected = {"size": [513, 513], "depth": 5, "ambient": 0.1, "gamma": 1, "frames": 1,
                "up": [0, 0, 1], "angle": 45, "focus": 5, "background": [0, 0, 0]}
    assert model == model | expected
    assert [light["color"] for light in model["lights"]] == [[0.5] * 3] * 4
    shiny, plain = (shape["material"] for shape in model["shapes"])
    assert shiny["reflect"] == 0.25
    assert plain == plain | {"diffuse": 1, "specular": 0, "shine": 32, "transmit": 0, "ior": 1}
    assert plain["colors"][0] == [1, 1, 1]


def test_a_second_stage_word_changes_only_what_it_names(folder):
    first = CAMERA + "background { color = 0.2, horizon = 0.7 }\n"
    twice = folder.read(first + "camera { angle = 30 } background { color = 0.4 }")
    once = folder.read("camera { from = {0, -5, 0}, at = {0, 0, 0}, angle = 30 }\n"
                       "background { color = 0.4, horizon = 0.7 }")
    assert without_hash(twice) == without_hash(once)


def test_every_field_of_a_material_arrives(folder):
    fields = {"diffuse": 0.1, "specular": 0.2, "shine": 3, "reflect": 0.4, "transmit": 0.5,
              "ior": 1.6, "gloss": 7, "frost": 8, "emit": [1, 2, 3], "emit_profile": [1, 0.5, 0],
              "absorb": [4, 5, 6], "bump": 0.9, "bump_size": 10}
    text = ", ".join(f"{name} = {value}" for name, value in fields.items())
    text = text.replace("[", "{").replace("]", "}")
    text += ", color = wood { colors = { {1, 0, 0}, 0.5 }, size = 2, turbulence = 3 }"
    material = folder.read(CAMERA + painted(text))["shapes"][0]["material"]
    assert material == material | fields | {"size": 2, "turbulence": 3}
    assert material["colors"] == [[1, 0, 0], [0.5, 0.5, 0.5]]


def test_a_distant_light_lies_against_its_direction(folder):
    light, = folder.read(CAMERA + "light { direction = {0, 0, -2} }")["lights"]
    assert light["distant"] and light["place"] == [0, 0, 1]


def test_a_used_shape_is_drawn_only_through_its_user(folder):
    shapes = folder.read(CAMERA + f"local ball = {BALL}\n{BALL}\n"
                         "instance { shape = ball, rotate = {90, 0, 90} }")["shapes"]
    assert [shape["line"] for shape in shapes] == [3, 4]
    assert shapes[1]["shape"]["line"] == 2
    assert shapes[1]["axes"] == [[0, 1, 0], [0, 0, 1], [1, 0, 0]]


def test_only_a_script_that_reads_the_frame_is_animated(folder):
    moving = folder.read("camera { from = {frame, 0, 0}, at = {0, 0, 0} }", "a.lua", 7)
    assert moving["animated"] and moving["from"] == [7, 0, 0]
    assert not folder.read(CAMERA + "picture { frames = 9 } -- frame")["animated"]


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_texture_is_found_from_the_scene_and_counts_in_its_hash(folder, mode):
    folder.write(CAMERA + painted("color = texture { file = 'T.PNG' }"), "sub/a.lua")
    hashes = set()
    for red in (51, 204):
        Image.new("RGB", (2, 1), (red, 102, 0)).convert(mode).save(folder.path / "sub/T.PNG", "png")
        model = folder.describe("sub/a.lua")
        assert model["shapes"][0]["material"]["texels"] == [red, 102, 0] * 2
        hashes.add(model["hash"])
    assert len(hashes) == 2


def test_a_texture_of_16_bits_keeps_its_tones(folder):
    Image.fromarray(np.full((1, 1), 100 * 257, np.uint16)).save(folder.path / "t.png")
    model = folder.read(CAMERA + painted("color = texture { file = 't.png' }"))
    assert model["shapes"][0]["material"]["texels"] == [100] * 3


def test_the_hash_of_a_source_never_changes(folder):
    expected = 0xCBF29CE484222325
    for value in [len(CAMERA), *CAMERA.encode()]:
        expected = (expected ^ value) * 0x100000001B3 % 2**64
    assert folder.read(CAMERA, "any name.lua")["hash"] % 2**64 == expected


def test_ways_of_saving_change_nothing(folder):
    text = CAMERA + BALL + "\n"
    clean = without_hash(folder.read(text))
    for name, save in SAVINGS.items():
        assert without_hash(folder.read(save(text, "--"), "SCENE.LUA")) == clean, name


@pytest.mark.parametrize("line, cause", [
    ("sphere { center = }", "unexpected symbol"),
    ("mesh { file = \u201ca.stl\u201d }", "a curly quote"),
    ("shpere {}", "unknown word `shpere`; did you mean `sphere`?"),
    ("local brass = material {} sphere { material = bras }", "did you mean `brass`?"),
    ("sphere { centre = {0, 0, 0}, radius = 1 }", "field `centre`; did you mean `center`?"),
    ("pcall(light, { at = {0, 0, 0}, power = 3 })", "the fields are at, direction, color, radius"),
    ("sphere { {0, 0, 0}, 1 }", "a value without a name"),
    ("sphere(1)", "write `sphere { name = value"),
    ("sphere { center = {0, 0, 0} }", "`radius` is missing"),
    ("sphere { center = {0, 0/0, 0}, radius = 1 }", "`center[2]` must be a number, but is NaN"),
    ("sphere { center = {0, 0, 0}, radius = 1/0 }", "`radius` must be a finite number"),
    ("sphere { center = {0, 0, 0}, radius = -1 }", "a number above 0, but is -1"),
    ("sphere { center = {0, 0, 0}, radius = '1' }", 'the text "1"'),
    ("sphere { center = {0,5, 0, 0}, radius = 1 }", "must have 3 numbers (x, y, z), but has 4"),
    ("sphere { material = {} }", "must be a material"),
    ("camera { from = {1, 1, 1}, at = {1, 1, 1} }", "`from` and `at` are the same point"),
    ("camera { from = {0, 0, 1}, at = {0, 0, 0} }", "looks along `up`"),
    ("camera { from = {0, 1, 1}, at = {0, 0, 0}, angle = 180 }", "above 0 and below 180"),
    ("picture { size = {1.5, 2} }", "`size[1]` must be a whole number from 1 to 16384"),
    ("light {}", "either `at`"),
    ("for i = 1, 256 do light { at = {0, 0, i} } end", "at most 255 lights"),
    ("plane { point = {0, 0, 0}, normal = {0, 0, 0} }", "`normal` is zero"),
    ("polygon { points = { {0, 0, 0}, {1, 0, 0}, {1, 1, 1}, {0, 1, 0} } }", "one plane"),
    ("cone { from = {0, 0, 0}, to = {0, 0, 1}, radii = {0, 0} }", "`radii[2]` must be"),
    ("box { min = {0, 2, 0}, max = {1, 1, 1} }", "y runs from 2 to 1"),
    ("group { copies = { { mvoe = 1 } } }", "`copies[1]` has the unknown field `mvoe`; did you"),
    ("group { shapes = {}, copies = { {} } }", "`depth` is missing"),
    (f"s = {BALL} for i = 1, 65 do s = instance {{ shape = s }} end", "the limit is 64"),
    ("mesh { file = 'absent.stl' }", "absent.stl: No such file"),
    ("texture { file = 'scene.lua' }", "must be a PNG or JPEG file"),
    ("error('my own words')", "my own words"),
    ("error({})", "gave up"),
    ("local function f() return 1 + f() end f()", "stack overflow"),
])
def test_a_mistake_gets_file_line_and_cause(folder, line, cause):
    message = folder.refusal(f"{CAMERA}\n{line}\n")
    assert "scene.lua:3: " in message and cause in message


def test_files_that_are_no_scene(folder):
    assert "there is no camera" in folder.refusal("")
    assert "UTF-16" in folder.refusal(CAMERA.encode("utf-16"))
    assert "ends in .lua, .nff, .obj" in folder.refusal(CAMERA, "scene.txt")
    assert "No such file" in folder.describe("absent.lua", status=1)
    with folder.write("", "huge.nff").open("wb") as sparse:
        sparse.truncate(257 << 20)
    assert "limit of 256 MiB" in folder.describe("huge.nff", status=1)


def test_the_manual_has_working_examples_and_every_field(folder):
    pages = ["docs/scenes.md", "docs/landscapes.md", "docs/solids.md", "docs/materials.md"]
    manual = "".join((ROOT / page).read_text() for page in pages)
    folder.write("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "vase.obj")
    folder.write("return function() end", "props/chair.lua")
    examples = re.findall(r"```lua\n(.*?)```", manual, re.S)
    assert examples
    for example in examples:
        folder.read(CAMERA + example)
    vocabulary = json.loads(run_tool(tool=DESCRIBE).stdout)
    assert len(vocabulary) >= 20
    for word, fields in vocabulary.items():
        for name in [word, *re.findall(r"(\w+)\??:", fields)]:
            assert f"`{name}`" in manual, (word, name)
