"""Scenes in the manner of the Standard Procedural Databases, for where those are absent.

Each has the kinds of shapes, the materials and the layout that make its namesake hard, but not its
very numbers. A generator takes a size and yields entities of an NFF file.
"""

import itertools
import math
import random

import numpy as np

UP = np.array([0, 0, 1.0])


def entity(word, *numbers):
    return " ".join([word, *(f"{number:.6g}" for number in np.hstack(numbers))])


def stage(eye, target, *lights):
    yield entity("b", 0.078, 0.361, 0.753)
    yield from ["v", entity("from", eye), entity("at", target), "up 0 0 1", "angle 45", "hither 1",
                "resolution 512 512"]
    yield from (entity("l", light) for light in lights)


def material(color, diffuse=1, specular=0, shine=3, transmit=0, ior=1):
    return entity("f", color, diffuse, specular, shine, transmit, ior)


def polygon(*corners):
    return entity(f"p {len(corners)}\n", *corners)


def floor(half, z):
    return polygon((half, half, z), (-half, half, z), (-half, -half, z), (half, -half, z))


def around(axis, azimuth, elevation):
    """A unit vector, by its angles in degrees about a unit axis."""
    across = np.cross(axis, (0.6, 0.48, 0.64))
    across /= np.linalg.norm(across)
    azimuth, elevation = np.radians([azimuth, elevation])
    level = math.cos(azimuth) * across + math.sin(azimuth) * np.cross(axis, across)
    return math.cos(elevation) * level + math.sin(elevation) * axis


def balls(size):
    """Mirroring spheres, down to less than a pixel."""
    places = [(15 + 60 * n, 0) for n in range(6)] + [(45 + 120 * n, 55) for n in range(3)]

    def flake(center, radius, axis, depth):
        yield entity("s", center, radius)
        for place in places if depth else []:
            outward = around(axis, *place)
            yield from flake(center + outward * radius * 4 / 3, radius / 3, outward, depth - 1)

    yield from stage((2.1, 1.3, 1.7), (0, 0, 0), (4, 3, 2), (1, -4, 4), (-3, 1, 5))
    yield from [material((1, 0.75, 0.33), 0.8), floor(12, -0.5), material((1, 0.9, 0.7), 0.5, 0.5)]
    yield from flake(np.zeros(3), 0.5, UP, size)


def gears(size):
    """Concave polygons of many corners, some of glass, over a mirror."""
    yield from stage((-1.1, -2.1, 2.6), (0, 0, 0), (2, 4, 4), (-2, 4, 3), (2, -2.5, 2.5))
    yield from [material((1, 0.85, 0.7), 0.3, 0.6), floor(2, 0)]
    angles = np.linspace(0, 2 * math.pi, 96, endpoint=False)
    radii = np.resize([1, 1, 0.88, 0.88], 96) / size * 0.98
    outline = np.column_stack([radii * np.cos(angles), radii * np.sin(angles), 0 * angles])
    for number, (x, y, z) in enumerate(itertools.product(range(size), repeat=3)):
        color = (1, 0.3 + 0.6 * x / size, 0.3 + 0.6 * y / size)
        yield material(color) if number % 5 else material(color, 0.2, transmit=0.8, ior=1.1)
        top = outline + ((2 * x + 1) / size - 1, (2 * y + 1) / size - 1, (z + 1) / size)
        bottom = top - UP * 0.1 / size
        yield from [polygon(*top), polygon(*bottom[::-1])]
        yield from (polygon(top[n], top[n - 1], bottom[n - 1], bottom[n]) for n in range(96))


def mount(size):
    """A rough field of triangles, behind balls of glass."""
    yield from stage((-1.6, 1.6, 1.7), (0, 0, 0), (-100, -100, 100))
    yield material((1, 1, 1), 0.1, 0.1, 100, 0.9, 1.5)
    for center in [(-0.8, 0.8, 1.2), (-0.66, 0.66, 0.9), (-0.7, 1.02, 0.9), (-1.02, 0.7, 0.9)]:
        yield entity("s", center, 0.17)
    yield material((0.5, 0.45, 0.35))
    dice, steps = random.Random(1), np.linspace(-1, 1, 2**size + 1)
    grid = [[(x, y, 0.2 * math.sin(4 * x) * math.cos(3 * y) + dice.random() / 2**size)
             for x in steps] for y in steps]
    for near, far in itertools.pairwise(grid):
        for (a, b), (c, d) in zip(itertools.pairwise(near), itertools.pairwise(far)):
            yield from [polygon(a, b, d), polygon(d, c, a)]


