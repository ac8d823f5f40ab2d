"""`rayquilt annotations`."""

import json
import re

from scene_files import CAMERA, DESCRIBE
from support.running import run_tool

BUILT_IN = {"number", "integer", "string", "boolean", "function", "fun", "any"}


def test_every_word_is_described_with_types_that_exist(folder, rayquilt):
    text = rayquilt("annotations").stdout
    folder.read(CAMERA + text)  # it is Lua
    words = json.loads(run_tool(tool=DESCRIBE).stdout)
    assert set(re.findall(r"^function (\w+)", text, re.M)) == {"vec", *words}
    for word, fields in words.items():
        block = re.search(rf" {word}_fields\n((---@field .*\n)+)", text)[1]
        assert ", ".join(map(": ".join, re.findall(r"@field (\S+) (.*)", block))) == fields
    declared = set(re.findall(r"@(?:class|alias)(?: \(exact\))? (\w+)", text))
    for described in re.findall(r"@(?:field \S+|param \S+|return) (.*)", text):
        types = re.findall(r"\w+", re.sub(r'"[^"]*"|\w+\??:', "", described))
        assert set(types) <= declared | BUILT_IN, described
    assert "mesh_fields|string\n" in text and "bounds_fields|shape\n" in text
    assert "@return shape\nfunction sphere(" in text and "@return pattern\nfunction wood(" in text
