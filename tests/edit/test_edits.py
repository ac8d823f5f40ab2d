"""What firmware changes or builds matches a render of a scene that was written that way."""

import re
import subprocess

import numpy as np
import pytest
from PIL import Image

from support.places import BUILD, FAST_TOOL, ROOT
from support.running import run_tool
from support.studio import assert_matches, psnr, run

WIDTH, HEIGHT = 96, 72
SIZE = f"--size={WIDTH}x{HEIGHT}"

# Every field that a test changes can be given with -D.
SCENE = """
local function v(x, y, z, dx, dy, dz) return {x or dx, y or dy, z or dz} end
camera { from = v(FX, FY, FZ, 0, -7, 3), at = v(AX, AY, AZ, 0, 0, 1), angle = ANGLE or 40,
         up = {UX or 0, 0, 1} }
background { color = {0.1, 0.2, 0.7}, horizon = 0.6 }
light { name = "lamp", at = v(LX, LY, LZ, -4, -5, 8), color = {0.8, LG or 0.8, 0.8} }
light { name = "spot", at = {KX or 2, -3, 4}, toward = {(KX or 2) - 1, -1, 0},
        angle = 50, falloff = 3, color = 0.5 }
light { name = "sun", direction = {SX or -1, 1, -2}, color = 0.3 }
local grey = material { color = 0.7, specular = 0.3 }
local paint = material { name = "paint", color = {PR or 1, 0.5, 0}, diffuse = 0.8 }
if not BARE then
  plane { point = {0, 0, 0}, normal = {0, 0, 1}, material = material {color = 0.6} }
end
for i = 0, 39 do
  sphere { center = {i % 8 - 3.5, i // 8 + 1, 0.3}, radius = 0.3,
           material = i < 8 and paint or grey }
end
sphere { center = {3, -1, 1}, radius = 1, material = grey }
sphere { name = "ball", center = v(BX, BY, BZ, -1, 0, 1), radius = 0.5 * (BS or 1),
         material = BG and material { color = {0, BG, 0.2}, specular = 0.3 } or grey }
sphere { name = "globe", center = {GX or -2.5, -1, 1}, radius = 0.7,
         material = material { color = checker { colors = {0.1, 1}, size = 0.5 } } }
local arm = group { shapes = { box { min = {0, 0, 0}, max = {1.5, 0.3, 0.4} },
                               sphere { center = {1.5, 0, 0.6}, radius = 0.3, material = paint } } }
instance { name = "arm", shape = arm, move = v(MX, MY, MZ, 0, -1, 0.5), scale = 0.8 * (MS or 1),
           rotate = v(RX, RY, RZ, 0, 0, 20), material = material { color = {MR or 0.2, 0.3, 1} } }
"""
FIELDS = re.findall(r"\b[A-Z]{2,}\b", SCENE)
SCENE = "".join(f"{name} = {name} or false\n" for name in FIELDS) + SCENE
NAMELESS = re.sub(r'name = "\w+",', "", SCENE)


def view(*numbers):
    """The call, and the same for the script."""
    f = [round(1000 * number) for number in numbers]
    call = "rq_set_view(it, VIEW({%d, %d, %d}, {%d, %d, %d}, {%d, 0, 1000}, %d))"
    return call % tuple(f), " ".join(
        f"{name}={number}" for name, number in zip("FX FY FZ AX AY AZ UX ANGLE".split(), numbers))


