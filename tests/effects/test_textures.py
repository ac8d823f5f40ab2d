"""Images against their own pixels; marble, wood and bumps against what their words promise."""

import math

import numpy as np
import pytest

from support.studio import FLAT, FLOOR, assert_matches, assert_near, centres, lens, lua, overhead


def random_image(rows, columns):
    return np.random.default_rng(rows * 1000 + columns).integers(0, 256, (rows, columns, 3))


def textured(size=1):
    return f'material = material {{ color = texture {{ file = "image.png", size = {size} }} }}'


@pytest.mark.parametrize("rows, columns", [(1, 1), (4, 4), (2, 7), (7, 2), (1, 300)])
def test_a_floor_is_tiled_with_square_pixels_from_its_point(studio, rows, columns):
    image = random_image(rows, columns)
    studio.save_image(image)
    picture = studio.draw(FLAT, overhead(2 * rows, 3 / columns),
                          f"plane {{ {FLOOR}, {textured(3)} }}", size=(2 * columns, 2 * rows))
    assert_near(picture, np.tile(image, (2, 2, 1)), 0)


@pytest.mark.parametrize("normal", [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (1, 2, 0),
                                    (-2, 1, 0), (0, 1, 1), (-1, -1, 2), (1, 1, -1)])
def test_a_wall_shows_its_image_upright_and_unmirrored_from_the_front(studio, normal):
    image = random_image(3, 5)
    studio.save_image(image)
    eye = 10 * np.array(normal) / np.linalg.norm(normal)
    picture = studio.draw(
        FLAT, f"camera {{ from = {lua(eye)}, at = {{0, 0, 0}}, {lens(6, 0.2, 10)} }}",
        f"plane {{ point = {{0, 0, 0}}, normal = {lua(normal)}, {textured()} }}", size=(10, 6))
    assert_near(picture, np.tile(image, (2, 2, 1)), 0)


def test_tiles_keep_their_place_far_out_on_a_plane(studio):
    image = random_image(2, 2)
    studio.save_image(image)
    picture = studio.draw(FLAT, "camera { from = {0, 0, 1}, at = {150, 350, 0}, angle = 0.01 }",
                          f"plane {{ {FLOOR}, {textured(200)} }}", size=(3, 3))
    assert_near(picture, image[0, 1], 0)


@pytest.mark.parametrize("gamma", [1, 1.8, 2.2])
def test_an_image_looks_as_it_was_drawn(studio, gamma):
    image = np.arange(256).reshape(16, 16, 1).repeat(3, axis=2)
    studio.save_image(image)
    picture = studio.draw(
        f"picture {{ ambient = 1, gamma = {gamma} }}", overhead(16, 1 / 16),
        f"plane {{ point = {{0.5, 0.5, 0}}, normal = {{0, 0, 1}}, {textured()} }}", size=(16, 16))
    assert_near(picture, image, 3)  # from black, one step of a 14-bit share is 3 levels
    assert_near(picture[1:], image[1:], 0)


@pytest.mark.parametrize("rows, columns", [(1, 1), (6, 12), (5, 3)])
@pytest.mark.parametrize("longitude, turn", [(0, 0), (100, 0), (180, 0), (30, 70)])
def test_a_sphere_is_wrapped_like_a_globe(studio, rows, columns, longitude, turn):
    image = random_image(rows, columns)
    studio.save_image(image)
    eye = 1000 * np.array([math.cos(math.radians(longitude)), math.sin(math.radians(longitude)), 0])
    picture = studio.draw(
        FLAT, f"camera {{ from = {lua(eye)}, at = {{0, 0, 0}}, {lens(40, 0.05, 1000)} }}",
        f"instance {{ shape = sphere {{ center = {{0, 0, 0}}, radius = 1, {textured()} }},",
        f"  rotate = {{0, 0, {turn}}} }}", size=(40, 40))
    right, up = np.meshgrid(centres(40, 0.05), -centres(40, 0.05))
    on_ball = np.hypot(right, up) < 0.99
    right, up = right[on_ball], up[on_ball]
    east = np.degrees(np.arcsin(right / np.sqrt(1 - up * up))) + longitude - turn
    expected = image[(np.arccos(up) / math.pi * rows).astype(int),
                     ((east + 180) % 360 / 360 * columns).astype(int)]
    assert np.mean((picture[on_ball] == expected).all(axis=1)) > 0.98


def grain(kind, size=1, turbulence=1):
    return (f"color = {kind} {{ colors = {{ {{0, 1, 0.2}}, {{1, 0, 0.2}} }}, size = {size}, "
            f"turbulence = {turbulence} }}")


def floor_of(studio, fields, pitch, size):
    return studio.draw(FLAT, overhead(size[1], pitch),
                       f"plane {{ {FLOOR}, material = material {{ {fields} }} }}", size=size)


def test_calm_marble_has_straight_veins_a_size_apart(studio):
    picture = floor_of(studio, grain("marble", 0.7, 0), 0.035, (81, 5))[:, :, 0]
    assert_near(picture, 255 * (1 - abs(np.sin(math.pi * centres(81, 0.035) / 0.7)))**3, 2)


def test_calm_wood_has_rings_a_size_apart(studio):
    picture = floor_of(studio, grain("wood", 0.7, 0), 0.1, (41, 41))[:, :, 0]
    year = np.hypot(*np.meshgrid(centres(41, 0.1), centres(41, 0.1))) / 0.7 % 1
    assert_near(picture, 255 * np.interp(year, [0, 7 / 8, 1], [0, 1, 0])**2, 2)


