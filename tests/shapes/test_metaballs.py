"""Blobs against the sizes that their formula gives."""

import math

import numpy as np
import pytest

from support.studio import FLAT, assert_matches, overhead

LIT = ["camera { from = {0, -6, 0}, at = {0, 0, 0}, angle = 30 } light { at = {3, -4, 5} }"]


@pytest.mark.parametrize("sharpness, strengths", [
    (0.5, [1]), (2, [1]), (4, [1]), (1, [0.5]), (2, [4]), (2, [1, 1, 1]), (2, [3, -1])])
def test_blobs_in_one_place_are_a_sphere_of_known_radius(studio, sharpness, strengths):
    balls = ", ".join(f"{{ center = {{0, 0, 0}}, radius = 1.1, strength = {strength} }}"
                      for strength in strengths)
    radius = 1.1 * math.sqrt(1 + math.log(sum(strengths)) / sharpness)
    assert_matches(
        studio.draw(*LIT, f"blobs {{ balls = {{ {balls} }}, sharpness = {sharpness} }}",
                    size=(40, 40)),
        studio.draw(*LIT, f"sphere {{ center = {{0, 0, 0}}, radius = {radius} }}", size=(40, 40)))


@pytest.mark.parametrize("share, joined", [(0.9999, True), (1.0001, False)])
def test_two_blobs_join_where_each_gives_a_half(studio, share, joined):
    x = math.sqrt(1 + math.log(2) / 2) * share
    balls = ", ".join(f"{{ center = {{{side}, 0, 0}}, radius = 1 }}" for side in (x, -x))
    picture = studio.draw(FLAT, overhead(1, 0.5), f"blobs {{ balls = {{ {balls} }} }}", size=(3, 1))
    assert list(picture[0, :, 0] > 0) == [True, joined, True]


def test_a_negative_blob_hollows_another(studio):
    """Glass that swallows light shows how much of it the ray crosses."""
    picture = studio.draw("background { color = 1 }", overhead(1, 0.01), """blobs { balls = {
        { center = {0, 0, 0}, radius = 1 }, { center = {0, 0, 0}, radius = 0.4, strength = -2 } },
        material = material { diffuse = 0, transmit = 1, absorb = 1 } }""", size=(1, 1))
    z = np.linspace(-2, 2, 40001)
    length = np.sum(np.exp(2 * (1 - z**2)) - 2 * np.exp(2 * (1 - (z / 0.4)**2)) > 1) * 1e-4
    assert 1 < length < 1.8 and abs(picture - 255 * math.exp(-length)).max() <= 1


@pytest.mark.parametrize("strength", [0, 0.1, -1])
def test_blobs_that_never_reach_the_level_show_nothing(studio, strength):
    ball = f"{{ center = {{0, 0, 0}}, radius = 1, strength = {strength} }}"
    assert studio.draw(*LIT, f"blobs {{ balls = {{ {ball} }} }}", size=(9, 9)).max() == 0