CHANGES = {
    "nothing": ("true", ""),
    "view": view(6, 4, 2.5, 0, 1, 0.5, 0.3, 70),
    "view_from_outside_the_world": view(300, -900, 500, 0, 1, 1, 0, 0.5),
    "view_from_below_the_floor": view(0, -7, -2, 0, 0, 1, 0, 40),
    "view_from_within_a_sphere": view(3, -1.2, 1, 0, 0, 1, 0, 90),
    "ball_far_out_of_its_box": (
        "rq_move_to(it, picture_ball, XYZ(2000, 15000, 3000)) && rq_resize(it, picture_ball, 4000)",
        "BX=2 BY=15 BZ=3 BS=4"),
    "ball_alone_recoloured": ("rq_recolor(it, picture_ball, RGB(0, 900, 200))", "BG=0.9"),
    "pattern_moves_along": ("rq_move_to(it, picture_globe, XYZ(-1730, -1000, 1000))", "GX=-1.73"),
    "instance": (
        "rq_turn_to(it, picture_arm, XYZ(30000, -400000, 110000)) && "
        "rq_move_to(it, picture_arm, XYZ(500, -2000, 800)) && rq_resize(it, picture_arm, 1500) && "
        "rq_recolor(it, picture_arm, RGB(1000, 300, 1000))",
        "RX=30 RY=-400 RZ=110 MX=0.5 MY=-2 MZ=0.8 MS=1.5 MR=1"),
    "material": ("rq_recolor(it, picture_paint, RGB(100, 500, 0))", "PR=0.1"),
    "lights": (
        "rq_move_to(it, picture_lamp, XYZ(900000, -700000, 500000)) && "
        "rq_recolor(it, picture_lamp, RGB(800, 200, 800)) && "
        "rq_move_to(it, picture_sun, XYZ(3, 1, -2))", "LX=900 LY=-700 LZ=500 LG=0.2 SX=3"),
    "spot": ("rq_move_to(it, picture_spot, XYZ(-1000, -3000, 4000))", "KX=-1"),
    "light_below_the_floor": ("rq_move_to(it, picture_lamp, XYZ(0, -9000, -1000))",
                              "LX=0 LY=-9 LZ=-1"),
}

REFUSALS = """
REFUSED(rq_move_to(it, picture_ball, XYZ(500000, 0, 0)));
REFUSED(rq_move_to(it, picture_ball, XYZ(INT32_MIN, INT32_MAX, 0)));
REFUSED(rq_move_to(it, picture_lamp, XYZ(INT32_MIN, 0, 0)));
REFUSED(rq_move_to(it, picture_sun, XYZ(0, 0, 0)));
REFUSED(rq_move_to(it, picture_paint, XYZ(0, 0, 0)));
REFUSED(rq_move_to(it, (rq_thing){0}, XYZ(0, 0, 0)));
REFUSED(rq_move_to(it, ((rq_thing){.kind = RQ_THING_SHAPE, .place = 4000}), XYZ(0, 0, 0)));
REFUSED(rq_resize(it, picture_ball, 0));
REFUSED(rq_resize(it, picture_ball, INT32_MIN));
REFUSED(rq_resize(it, picture_arm, INT32_MAX));
REFUSED(rq_turn_to(it, picture_ball, XYZ(1, 2, 3)));
REFUSED(rq_recolor(it, picture_globe, RGB(0, 0, 0)));
REFUSED(rq_set_view(it, VIEW({1, 2, 3}, {1, 2, 3}, {0, 0, 1}, 45000)));
REFUSED(rq_set_view(it, VIEW({0, 0, 9000}, {0, 0, 0}, {0, 0, 1}, 45000)));
REFUSED(rq_set_view(it, VIEW({9000, 0, 0}, {0, 0, 0}, {0, 0, 0}, 45000)));
REFUSED(rq_set_view(it, VIEW({9000, 0, 0}, {0, 0, 0}, {0, 0, 1}, 180000)));
REFUSED(rq_set_view(it, VIEW({900000000, 0, 0}, {0, 0, 0}, {0, 0, 1}, 45000)));
REFUSED(rq_set_background(it, RGB(0, 0, 0), RGB(0, 0, 0)));
rq_editor other;
REFUSED(rq_edit(&other, &picture_layout, changes, PICTURE_EDIT_WORDS - 1));
REFUSED(rq_recolor(&other, picture_lamp, RGB(0, 0, 0)));
assert(rq_start_edited(&work, &other, &picture_job) == RQ_NO_SCENE);

uint32_t small[RQ_BUILD_WORDS(0, 0, 1, 0, 0)];
assert(rq_build(&other, 1000, small, sizeof small / sizeof *small));
assert(rq_add_point_light(&other, XYZ(0, 0, 0), RGB(65535, 0, 0)).kind != RQ_NOTHING);
assert(rq_add_point_light(&other, XYZ(0, 0, 0), RGB(0, 0, 0)).kind == RQ_NOTHING);
assert(rq_start_edited(&work, &other, &picture_job) == RQ_TOO_RICH);
"""