def rings(size):
    """Shiny cylinders and spheres that hide and shade one another."""
    yield from stage((0.2, -3, 0.5), (0, 0, 0.3), (3, -3, 3), (-4, -3, 1), (2, -3, -4))
    yield from [material((1, 1, 1)), polygon((4, 3, 4), (-4, 3, 4), (-4, 3, -4), (4, 3, -4))]
    for place in itertools.product(np.linspace(-1, 1, 2 * size + 1)[1::2], repeat=3):
        for number in range(6):
            axis = around(UP, 72 * number, 27 if number else 90)
            corners = [place + around(axis, 72 * n, 0) * 0.85 / size for n in range(5)]
            yield material([(number + 1) >> bit & 1 for bit in range(3)], 0.5, 0.2)
            for n, corner in enumerate(corners):
                yield entity("c", corner, 0.07 / size, corners[n - 1], 0.07 / size)
                yield entity("s", corner, 0.07 / size)


def teapot(size):
    """A mirroring pot of smooth triangles, open at the top."""
    def corner(ring, step):
        z, angle = 3 * ring / size, math.pi * step / size
        radius, slope = 1.6 + 0.5 * math.sin(1.4 * z), 0.7 * math.cos(1.4 * z)
        outward = np.array([math.cos(angle), math.sin(angle), 0])
        return np.hstack([radius * outward + z * UP, (outward - slope * UP) / math.hypot(1, slope)])

    yield from stage((4.86, 7.2, 5.4), (0, 0, 0), (-3.1, 9.8, 12.1), (11.3, 5.1, 8.8))
    yield from [material((1, 1, 1), 0.5, 0.5), floor(4, 0), material((1, 0.5, 0.1), 0.75, 0.25)]
    for ring, step in itertools.product(range(size), range(2 * size)):
        a, b, c, d = (corner(ring + up, step + on) for up in (0, 1) for on in (0, 1))
        yield from [entity("pp 3\n", a, b, d), entity("pp 3\n", d, c, a)]


def tetra(size):
    """Sierpinski's pyramid, which most rays pass through."""
    corners = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)])
    yield from stage((1.02, -3.18, -2.17), (0, 0, 0.2), (2, -18, -5))
    yield material((1, 0.2, 0.2))
    for path in itertools.product(corners, repeat=size):
        center = sum(corner / 2**level for level, corner in enumerate(path, 1))
        yield from (polygon(*face)
                    for face in itertools.combinations(center + corners / 2**size, 3))


def tree(size):
    """Ever thinner cones on a wide floor, under many lights."""
    def branch(foot, axis, length, depth):
        tip, radius = foot + axis * length, 0.15 * length**1.5
        yield from [entity("c", foot, radius, tip, radius * 0.67), entity("s", tip, radius * 0.67)]
        for azimuth, elevation, share in [(40, 50, 0.67), (220, 65, 0.78)] if depth else []:
            yield from branch(tip, around(axis, azimuth, elevation), length * share, depth - 1)

    yield from stage((4.5, 0.4, 2), (0, 0, 1.5), (-5, 5, 50), (30, -30, 30), (-40, -30, 20),
                     (10, 30, 40), (50, 25, 20))
    yield from [material((0.2, 0.7, 0.2)), floor(50, 0), material((0.55, 0.4, 0.2))]
    yield from branch(np.zeros(3), UP, 1, size)


SIZES = {balls: (2, 4), gears: (1, 3), mount: (3, 5), rings: (1, 3), teapot: (8, 24), tetra: (2, 5),
         tree: (3, 9)}


def write_stand_ins(folder):
    """NAME-small.nff and NAME.nff, as the SPD's folder has them."""
    for scene, sizes in SIZES.items():
        for suffix, size in zip(("-small", ""), sizes):
            (folder / f"{scene.__name__}{suffix}.nff").write_text("\n".join(scene(size)) + "\n")
    return folder
