"""`rayquilt explain`, against geometry worked out by hand and against rendered pictures."""

import json
import random

import numpy
import pytest
from PIL import Image
from pytest import approx

from support.places import FAST_TOOL

# The middle pixel looks along +Y at x = 100, z = 1: units that are far from the core's.
STAGE = """picture { gamma = 1, ambient = 0.1, %s }
background { color = {0.1, 0.2, 0.3} }
camera { from = {100, -10, 1}, at = {100, 0, 1} }
"""


@pytest.fixture
def explain(rayquilt, tmp_path):
    """The text's first line is the file's fourth."""
    def run(text, *words, picture="", as_json=True):
        (tmp_path / "a.lua").write_text(STAGE % picture + text.lstrip())
        output = rayquilt("explain", "a.lua", "--size=9x9", "--pixel=4,4", *words,
                          *["--json"] * as_json).stdout
        return json.loads(output) if as_json else output

    return run


def source(thing):
    return thing["word"], thing["file"], thing["line"]


LIT = """
light { at = {100, -4, 5}, color = {0.5, 0.5, 0.25} }
light { at = {100, 9, 1} }
light { at = {104, -5, 1} }
sphere { center = {100, 0, 1}, radius = 1, material = material { diffuse = 1, reflect = 0.5 } }
box { min = {101.5, -3.5, 0}, max = {102.5, -2.5, 2} }
light { at = {100, -5, -1} }
plane { point = {0, 0, 0}, normal = {0, 0, 1} }
"""


def test_a_hit_its_lights_and_its_mirrored_ray(explain):
    answer = explain(LIT)
    eye, mirrored = answer["rays"]
    hit = eye["hit"]
    assert source(hit) == ("sphere", "a.lua", 7) and not hit["inside"]
    assert eye["origin"] + hit["point"] == approx([100, -10, 1, 100, -1, 1], abs=1e-3)
    assert [hit["distance"], *hit["normal"]] == approx([9, 0, -1, 0], abs=1e-3)

    seen, behind, hidden, underground = eye["lights"]
    assert [(light["line"], light["state"]) for light in eye["lights"]] == [
        (4, "seen"), (5, "behind"), (6, "hidden"), (9, "hidden")]
    assert seen["added"] == approx([0.3, 0.3, 0.15], abs=1e-3)  # the cosine is 3/5
    assert behind["position"] == approx([100, 9, 1], abs=1e-3)
    assert source(hidden["blocker"]) == ("box", "a.lua", 8)
    assert source(underground["blocker"]) == ("plane", "a.lua", 10)

    assert [mirrored[key] for key in ("parent", "kind", "hit")] == [0, "reflected", None]
    assert mirrored["added"] == approx([0.05, 0.1, 0.15], abs=1e-3)
    assert answer["color"] == approx([255 * 0.45, 255 * 0.5, 255 * 0.4], abs=1)
    assert (answer["ray_count"], answer["shadow_ray_count"]) == (2, 3)


def test_the_text_is_a_tree(explain):
    lines = explain(LIT, as_json=False).splitlines()
    assert lines[0].endswith("from 1 sample: 2 rays and 3 shadow rays")
    assert lines[3].startswith("  meets sphere (a.lua:7) after 9")
    assert "  light (a.lua:6) is hidden by box (a.lua:8)" in lines
    assert lines[-1] == "    meets nothing; the background adds (0.050, 0.100, 0.150)"


def test_rays_that_waited_keep_their_parents(explain):
    rays = explain("sphere { center = {100, 0, 1}, radius = 1, material = glass {} }",
                   picture="depth = 3")["rays"]
    assert [(ray["parent"], ray["kind"]) for ray in rays] == [
        (None, "camera"), (0, "reflected"), (0, "refracted"), (2, "reflected"), (2, "refracted")]
    assert rays[2]["hit"]["inside"] and rays[2]["weight"] == approx([0.96] * 3, abs=1e-3)


def test_a_shadow_names_the_glass_or_what_is_behind_it(explain):
    scene = """
        light { at = {108, -9, 1} }
        sphere { center = {100, 0, 1}, radius = 1 }
        sphere { center = {102, -3, 1}, radius = 0.5, material = glass {} }
    """
    light = explain(scene)["rays"][0]["lights"][0]
    assert light["state"] == "seen" and light["through"]["line"] == 6
    blocker = "sphere { center = {106, -7, 1}, radius = 0.5 }"
    light = explain(scene + blocker)["rays"][0]["lights"][0]
    assert light["state"] == "hidden" and light["blocker"]["line"] == 7


