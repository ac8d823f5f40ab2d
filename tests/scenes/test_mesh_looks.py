"""Textures, vertex colours and materials of mesh files, as they come out in a picture."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from mesh_files import Gltf, octahedron
from support.models import save_knot
from support.places import FAST_TOOL
from support.studio import FLAT, assert_near, overhead

SQUARE = np.array([[-1, 1], [-1, -1], [1, -1], [-1, 1], [1, -1], [1, 1]])
SQUARE_OBJ = ("mtllib a.mtl\nusemtl a\n"
              + "".join(f"v {x} {y} 0\nvt {(x + 1) / 2} {(y + 1) / 2}\n" for x, y in SQUARE)
              + "f 1/1 2/2 3/3\nf 4/4 5/5 6/6\n")
QUARTERS = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [200, 200, 100]]])


def enlarged(texels, times):
    return np.repeat(np.repeat(texels, times, 0), times, 1)


def encoded(texels, form="PNG"):
    file = io.BytesIO()
    Image.fromarray(np.uint8(texels)).save(file, form, quality=95, subsampling=0)
    return file.getvalue()


def square_gltf(texels, form="PNG", repeats=1, sampler=None, **material):
    gltf = Gltf(np.c_[SQUARE, np.zeros(6)])
    gltf.attributes["TEXCOORD_0"] = gltf.add((SQUARE * (1, -1) + 1) / 2 * repeats)
    gltf.json |= {"images": [{"bufferView": gltf.view(encoded(texels, form))}],
                  "samplers": [sampler or {}], "textures": [{"source": 0, "sampler": 0}]}
    return gltf.paint(**{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}} | material)


def face_on(studio, name, content, side=32, stage=FLAT):
    """The square fills the picture."""
    (studio.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return studio.draw(overhead(side, 2 / side), stage, f"mesh {{ file = '{name}' }}",
                       size=(side, side))


@pytest.mark.parametrize("form, times, levels", [("PNG", 16, 2), ("PNG", 256, 4), ("JPEG", 64, 6)])
def test_a_texture_lies_as_its_coordinates_say(studio, form, times, levels):
    texels = enlarged(QUARTERS, times)
    (studio.folder / "a.mtl").write_text("newmtl a\nKd 1 1 1\nmap_Kd textures\\\\A.image\n")
    (studio.folder / "a.image").write_bytes(encoded(texels, form))
    for name, content in [("a.glb", square_gltf(texels, form).binary()), ("a.obj", SQUARE_OBJ)]:
        assert_near(face_on(studio, name, content)[8::16, 8::16], QUARTERS, levels)


@pytest.mark.parametrize("wrap, row", [(10497, [0, 1, 0, 1]), (33071, [0, 1, 1, 1]),
                                       (33648, [0, 1, 1, 0])])
def test_a_texture_repeats_clamps_or_mirrors(studio, wrap, row):
    gltf = square_gltf(enlarged(QUARTERS, 8), repeats=2, sampler={"wrapS": wrap})
    assert_near(face_on(studio, "a.glb", gltf.binary())[4, 4::8], QUARTERS[0, row], 2)


def test_a_texture_is_filtered_from_afar_and_from_near(studio):
    checks = np.tile(np.eye(2)[..., None] * 255, (256, 256, 3))
    assert_near(face_on(studio, "a.glb", square_gltf(checks).binary(), 27), 127.5, 4)
    ramp = square_gltf([[[0] * 3, [240] * 3]], sampler={"wrapS": 33071})
    assert_near(face_on(studio, "a.glb", ramp.binary())[9, 8:24, 0], np.arange(7.5, 240, 15), 3)


def test_an_instance_keeps_its_texture_sharp(studio):
    stripes = enlarged(np.tile([[[0] * 3, [255] * 3]], (8, 4, 1)), 16)
    (studio.folder / "a.glb").write_bytes(square_gltf(stripes).binary())
    picture = studio.draw(
        overhead(32, 2 / 32), FLAT, "local m = mesh { file = 'a.glb' }",
        "instance { shape = m } instance { shape = m, move = {300, 0, 0} }", size=(32, 32))
    assert_near(picture[9, 2::4, 0], [0, 255] * 4, 4)


def test_a_cut_out_lets_the_eye_and_the_light_through(studio):
    holed = enlarged(np.array([[[255, 0, 0, 255], [255, 0, 0, 0]]] * 2), 16)
    stage = """picture { ambient = 0 } light { direction = {0, 0, -1} }
               plane { point = {0, 0, -1}, normal = {0, 0, 1},
                       material = matte { color = {0, 1, 0} } }"""
    cut, whole = (face_on(studio, "a.glb", square_gltf(holed, **mode).binary(), stage=stage)
                  for mode in ({"alphaMode": "MASK"}, {}))
    assert_near(cut[16, 8::16], [[255, 0, 0], [0, 255, 0]], 2)
    assert_near(whole[16, 8::16], [255, 0, 0], 2)


def test_vertex_colours_blend(studio):
    obj = "".join(f"v {x} {y} 0 {(x + 1) / 2} {(y + 1) / 2} 1\n" for x, y in SQUARE)
    picture = face_on(studio, "a.obj", obj + "f 1 2 3\nf 4 5 6\n")
    rising = (np.arange(32) + 0.5) / 32 * 255
    assert_near(picture[5, :, 0], rising, 2)
    assert_near(picture[::-1, 9, 1], rising, 2)
    assert_near(picture[..., 2], 255, 1)


def test_an_emissive_texture_shines_in_the_dark(studio):
    gltf = square_gltf(enlarged(QUARTERS, 16), emissiveFactor=[1, 1, 1],
                       emissiveTexture={"index": 0})
    picture = face_on(studio, "a.glb", gltf.binary(), stage="picture { ambient = 0 }")
    assert_near(picture[8::16, 8::16], QUARTERS, 2)


@pytest.mark.parametrize("material, word", [
    ({"pbrMetallicRoughness": {"roughnessFactor": 0}}, "metal {}"),
    ({"pbrMetallicRoughness": {"roughnessFactor": 0.3}}, "metal { roughness = 0.3 }"),
    ({"pbrMetallicRoughness": {"roughnessFactor": 0, "metallicFactor": 0}}, "plastic {}"),
    ({"pbrMetallicRoughness": {"roughnessFactor": 0, "metallicFactor": 0},
      "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1},
                     "KHR_materials_ior": {"ior": 1.33}}}, "glass { ior = 1.33 }"),
    ({"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [0, 0, 0, 1]},
      "emissiveFactor": [1, 0, 1], "extensions": {"KHR_materials_unlit": {}}},
     "material { color = 0, emit = {1, 0, 1} }"),
    ({"pbrMetallicRoughness": {"metallicFactor": 0}}, "matte {}")])
def test_gltfs_materials_are_the_projects(studio, material, word):
    (studio.folder / "a.glb").write_bytes(Gltf(octahedron()).paint(**material).binary())
    stage = """camera { from = {1, -4, 2}, at = {0, 0, 0} } light { at = {3, -4, 6} }
               plane { point = {0, 0, -1.1}, normal = {0, 0, 1},
                       material = material { color = checker { colors = {0.2, 1} } } }"""
    own, told, black = (studio.draw(stage, f"mesh {{ file = 'a.glb', {field} }}", size=(30, 30))
                        for field in ("", f"material = {word}", "material = matte { color = 0 }"))
    assert_near(own, told, 1)
    assert np.abs(own - black).max() > 50


def test_a_missing_texture_is_named(rayquilt, tmp_path):
    (tmp_path / "a.mtl").write_text("newmtl a\nmap_Kd gone.png\n")
    (tmp_path / "a.obj").write_text(SQUARE_OBJ)
    assert "gone.png: No such file" in rayquilt("info", "a.obj").stderr


@pytest.fixture
def poster(tmp_path):
    """Its texture takes more than a micro:bit's flash."""
    noise = np.random.default_rng(1).integers(0, 40, (1024, 1024, 3))
    (tmp_path / "a.glb").write_bytes(square_gltf(enlarged(QUARTERS, 512) * 0.8 + noise).binary())
    return "a.glb"