# Numbers of every size and sign, which the sanitizers watch being taken and traced.
ANYTHING = """
uint32_t seed = 1;
#define ANY (seed = seed * 1664525 + 1013904223, (int32_t)(seed * 69069) >> (seed >> 27))
const rq_thing things[] = {picture_ball, picture_globe, picture_arm, picture_lamp, picture_sun,
                           picture_paint};
for (int i = 0; i < 3000; i++) {
    int32_t n[10];
    for (int j = 0; j < 10; j++) n[j] = ANY;
    rq_thing thing = things[i % 6];
    rq_move_to(it, thing, XYZ(n[0], n[1], n[2]));
    rq_turn_to(it, thing, XYZ(n[3], n[4], n[5]));
    rq_resize(it, thing, n[6]);
    rq_recolor(it, thing, RGB((uint16_t)n[7], (uint16_t)n[8], (uint16_t)n[9]));
    rq_set_view(it, VIEW({n[9], n[8], n[7]}, {n[6], n[5], n[4]}, {n[3], n[2], n[1]}, n[0]));
    assert(rq_start_edited(&work, it, &picture_job) == RQ_OK);
    rq_render_pixel(&work, (uint16_t)(i % PICTURE_WIDTH), (uint16_t)(i % PICTURE_HEIGHT));
}
assert(rq_edit(it, &picture_layout, changes, PICTURE_EDIT_WORDS));
"""

BUILT = """
static uint32_t memory[RQ_BUILD_WORDS(2, 2, 2, 3, 2)];
assert(rq_build(it, 10000, memory, sizeof memory / sizeof *memory));
rq_thing red = rq_add_material(it, LOOK({900, 100, 100}, 100, 700, 12));
rq_thing ball = rq_add_sphere(it, XYZ(0, 0, 0), 350, red);
rq_add_point_light(it, XYZ(-4000, -5000, 8000), RGB(800, 800, 700));
rq_thing white = rq_add_material(it, LOOK({900, 900, 900}, 0, 0, 0));
rq_add_checkered_plane(it, XYZ(130, 0, 0), XYZ(0, 0, 1), white, RGB(0, 200, 400), 1300);
rq_add_sphere(it, XYZ(1000, 0, 1000), 1000, rq_add_material(it, LOOK({0, 0, 0}, 900, 900, 301)));
rq_add_checkered_plane(it, XYZ(0, 5000, 70), XYZ(1, -3, 0), red, RGB(0, 0, 0), 2000);
rq_add_point_light(it, XYZ(30000, -9000, 2000), RGB(200, 200, 400));
assert(rq_move_to(it, ball, XYZ(-1000, -1000, 700)) && rq_resize(it, ball, 2000));
assert(rq_set_background(it, RGB(100, 200, 700), RGB(600, 600, 600)) && rq_set_picture(it, 3, 150));
assert(rq_set_view(it, VIEW({0, -7000, 3000}, {0, 0, 1000}, {0, 0, 1}, 40000)));
"""
WRITTEN = """
picture { depth = 3, ambient = 0.15 }
camera { from = {0, -7, 3}, at = {0, 0, 1}, angle = 40 }
background { color = {0.1, 0.2, 0.7}, horizon = 0.6 }
light { at = {-4, -5, 8}, color = {0.8, 0.8, 0.7} }
light { at = {30, -9, 2}, color = {0.2, 0.2, 0.4} }
local function red(color)
  return material { color = color, reflect = 0.1, specular = 0.7, shine = 12 }
end
sphere { center = {-1, -1, 0.7}, radius = 0.7, material = red {0.9, 0.1, 0.1} }
sphere { center = {1, 0, 1}, radius = 1,
         material = material { color = 0, specular = 0.9, shine = 301 } }
plane { point = {0.13, 0, 0}, normal = {0, 0, 1},
        material = material { color = checker { colors = {0.9, {0, 0.2, 0.4}}, size = 1.3 } } }
plane { point = {0, 5, 0.07}, normal = {1, -3, 0},
        material = red(checker { colors = {{0.9, 0.1, 0.1}, 0}, size = 2 }) }
"""


def tool(folder, *words):
    return run_tool(*words, tool=FAST_TOOL, cwd=folder)


def render(folder, scene, definitions=""):
    (folder / "expected.lua").write_text(scene)
    tool(folder, "render", "expected.lua", SIZE, "--emulate=native", "-o", "expected.ppm",
         *(f"-D{word}" for word in definitions.split()))
    return np.array(Image.open(folder / "expected.ppm"), float)


