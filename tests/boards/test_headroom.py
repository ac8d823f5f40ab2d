"""The ring builds leave room in their 512 bytes, so that another compiler still fits them."""

import pytest

from bare import manifest_of
from bench.measure import prepare
from bench.symbols import has_reference_compiler
from support.places import ROOT, SCENES

RINGS = sorted(path.name for path in ROOT.glob("boards/*-ring"))


def ram_by_set(board):
    manifest = manifest_of(board)
    assert "left_out" not in manifest
    return {build["set"]: build["static_bytes"] + build["stack_bytes"]
            for build in manifest["builds"]}


def limit(board, with_debian_12):
    return with_debian_12 if has_reference_compiler(manifest_of(board)) else 512


@pytest.mark.parametrize("board", RINGS)
def test_every_ring_build_has_headroom(board):
    used = ram_by_set(board)
    assert max(used.values()) <= limit(board, 480), used


@pytest.mark.parametrize("board, scene, most", [
    ("microbit-ring", "sphereflake", 400), ("uno", "sphereflake", 320),
    ("uno", "four-spheres", 224)])
def test_the_headline_scenes_stay_small(board, scene, most, tmp_path):
    chosen = prepare(board, SCENES / f"{scene}.lua", tmp_path / "image.hex")["set"]
    assert ram_by_set(board)[chosen] <= limit(board, most)