@pytest.mark.parametrize("kind", ["marble", "wood"])
def test_turbulence_bends_the_grain_smoothly_between_its_two_colours(studio, kind):
    picture = floor_of(studio, grain(kind), 0.004, (900, 2))
    assert_near(picture[:, :, 0] + picture[:, :, 1], 255, 1)
    assert_near(picture[:, :, 2], 51, 0)
    assert np.ptp(picture[:, :, 0]) > 230 and abs(np.diff(picture[:, :, 0])).max() < 30
    assert abs(picture - floor_of(studio, grain(kind, 1, 0), 0.004, (900, 2))).max() > 100


@pytest.mark.parametrize("kind", ["marble", "wood"])
@pytest.mark.parametrize("size", [37, 700])
def test_a_grain_has_no_seam_on_the_way_to_the_horizon(studio, kind, size):
    """The scene is 1 across, so these points lie far beyond its range."""
    row = studio.draw(
        FLAT, "camera { from = {0, 0, 1}, at = {0.6, 0.8, 0.985}, angle = 1 }",
        f"plane {{ {FLOOR}, material = material {{ {grain(kind, size)} }} }}",
        size=(1, 8000))[:, 0, 0]
    assert np.ptp(row) > 10 and abs(np.diff(row)).max() < 25


SURFACES = {"marble": grain("marble", 0.5), "wood": grain("wood", 0.3),
            "bumps": "bump = 0.5, bump_size = 0.3", "image": textured()[22:-1]}


def turned_stage(turn, scale):
    """Camera and light for the unit ball, after it is scaled, turned about X and moved."""
    cosine, sine = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    matrix = np.array([[1, 0, 0], [0, cosine, -sine], [0, sine, cosine]])
    at = np.array([3, 2, 1]) if turn else np.zeros(3)
    return (f"camera {{ from = {lua(at + scale * matrix @ [1, -4, 2])}, at = {lua(at)}, "
            f"up = {lua(matrix @ [0, 0, 1])}, angle = 25 }} "
            f"light {{ direction = {lua(matrix @ [1, 2, -1])} }}")


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("uses", [1, 3], ids=["flattened", "shared"])
def test_a_surface_sticks_to_its_instance(studio, surface, uses):
    studio.save_image(random_image(4, 8))
    ball = ("sphere { center = {0, 0, 0}, radius = 1, "
            f"material = material {{ {SURFACES[surface]} }} }}")
    alone = studio.draw(turned_stage(0, 1), ball, size=(40, 40))
    placed = studio.draw(
        turned_stage(70, 2), "local parts = { " + ball + " }",
        "for i = 1, 40 do parts[i + 1] = sphere { center = {0, 0, 0}, radius = i / 50 } end",
        "local part = group { shapes = parts }",
        f"for i = 0, {uses - 1} do",
        "  instance { shape = part, scale = 2, rotate = {70, 0, 0}, move = {3 + 20 * i, 2, 1} }",
        "end", size=(40, 40))
    assert_matches(placed, alone)


def bumpy_floor(studio, bump, pitch, side=96):
    """The slopes along X and Y, read from three lights of one channel each."""
    light = studio.draw(
        "picture { ambient = 0 }", overhead(side, pitch),
        "light { direction = {-1, 0, -2}, color = {1, 0, 0} }",
        "light { direction = {0, -1, -2}, color = {0, 1, 0} }",
        "light { direction = {0, 0, -1}, color = {0, 0, 1} }",
        f"plane {{ {FLOOR}, material = material {{ bump = {bump}, bump_size = 0.5 }} }}",
        size=(side, side))
    return [2 - math.sqrt(5) * light[:, :, axis] / light[:, :, 2] for axis in (0, 1)]


@pytest.mark.parametrize("bump", [0.1, 0.5])
def test_bump_is_the_typical_slope(studio, bump):
    along_x, along_y = bumpy_floor(studio, bump, 0.17)
    assert math.sqrt(np.mean(along_x**2 + along_y**2)) == pytest.approx(bump, rel=0.15)
    assert_near([along_x.mean(), along_y.mean()], 0, bump / 20)


def test_bumps_are_the_slopes_of_a_surface(studio):
    """Around any loop, true slopes come back to the height where they began."""
    along_x, along_y = bumpy_floor(studio, 0.5, 0.02)
    twist = [-np.gradient(along_x, axis=0).ravel(), np.gradient(along_y, axis=1).ravel()]
    assert np.corrcoef(twist)[0, 1] > 0.85


def test_no_light_comes_through_a_bumpy_wall(studio):
    picture = studio.draw(
        "picture { ambient = 0 } light { direction = {1, 0, 0.1} }", overhead(24, 0.2),
        "polygon { points = { {-9, -9, 0}, {9, -9, 0}, {0, 9, 0} },",
        "  material = material { bump = 1 } }", size=(24, 24))
    assert picture.max() == 0


def test_a_bumpy_mirror_shows_the_sky_right_up_to_the_horizon(studio):
    picture = studio.draw(
        "camera { from = {0, 0, 1}, at = {0, 9, 1}, angle = 3 } background { color = {1, 1, 1} }",
        f"plane {{ {FLOOR}, material = material {{ diffuse = 0, reflect = 0.6, bump = 0.3 }} }}",
        size=(16, 200))
    assert_near(picture[100:], 153, 0)