def test_a_path_names_its_lamp(explain):
    answer = explain("""
        sphere { center = {100, 0, 1}, radius = 1, material = matte {} }
        sphere { center = {100, -6, 6}, radius = 1, material = lamp {} }
    """, "--samples=4", picture='method = "paths"')
    starts = [ray for ray in answer["rays"] if ray["parent"] is None]
    assert [ray["sample"] for ray in starts] == [0, 1, 2, 3]
    assert answer["rays"][1]["kind"] == "diffuse"
    lamp, = starts[0]["lights"]
    assert source(lamp) == ("sphere", "a.lua", 5) and lamp["added"][0] > 0


def test_a_shape_of_another_file_in_an_instance(explain, tmp_path):
    (tmp_path / 'a "b\x1b.lua').write_text("""return group { shapes = {
        cylinder { from = {0, 0, 0}, to = {0, 0, 2}, radius = 1 },
        sphere { center = {0, 0, 3}, radius = 1 } } }""")
    hit = explain("""
        local post = include 'a "b\\27.lua'
        instance { shape = post, move = {110, 0, 0} }
        instance { shape = post, move = {100, 0, 0} }
    """)["rays"][0]["hit"]
    assert source(hit) == ("cylinder", 'a "b?.lua', 2)
    assert [source(each) for each in hit["within"]] == [("instance", "a.lua", 6)]
    assert hit["point"] == approx([100, -1, 1], abs=1e-3)


def test_a_plane_is_met_far_beyond_the_world(explain):
    hit = explain("plane { point = {0, 0, 0}, normal = {0, -0.001, 1} }")["rays"][0]["hit"]
    assert [hit["distance"], *hit["point"]] == approx([1010, 100, 1000, 1], rel=1e-3)


@pytest.mark.parametrize("scene, options", [
    ("sphereflake", []), ("still-life", []), ("landscape", []), ("volume", []), ("sponge", []),
    ("solids", ["--antialias"]), ("billiards", ["--samples=3"]), ("caustic", ["--samples=5"]),
    ("cornell-measured", ["--samples=3"])])
def test_the_rays_hang_together_and_make_the_rendered_pixel(rayquilt, tmp_path, scene, options):
    job = [scene, "--size=24x18", *options]
    rayquilt("render", *job, "--emulate=native", "-o", "out.png", tool=FAST_TOOL)
    picture = Image.open(tmp_path / "out.png").convert("RGB")
    chance = random.Random(scene)
    for _ in range(6):
        pixel = chance.randrange(4, 20), chance.randrange(4, 16)
        answer = json.loads(rayquilt("explain", *job, "--pixel=%d,%d" % pixel, "--json",
                                     tool=FAST_TOOL).stdout)
        assert tuple(answer["color"]) == picture.getpixel(pixel)
        for ray in answer["rays"]:
            if ray["parent"] is not None:
                start = answer["rays"][ray["parent"]]["hit"]["point"]
                assert ray["origin"] == approx(start, rel=1e-3, abs=1e-2)
            assert not ray["hit"] or ray["hit"].get("line", 1) > 0


@pytest.mark.parametrize("picture", ["gather = 1", 'method = "paths"', "exposure = 0.5"])
def test_what_the_rays_add_is_the_pixel(explain, picture):
    answer = explain("""
        light { at = {100, -40, 50}, color = {80, 60, 40}, falloff = 5 }
        fog { color = {0.3, 0.3, 0.3}, density = 0.02 }
        sphere { center = {100, 0, 1}, radius = 2, material = plastic { color = {1, 0.5, 1} } }
    """, "--samples=5", picture=picture)
    light = numpy.sum([ray["added"] for ray in answer["rays"]], axis=0) / 5
    assert 20 < min(answer["color"]) and answer["color"] == approx(list(255 * light), abs=1)


def test_the_camera_leads_back_to_the_pixel(rayquilt):
    answer = json.loads(rayquilt("explain", "four-spheres", "--size=96x64", "--pixel=70,50",
                                 "--json").stdout)
    camera = {key: numpy.array(value) for key, value in answer["camera"].items()}
    way = answer["rays"][0]["hit"]["point"] - camera["from"]
    seen = [way @ camera[axis] / (way @ camera["forward"]) for axis in ("right", "down")]
    assert seen == approx([70.5 - 48, 50.5 - 32], abs=0.01)


@pytest.mark.parametrize("words, message", [
    ([], "needs --pixel X,Y"), (["--pixel=3"], "such as 40,25"), (["--pixel=-1,2"], "not '-1,2'"),
    (["--pixel=9,0", "--size=9x5"], "from 0,0 to 8,4"), (["--pixel=0,0", "--frames=1-2"], "one")])
def test_a_wrong_question_is_refused(rayquilt, words, message):
    assert message in rayquilt("explain", "four-spheres", *words, status=2).stderr
