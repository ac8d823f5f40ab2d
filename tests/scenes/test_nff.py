"""NFF as it is specified, and as files in the wild bend it."""

import pytest

from scene_files import SAVINGS, without_hash

VIEW = "v\nfrom 0 -5 1\nat 0 0 0\nup 0 0 1\nangle 40\nhither 0\nresolution 64 48\n"
SCENE = VIEW + """b 0 .5 1
l 1 2 3
l 4 5 6 2 1.5 1
s 1.1e-16 050 800 -.75
f 1 0 0 0.5 0.25 100000 0 0
c
0 0 0 -1
0 0 1 0
p 3 0 0 0 1 0 0 0 1 0
pp 3
0 0 0 0 0 1
1 0 0 0 1 1
0 1 0 1 0 1
"""


def test_every_entity(folder):
    model = folder.read(SCENE, "a.nff")
    assert (model["size"], model["from"], model["angle"]) == ([64, 48], [0, -5, 1], 40)
    assert model["background"] == model["horizon"] == [0, 0.5, 1]
    assert model["lights"][0]["color"] == pytest.approx([0.5**0.5] * 3)
    assert model["lights"][1]["color"] == [2, 1.5, 1]
    sphere, cone, flat, smooth = model["shapes"]
    assert sphere == {"center": [1.1e-16, 50, 800], "radius": 0.75, "line": 11, "material": None}
    assert (cone["ends"], cone["radii"]) == ([[0, 0, 0], [0, 0, 1]], [1, 0])
    expected = {"diffuse": 0.5, "specular": 0.25, "reflect": 0.25, "shine": 100000, "ior": 1}
    assert cone["material"] == cone["material"] | expected
    assert flat["points"] == smooth["points"] == [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
    assert (flat["normals"], smooth["normals"]) == (None, [[0, 0, 1], [0, 1, 1], [1, 0, 1]])


def test_a_view_is_enough(folder):
    model = folder.read(VIEW + "s 0 0 0 0 c 1 1 1 1 1 1 1 2", "a.nff")
    assert (model["shapes"], model["lights"], model["background"]) == ([], [], [0, 0, 0])


def test_ways_of_saving_change_nothing(folder):
    clean = without_hash(folder.read(SCENE, "a.nff"))
    for name, save in SAVINGS.items():
        assert without_hash(folder.read(save(SCENE, "#"), "A.NFF")) == clean, name


@pytest.mark.parametrize("text, line, cause", [
    (VIEW + "pl 0 0 1 0", 8, "unknown entity `pl`"),
    (VIEW + "s 0\u00a00 0 1", 8, "no-break space"),
    (VIEW + "L 0 0 1", 8, "unknown entity `L`"),
    (VIEW + "f 1 1 1 1 0\ns 0 0 0 1", 8, "`f` needs the numbers red green blue diffuse"),
    (VIEW + "f 1 1 1 1 0 1 0.5 0", 8, "ior must be above 0"),
    (VIEW + "# p 3\n0 0 0\n1 0 0\n0 1 0", 9, "commented out"),
    (VIEW + "p 3\n0 0 0\n1 0,5 0\n0 1 0", 10, "decimal point"),
    (VIEW + "p 3\n0 0 0\n1 0 0\n", 10, "the end of the file"),
    (VIEW + "p 2000000000\n", 8, "3 to 65535 vertices"),
    (VIEW + "s 0 0 nan 1", 8, "`nan`"),
    (VIEW + "s 0 0 1e999 1", 8, "at most 1e15"),
    (VIEW + "l 1 2 3\n" * 256, 263, "at most 255 lights"),
    (VIEW.replace("0 -5 1", "0 0 0"), 1, "`from` and `at` are the same point"),
    (VIEW.replace("up 0 0 1", "up 0 0 0"), 1, "`up` is zero"),
    (VIEW.replace("64", "0"), 7, "1 to 16384"),
    ("nff\nversion 2.0\n", 1, "Sense8"),
    ("s 0 0 0 1", 1, "no view"),
], ids=lambda value: str(value)[-20:])
def test_a_malformed_file_gets_line_and_cause(folder, text, line, cause):
    message = folder.refusal(text, "a.nff")
    assert f"a.nff:{line}: " in message and cause in message
