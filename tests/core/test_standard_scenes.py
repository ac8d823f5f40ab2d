"""Eric Haines's Standard Procedural Databases, against their pictures and published ray counts.
Where they are absent, stand-ins are held to the reference tracer instead."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from support.places import BUILD, FAST_TOOL, SPD
from support.studio import assert_matches, run

# Eye hits and reflected, refracted and shadow rays at 513x513, as the SPD publishes them.
RAYS = {
    "balls": (263_169, 175_095, 0, 954_368),
    "gears": (245_086, 304_643, 207_564, 2_246_955),
    "mount": (173_125, 354_769, 354_769, 412_922),
    "rings": (263_169, 315_236, 0, 1_085_002),
    "teapot": (161_120, 225_248, 0, 407_656),
    "tetra": (49_788, 0, 0, 46_112),
    "tree": (169_836, 0, 0, 1_097_419),
}

# What the numbers after each word are: a coordinate (x), a length (l) or anything else (.).
NUMBERS = {"from": "xxx", "at": "xxx", "l": "xxx...", "s": "xxxl", "c": "xxxl", "p": "xxx",
           "pp": "xxx..."}


@pytest.fixture
def render(rayquilt, tmp_path):
    def draw(scene, side, board="native"):
        rayquilt("render", scene, "--emulate", board, "--size", f"{side}x{side}", "-o", "out.ppm",
                 tool=FAST_TOOL)
        return np.array(Image.open(tmp_path / "out.ppm"), float)
    return draw


def published_picture(spd, name):
    return np.array(Image.open(spd / f"{name}.png").convert("RGB"), float)


def in_other_units(nff, scale, shift):
    def entity(match):
        word, count, numbers = match[1], match[2] or "", match[3].split()
        kinds = NUMBERS[word] * len(numbers)
        changed = (number if kind == "." else repr(float(number) * scale + shift * (kind == "x"))
                   for number, kind in zip(numbers, kinds))
        return f"{word}{count} {' '.join(changed)}"
    return re.sub(r"^(from|at|l|s|c|pp?)((?<=p) \d+)?((?:\s+[-.\d]\S*)+)", entity, nff, flags=re.M)


def as_published_counts_see_it(nff):
    """They have a mirrored ray at all glass, even where it reflects nothing. The core sends none
    there, so such glass is given the least reflection that there is."""
    def material(match):
        numbers = match[0].split()
        if float(numbers[5]) == 0 and float(numbers[7]) > 0:
            numbers[5] = repr(2 ** -14)
        return " ".join(numbers)
    return re.sub(r"^f( +\S+){8}", material, nff, flags=re.M)


def from_elsewhere(nff):
    """The camera goes 25 degrees around what it looks at, and a little higher."""
    eye, target = (np.array(re.search(rf"^{word} (.*)", nff, re.M)[1].split(), float)
                   for word in ("from", "at"))
    x, y, z = eye - target
    eye = target + (0.91 * x - 0.42 * y, 0.42 * x + 0.91 * y, z + np.hypot(x, y) / 8)
    return re.sub(r"^from .*", "from {} {} {}".format(*eye), nff, flags=re.M)


@pytest.mark.parametrize("name", RAYS)
def test_picture_matches(spd, render, name):
    assert_matches(render(spd / f"{name}.nff", 513), published_picture(spd, name))


def test_the_procedural_sphereflake_matches(spd, render):
    assert_matches(render("sphereflake", 513), published_picture(spd, "balls"))


@pytest.mark.parametrize("name", RAYS)
def test_a_stand_in_matches_the_reference(stand_ins, render, studio, name):
    scene = stand_ins / f"{name}.nff"
    assert_matches(render(scene, 129), studio.reference(scene, 129, 129, 1))


@pytest.mark.parametrize("name, scale, shift", [
    ("balls", 1000, 0), ("gears", 0.001, 0), ("mount", 1, 10_000), ("rings", 1000, -10_000),
    ("teapot", 0.001, 10), ("tetra", 1, 10_000), ("tree", 0.001, 10_000)])
def test_it_matches_in_other_units(standard, render, studio, tmp_path, name, scale, shift):
    original, scene = standard / f"{name}.nff", tmp_path / "scene.nff"
    scene.write_text(in_other_units(original.read_text(), scale, shift))
    # At this size, every other pixel of the published picture has the very same ray.
    assert_matches(render(scene, 257), published_picture(SPD, name)[::2, ::2] if standard == SPD
                   else studio.reference(original, 257, 257, 1))


@pytest.mark.parametrize("name", RAYS)
def test_it_matches_from_elsewhere(standard, render, studio, tmp_path, name):
    scene = tmp_path / "scene.nff"
    scene.write_text(from_elsewhere((standard / f"{name}.nff").read_text()))
    expected = studio.reference(scene, 171, 171, 1)
    assert len(np.unique(expected.reshape(-1, 3), axis=0)) > 2
    assert_matches(render(scene, 171), expected)


@pytest.mark.parametrize("name", RAYS)
def test_ray_counts_agree(spd, name, tmp_path):
    scene = tmp_path / "scene.nff"
    scene.write_text(as_published_counts_see_it((spd / f"{name}.nff").read_text()))
    counts = json.loads(run(BUILD / "tests/core/count_rays", scene, 171))
    found = [9 * count for count in counts.values()]
    worst = max(abs(count / published - 1) for count, published in zip(found, RAYS[name])
                if published)
    print(f"{found}: at most {worst:.1%} off")
    assert found == pytest.approx(RAYS[name], rel=0.1)


@pytest.mark.parametrize("name", RAYS)
def test_hifive1_gives_the_same_bytes(standard, render, name):
    scene = standard / f"{name}.nff"
    assert (render(scene, 25, "hifive1") == render(scene, 25)).all()


@pytest.mark.parametrize("name", ["balls", "tetra", "tree", "teapot"])
def test_a_ring_draws_the_small_one_from_24_kib(standard, render, rayquilt, name):
    scene = standard / f"{name}-small.nff"
    assert (render(scene, 25, "microbit-ring") == render(scene, 25)).all()
    ram, flash = re.search(r"^microbit-ring +\w+ +(\d+) +(\d+)", rayquilt("info", scene).stdout,
                           re.M).groups()
    assert int(ram) <= 512 and int(flash) <= 24 * 1024
