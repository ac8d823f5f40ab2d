"""The method as a whole: against the reference tracer, in media, and on the boards."""

import numpy as np
import pytest

from lab import FRONT, PATHS, ball, floor, render, rms
from support.places import SCENES
from support.studio import assert_near, overhead

STAGE = f"""{PATHS} camera {{ from = {{0, -5, 3}}, at = {{0, 0, 0.7}}, angle = 32 }}
background {{ color = {{0.05, 0.1, 0.2}}, horizon = 0.1 }}
{floor("matte { color = checker { colors = {0.7, {0.6, 0.3, 0.1}} } }")}
{ball("lamp { color = {3, 2.5, 2} }", "{-3, -1, 4}", 1.5)}
polygon {{ points = {{{{2, -2, 0.5}}, {{3, 1, 0.5}}, {{2, 0, 3}}}},
          material = lamp {{ color = 1.5 }} }}
light {{ at = {{1, -4, 4}}, color = 0.3, falloff = 5, toward = {{0, 0, 1}}, angle = 30 }}"""


def assert_agrees(found, expected, noise):
    """Pixel by pixel within their noise, and with no bias in the mean of a channel."""
    apart = rms(found - expected)
    print(f"{apart:.2f} levels apart, {(found - expected).mean((0, 1))} in the mean")
    assert apart < noise
    assert_near((found - expected).mean((0, 1)), 0, 3 * apart / len(found))


@pytest.mark.parametrize("material", [
    "metal { color = {0.9, 0.6, 0.2}, roughness = 0.5 }",
    "glass { absorb = {0.5, 0.1, 0} }", "glass { roughness = 0.4 }",
    "plastic { color = {0.1, 0.3, 0.7}, roughness = 0.3 }",
    "material { color = {0.9, 0.2, 0.2}, reflect = 0.3, transmit = 0.4, ior = 1.3, emit = 0.05 }"])
def test_the_reference_agrees(studio, material):
    scene = studio.save(STAGE, ball(material, "{0, 0, 1}"))
    noise = 4.5 if "glass { rough" in material else 2.2  # nearly all of it the reference's
    assert_agrees(render(scene, (12, 12), 1024), studio.reference(scene, 12, 12, 4096), noise)


def test_the_reference_agrees_on_the_cornell_box(studio):
    scene = studio.save((SCENES / "cornell-measured.lua").read_text(), "picture { gamma = 1 }")
    assert_agrees(render(scene, (6, 6), 2048), studio.reference(scene, 6, 6, 16384), 2.5)


@pytest.mark.parametrize("albedo, depth", [(0.9, 32), (0.5, 3), (0.02, 32)])
def test_long_paths_and_dark_rooms_have_no_bias(studio, albedo, depth):
    """In a closed ball that glows, each hit adds a term of a geometric series."""
    total = (1 - albedo**depth) / (1 - albedo)
    scene = studio.save(PATHS, FRONT, f"picture {{ depth = {depth} }}",
                        ball(f"material {{ color = {albedo}, emit = {0.8 / total} }}", radius=9))
    assert_near(render(scene, (6, 6), 1024).mean(), 0.8 * 255, 0.6)


def test_light_below_the_last_bit_of_the_sum_still_counts(studio):
    scene = studio.save(PATHS, overhead(1, 0.01), "picture { gamma = 2.2 }",
                        "background { color = 1 / 256 }",
                        floor("matte { color = 1 / 64 + 1 / 256 }"))
    assert_near(render(scene, (1, 1), 4096), 255 * (5 / 65536)**(1 / 2.2), 0.6)


def test_error_falls_at_least_as_the_root_of_the_samples(studio):
    """On an even floor under an uneven sky, every pixel has the same answer."""
    scene = studio.save(PATHS, overhead(16, 1e-5, 0.5), floor("matte {}"), """
        background { color = 0.2 }
        for i = 1, 40 do
          box { min = {i % 7 - 3.5, i % 5 - 2.5, 1 + i / 40}, max = {i % 7 - 3.3, i % 5 - 2.3, 2.1},
                material = i % 3 == 0 and lamp { color = 12 } or matte {} }
        end""")
    errors = np.array([render(scene, (16, 8), samples).std() for samples in (64, 256, 1024, 4096)])
    print(errors)
    assert np.polyfit(np.log([1, 4, 16, 64]), np.log(errors), 1)[0] < -0.47
    assert (errors < 1.4 * errors[0] / np.array([1, 2, 4, 8])).all()


def test_a_quiet_pixel_stops_and_a_noisy_one_goes_on(studio):
    scene = studio.save((SCENES / "cornell-measured.lua").read_text())
    few, many = (render(scene, (12, 12), samples) for samples in (64, 512))
    assert_near(render(scene, (12, 12), 512, "--noise=0.9"), few, 1)
    stopped = render(scene, (12, 12), 512, "--noise=0.01")
    assert 0 < rms(stopped - many) < min(0.03 * 255, rms(few - many))
    scene.write_text(scene.read_text() + "picture { noise = 0.01 }")
    assert (render(scene, (12, 12), 512) == stopped).all()


