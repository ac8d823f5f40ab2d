"""Rounding, and the choice of the world, must not change what a scene shows."""

import pytest

from support.studio import assert_matches

LIT = "light { at = {4, -4, 8} } background { color = {0.2, 0.4, 0.9} }"
FLOOR = "plane { point = {0, 0, 0}, normal = {0, 0, 1} }"
FAR = "sphere { center = {0, 5000, 100}, radius = 100 }"
PANE = "box { min = {-1, 0, 0.5}, max = {1, 0.004, 1.5}, material = %s }"
SHEETS = ("group { material = %s, shapes = {"
          " polygon { points = {{0, 0, 1}, {1, 0, 1}, {1, 0, 2}, {0, 0, 2}} },"
          " polygon { points = {{0, 0.004, 1}, {0, 0.004, 2}, {1, 0.004, 2}, {1, 0.004, 1}} } } }")
SLAB = ("".join(f"v {x} {y} {z}\n" for x in (0, 1) for y in (0, 0.004) for z in (1, 2))
        + "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n")
GLASS = "material { diffuse = 0, transmit = 0.9, ior = 1.5 }"
CAMERA = "camera { from = {3, -4, 1}, at = {0, 0, 1} }"


@pytest.mark.parametrize("radius", [0.7, 1, 1.1, 1.3])
@pytest.mark.parametrize("floor", [
    FLOOR, "plane { point = {0, 0, 0}, normal = {0.3, 0, 1} }",
    "polygon { points = {{-9, -9, 0}, {9, -9, 0}, {9, 9, 0}, {-9, 9, 0}} }"])
def test_a_camera_in_a_flat_surface_sees_it_edge_on(studio, floor, radius):
    lines = ["camera { from = {0, -6, 0}, at = {0, 0, 0.5} }", LIT, floor,
             f"sphere {{ center = {{0, 0, 1.5}}, radius = {radius} }}"]
    assert_matches(studio.draw(*lines, size=(48, 48)),
                   studio.reference(studio.save(*lines), 48, 48, 1))


@pytest.mark.parametrize("pane", [
    PANE % GLASS,
    SHEETS % GLASS,
    f"mesh {{ file = 'slab.obj', material = {GLASS} }}",
    f"local m = mesh 'slab.obj' instance {{ shape = m }}"
    f" instance {{ shape = m, material = {GLASS} }}",
    f"local g = group {{ shapes = {{ {PANE % 'nil'} }} }} instance {{ shape = g }}"
    f" instance {{ shape = g, rotate = {{0, 0, 30}}, material = {GLASS} }}"])
def test_glass_too_thin_for_its_world_is_refused(studio, rayquilt, pane):
    (studio.folder / "slab.obj").write_text(SLAB)
    rayquilt("info", studio.save(CAMERA, LIT, FLOOR, pane))
    refusal = rayquilt("info", studio.save(CAMERA, LIT, FLOOR, pane, FAR), status=1).stderr
    assert "scene.lua:4" in refusal and "no glass in it may have a thickness below 0.01" in refusal


@pytest.mark.parametrize("sheet", [
    PANE % "nil", SHEETS % "nil", SHEETS.replace("0.004", "0") % GLASS])
def test_an_opaque_or_single_sheet_may_be_as_thin_as_it_likes(studio, rayquilt, sheet):
    assert rayquilt("info", studio.save(CAMERA, LIT, FLOOR, sheet, FAR)).stderr == ""


@pytest.mark.parametrize("floor", [FLOOR, ""])
def test_a_plane_is_advised_only_to_a_scene_without_one(studio, rayquilt, floor):
    scene = studio.save(CAMERA, floor, FAR, "sphere { center = {0, 0, 1}, radius = 0.0001 }")
    assert ("use a `plane`" in rayquilt("info", scene, status=1).stderr) == (not floor)


@pytest.mark.parametrize("weather", [
    "rainbow { strength = 1 }",
    "fog { density = 0.02, size = 60, center = {0, 0, 100}, thickness = 40, shade = 0 }"])
def test_a_shape_behind_the_camera_does_not_move_the_sun(studio, weather):
    lines = ["camera { from = {0, 0, 2}, at = {0, 10, 5}, angle = 80 }",
             "light { at = {0, -1000, 200} }", weather]
    near, far = (studio.draw(*lines, f"sphere {{ center = {{0, {y}, 10}}, radius = 1 }}",
                             size=(40, 40), samples=16) for y in (-20, -1900))
    assert near.max() > 100
    assert abs(near - far).mean() < 1.5  # the grain of fog