@pytest.mark.parametrize("board, note", [("microbit", "reduced to 512 texels a side"),
                                         ("attiny85", None), ("uno", "to fit the board")])
def test_textures_are_reduced_to_fit_the_board(rayquilt, poster, board, note):
    result = rayquilt("image", poster, "--board", board, "-o", "a.hex", tool=FAST_TOOL,
                      status=0 if note else 1)
    assert (note or "cannot draw this scene") in result.stderr


def test_a_render_finds_the_form_that_a_board_was_flashed_with(rayquilt, microbit_on_tcp, poster,
                                                               tmp_path):
    rayquilt("image", poster, "--board=microbit-ring", "-o", "a.hex", tool=FAST_TOOL)
    job = ["render", poster, "--size=24x18", "--timeout=60"]
    said = rayquilt(*job, "--port", microbit_on_tcp("a.hex"), "-o", "a.ppm").stderr
    assert "to fit the board" in said
    rayquilt(*job, "--emulate=microbit-ring", "-o", "b.ppm", tool=FAST_TOOL)
    assert (tmp_path / "a.ppm").read_bytes() == (tmp_path / "b.ppm").read_bytes()


@pytest.mark.parametrize("board", ["microbit", "hifive1", "stm32vldiscovery", "pico", "mega"])
def test_boards_paint_alike(rayquilt, tmp_path, board):
    holed = enlarged(np.random.default_rng(2).integers(0, 256, (10, 10, 4)), 8)
    gltf = square_gltf(holed, alphaMode="MASK", repeats=1.5)
    gltf.attributes["COLOR_0"] = gltf.add((np.c_[SQUARE, np.ones(6)] + 2) / 3)
    (tmp_path / "a.glb").write_bytes(gltf.binary())
    for name in ("native", board):
        said = rayquilt("render", "a.glb", "--size=12x9", "--emulate", name, "-o", f"{name}.ppm",
                        tool=FAST_TOOL).stderr
        assert "to fit" not in said
    assert (tmp_path / "native.ppm").read_bytes() == (tmp_path / f"{board}.ppm").read_bytes()


def test_a_bare_mesh_turns_once_over_its_frames(rayquilt, tmp_path):
    save_knot(tmp_path / "knot.ply", 500)
    render = ["render", "knot.ply", "--size=30x24", "--emulate=native"]
    rayquilt(*render, "--frames=1-4", "-o", "four#.ppm")
    rayquilt(*render, "--frames=all", "-o", "all##.ppm", tool=FAST_TOOL)
    four = [np.array(Image.open(tmp_path / f"four{frame}.ppm"), int) for frame in range(1, 5)]
    assert len(list(tmp_path.glob("all*.ppm"))) == 36
    for quarter, picture in enumerate(four):
        other = np.array(Image.open(tmp_path / f"all{9 * quarter + 1:02}.ppm"))
        assert (np.abs(picture - other) > 2).mean() < 0.01
        assert (np.abs(picture - four[quarter - 1]) > 2).mean() > 0.05
    assert json.loads(rayquilt("info", "knot.ply", "--json").stdout)["frames"] == 1
