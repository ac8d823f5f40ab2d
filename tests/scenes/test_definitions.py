"""-D NAME=VALUE."""

import json

import pytest

from scene_files import CAMERA

LIT = CAMERA + "light { at = {4, -4, 8} } sphere { center = {0, 0, 0}, radius = 1 }\n"


@pytest.mark.parametrize("script, definitions, printed", [
    ("print(math.type(n), n)", ["n=3"], "integer\t3"),
    ("print(math.type(n), n)", ["n=-.5e1"], "float\t-5.0"),
    ("print(type(n), n)", ["n=a=os.exit()"], "string\ta=os.exit()"),
    ("print(#n)", ["n="], "0"),
    ("print(n, n2, m)", ["n2=1", "n=2", "m=3", "n=4"], "4\t1\t3"),
    ("n = n or 7 print(n)", ["n=3"], "3"),
    ("n = n or 7 print(n)", [], "7"),
    ("print(rawget(_G, 'n') or 7)", ["n=3"], "3"),
    ("print(fog)", ["fog=0.5"], "0.5"),
])
def test_a_definition_is_a_global(folder, rayquilt, script, definitions, printed):
    folder.write(LIT + script)
    flags = [f"-D{definition}" for definition in definitions]
    assert rayquilt("info", "scene.lua", *flags).stderr == printed + "\n"


@pytest.mark.parametrize("script", ["", "n = 1 print(n)", "local n = 1 print(n)"])
def test_one_that_changes_nothing_is_noted(folder, rayquilt, script):
    folder.write(LIT + script)
    assert "-D n changes nothing" in rayquilt("info", "scene.lua", "-D", "n=3").stderr


def test_mistakes_are_refused(folder, rayquilt):
    folder.write(LIT + "print(n)")
    assert "unknown word `n`" in rayquilt("info", "scene.lua", status=1).stderr
    for definition in ["n", "=3", "3n=1", "a b=1"]:
        assert "depth=3" in rayquilt("info", "scene.lua", "-D", definition, status=2).stderr
    folder.write("v from 0 -4 0 at 0 0 0", "a.nff")
    assert "for a Lua script" in rayquilt("info", "a.nff", "-Dn=1", status=1).stderr


def test_definitions_are_part_of_the_job_in_any_order(folder, rayquilt, tmp_path):
    folder.write(LIT + "sphere { center = {x, 0, 0}, radius = r }")
    render = ["render", "scene.lua", "--emulate=native", "--size=6x6", "--quilt=a.quilt",
              "--report=report.json", "-o", "a.png"]
    rayquilt(*render, "-Dx=1", "-Dr=1")
    rayquilt(*render, "-Dr=1", "-Dx=1")
    assert json.loads((tmp_path / "report.json").read_text())["resumed"] == 4
    assert "--restart" in rayquilt(*render, "-Dx=1", "-Dr=2", status=1).stderr