def firmware(folder, scene, steps):
    """Compiles a program with these steps, and gives a function that draws after one of them."""
    (folder / "scene.lua").write_text(scene)
    tool(folder, "compile", "scene.lua", SIZE, "-o", "picture.h")
    (folder / "changes.h").write_text("".join(
        f'if (strcmp(step, "{name}") == 0) {{\n{code}\n}}\n' for name, code in steps.items()))
    run("cc", "-fsanitize=address,undefined", "-DRQ_FEATURES=(RQ_ALL_FEATURES | RQ_EDITS)",
        f"-I{ROOT / 'core'}", f"-I{folder}", BUILD / "tests/edit/core.o", "-xc",
        ROOT / "tests/edit/draw.c.in", "-o", folder / "draw")
    return lambda step: np.frombuffer(run(folder / "draw", step), np.uint8).reshape(
        HEIGHT, WIDTH, 3).astype(float)


@pytest.fixture(scope="module")
def draw(tmp_path_factory):
    steps = {name: f"assert({call});" for name, (call, _) in CHANGES.items()}
    return firmware(tmp_path_factory.mktemp("firmware"), SCENE,
                    steps | {"refusals": REFUSALS, "anything": ANYTHING, "built": BUILT})


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_matches_a_render(draw, tmp_path, change):
    picture = draw(change)
    assert_matches(picture, render(tmp_path, SCENE, CHANGES[change][1]))
    assert change == "nothing" or psnr(picture, draw("nothing")) < 38


@pytest.mark.parametrize("step", ["refusals", "anything"])
def test_nothing_is_corrupted(draw, step):
    assert (draw(step) == draw("nothing")).all()


def test_a_built_scene_matches_a_written_one(draw, tmp_path):
    assert_matches(draw("built"), render(tmp_path, WRITTEN))


def test_the_camera_leaves_a_world_without_names_or_planes(tmp_path):
    scene = "BARE = true " + NAMELESS
    views = {"near": view(9, 9, 4, 0, 1, 1, 0, 40), "far": view(-90, 200, 80, 0, 1, 1, 0, 2),
             "away": view(0, -30, 0, 0, -40, 9, 0, 90)}
    draw = firmware(tmp_path, scene, {name: f"assert({it[0]});" for name, it in views.items()})
    assert "#define PICTURE_EDIT_WORDS 34\n" in (tmp_path / "picture.h").read_text()
    for name, (_, definitions) in views.items():
        assert_matches(draw(name), render(tmp_path, scene, definitions))


def test_names_change_no_render(tmp_path):
    assert (render(tmp_path, SCENE) == render(tmp_path, NAMELESS)).all()


BALL = "center = {0, 0, 0}, radius = 1"


@pytest.mark.parametrize("text, message", [
    (f'sphere {{ name = "a */ b", {BALL} }}', "becomes a name in C"),
    (f'sphere {{ name = "job", {BALL} }}', 'has a "job" of its own'),
    (f'sphere {{ name = "a", {BALL} }} light {{ name = "a", at = {{1, 1, 1}} }}', "two things"),
    (f'group {{ shapes = {{ sphere {{ name = "a", {BALL} }} }} }}', "must stand by itself"),
    (f'sphere {{ name = "a", motion = {{1, 0, 0}}, {BALL} }}', "cannot have `motion`"),
    ('material { name = "a", color = checker { colors = {0, 1} } }', "without a pattern"),
    ('instance { name = "a", shape = plane { point = {0, 0, 0}, normal = {0, 0, 1} } }', "a plane"),
    ('instance { name = "a", shape = group { shapes = {} } }', 'no shape in "a"'),
])
def test_a_bad_name_is_explained(rayquilt, tmp_path, text, message):
    (tmp_path / "scene.lua").write_text("camera { from = {0, -5, 0}, at = {0, 0, 0} }" + text)
    assert message in rayquilt("compile", "scene.lua", "-o", "picture.h", status=1).stderr
    assert not (tmp_path / "picture.h").exists()


def test_the_core_compiles_for_edits_in_an_avrs_flash(tmp_path):
    subprocess.run(
        ["avr-gcc", "-mmcu=atmega2560", "-std=gnu11", "-fsyntax-only", "-Wall", "-Werror",
         "-DRQ_ROM=__flash", "-DRQ_FEATURES=(RQ_ALL_FEATURES | RQ_EDITS)",
         *(ROOT / "core").rglob("*.c")], check=True)