def test_a_scenes_samples_count_unless_the_command_has_its_own(studio, rayquilt):
    scene = studio.save(STAGE, "picture { samples = 5, size = {4, 3} }")
    said = rayquilt("render", scene, "--emulate=native", "--antialias", "-o", "own.ppm").stderr
    own = np.frombuffer((studio.folder / "own.ppm").read_bytes()[-36:], np.uint8)
    assert "--antialias is not used" in said
    assert (render(scene, (4, 3), 5).flatten() == own).all()
    assert (render(scene, (4, 3), 6).flatten() != own).any()


def test_a_glowing_room_is_told_of_paths(studio, rayquilt):
    scene = studio.save(FRONT, "picture { gather = 2 }", ball("material { emit = 17 }"))
    assert 'method = "paths"' in rayquilt("info", scene).stderr


CLOUD = """volume { min = {-1, -1, -1}, max = {1, 1, 1}, size = {2, 2, 2},
  values = function() return 1 end,
  transfer = { { value = 0, density = 0.8, color = TINT },
               { value = 1, density = 0.8, color = TINT } } }"""


@pytest.mark.parametrize("medium", ["fog { density = 0.8, thickness = 2, color = TINT }", CLOUD],
                         ids=["fog", "volume"])
def test_a_white_medium_vanishes_and_a_black_one_dims(studio, medium):
    white, black = (render(studio.save(PATHS, overhead(1, 1e-4), "background { color = 0.8 }",
                                       f"TINT = {color}", medium), (4, 1), 1024)
                    for color in (1, 0))
    assert_near(white, 0.8 * 255, 1)
    assert_near(black, 0.8 * 255 * np.exp(-1.6), 1)


def test_fog_shows_a_shaft_as_bright_as_single_scattering_makes_it(studio):
    """Sun falls through a slit 2 wide, and the view crosses it from 3 away."""
    scene = studio.save(PATHS, FRONT, """
        picture { depth = 1 } camera { angle = 0.01 } light { direction = {0, 0, -1}, color = 8 }
        fog { density = 0.2, color = 0.9 }
        for _, side in ipairs {-1, 1} do
          polygon { points = {{-9, side, 2}, {9, side, 2}, {9, 90 * side, 2}, {-9, 90 * side, 2}} }
        end""")
    assert_near(render(scene, (2, 1), 4096), 255 * 8 / 4 * 0.9 * (np.exp(-0.6) - np.exp(-1)), 1)


EVERYTHING = """
picture { tone = "filmic", depth = 5, gamma = 2.2 } camera { aperture = 0.05 }
background { file = "image.png" } fog { density = 0.1, thickness = 3, size = 2 }
sphere { center = {0, 0, 1}, radius = 0.8, material = glass { roughness = 0.3, absorb = 0.2 } }
disc { center = {0, 2, 2}, normal = {0, -1, 0}, radius = 1, material = lamp { color = 3 } }
difference { shapes = { box { min = {-2, -1, 0}, max = {-1, 0, 1} },
                        sphere { center = {-1, -1, 1}, radius = 0.6 } },
             material = metal { color = marble { colors = {0.9, 0.4} }, roughness = 0.2 } }
sphere { center = {1.2, -1, 0.4}, radius = 0.4, motion = {0.2, 0, 0}, material = plastic {} }
TINT = 0.8
""" + CLOUD


@pytest.mark.parametrize("method", ["paths", "classic"])
def test_every_cpu_gives_the_same_bytes(studio, method):
    studio.save_image([[[90, 120, 200], [200, 180, 90]]])
    scene = studio.save(STAGE.replace(", horizon = 0.1", ""), EVERYTHING,
                        f'picture {{ method = "{method}" }}')
    expected = studio.draw(scene.read_text(), size=(6, 6), samples=2)
    assert len(np.unique(expected)) > 30
    for board in ["native", "microbit", "stm32vldiscovery", "hifive1"]:
        assert (render(scene, (6, 6), 2, board=board) == expected).all(), board
    assert (render(scene, (3, 3), 1, board="mega") == render(scene, (3, 3), 1)).all()


@pytest.mark.parametrize("board", ["microbit", "hifive1"])
def test_boards_stop_at_the_same_sample(studio, board):
    scene = studio.save(STAGE, "picture { noise = 0.02 }")
    assert (render(scene, (3, 3), 128, board=board) == render(scene, (3, 3), 128)).all()


def test_an_uno_holds_part_of_the_weekend(studio):
    scene = studio.save((SCENES / "weekend.lua").read_text())
    job = (scene, (6, 3), 2, "-Dballs=150")
    assert (render(*job, board="uno-ring") == render(*job)).all()
