"""`vec`, and colours that are written as in CSS."""

import json
import re

import pytest

from scene_files import CAMERA, DESCRIBE, without_hash
from support.running import run_tool


def test_arithmetic(folder):
    answers = {
        "a + b": "vec(5, 8, 11)", "{1, 1, 1} - a": "vec(0, -1, -2)",
        "-vec(0, 1, 2)": "vec(0, -1, -2)",
        "2 * a": "vec(2, 4, 6)", "a * b": "vec(4, 12, 24)", "b / 4": "vec(1, 1.5, 2)",
        "6 / a": "vec(6, 3, 2)", "a.x + 10 * a.y + 100 * a[3]": "321.0", "#a": "3",
        "a == {1, 2, 3}": "true", "a == b": "false", "a == {}": "false",
        "(b - a - {0, 0, 5}):length()": "5.0", "vec(0, -3, 4):unit()": "vec(0, -0.6, 0.8)",
        "a:dot(b)": "40.0", "a:cross {4, 6, 8}": "vec(-2, 4, -2)",
        "a:rotate {90, 0, 90}": "vec(3, 1, 2)", "moved": "vec(1, 2, 9)", "a": "vec(1, 2, 3)",
    }
    folder.read(CAMERA + "a, b = vec(1, 2, 3), vec {4, 6, 8} moved = vec(a) moved.z = 9\n"
                + "".join(f"print({question})\n" for question in answers))
    assert dict(zip(answers, folder.printed.splitlines())) == answers


def test_a_vector_is_taken_wherever_a_list_of_three_is(folder):
    plain = """camera { from = {0, -5, 1}, at = {0, 0, 1}, up = {0, 1, 1} }
        light { direction = {1, 2, -3}, color = {1, 0.5, 0} }
        instance { shape = triangle { points = { {0, 0, 0}, {1, 0, 0}, {0, 1, 0} } },
                   rotate = {10, 20, 30} }"""
    with_vectors = re.sub(r"\{([-\d., ]+)\}", r"vec(\1)", plain)
    assert with_vectors.count("vec(") == 9
    assert without_hash(folder.read(with_vectors)) == without_hash(folder.read(plain))


@pytest.mark.parametrize("before, after", [("G", ""), ("", "G"), ("picture { gamma = 3 }", "G")])
def test_a_hex_colour_is_decoded_with_the_final_gamma(folder, before, after):
    model = folder.read(CAMERA + f"""{before} print('once') background {{ color = '#Ff8000' }}
        sphere {{ center = {{0, 0, 0}}, radius = 1,
                  material = material {{ color = checker {{ colors = {{ '#369', 0.5 }} }} }} }}
        {after}""".replace("G", "picture { gamma = 2 }"))
    assert model["background"] == model["horizon"] == pytest.approx([1, (128 / 255)**2, 0])
    first, second = model["shapes"][0]["material"]["colors"]
    assert first == pytest.approx([0.04, 0.16, 0.36]) and second == [0.5] * 3
    assert folder.printed == "once\n"


def test_a_hex_colour_comes_out_as_it_was_typed(studio):
    picture = studio.draw(CAMERA, "background { color = '#c86432' } picture { gamma = 2.2 }",
                          size=(3, 3))
    assert (picture == [0xC8, 0x64, 0x32]).all()


def test_a_variable_may_have_the_name_of_any_word(folder):
    names = ["vec", *json.loads(run_tool(tool=DESCRIBE).stdout)]
    folder.read(CAMERA + "".join(f"{name} = 3 assert({name} == 3) {name} = nil assert(not {name})\n"
                                 for name in names))


@pytest.mark.parametrize("line, cause", [
    ("vec(1, 2)", "write `vec(x, y, z)`"),
    ("vec(1, 2, '3')", "write `vec(x, y, z)`"),
    ("v = vec(1, 2, 3) + 1", "take two vectors, but got number"),
    ("v = vec(1, 2, 3) * {1, 2}", "a table that is not three numbers"),
    ("v = vec(1, 2, 3).length()", "with a colon"),
    ("v = vec(0, 0, 0):unit()", "no direction"),
    ("v = {1, 2, 3} * 2", "for a vector, write `vec {x, y, z}`"),
    ("light { at = vec(0, 1, 1) / 0 }", "`at[1]` must be a number, but is NaN"),
    *[(f"background {{ color = '{text}' }}", 'such as "#ff8000"')
      for text in ["red", "ff8000", "#ff80", "#ff800080", "#ff800g", "#ff8000 ", ""]],
])
def test_a_mistake_gets_its_line_and_cause(folder, line, cause):
    message = folder.refusal(f"{CAMERA}{line}\n")
    assert "scene.lua:2: " in message and cause in message
