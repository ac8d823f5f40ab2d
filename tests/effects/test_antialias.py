"""What sampling gains on the standard scenes, against the reference tracer's 64 samples."""

import numpy as np
import pytest

from bench.measure import measure
from support.places import SCENES
from support.studio import CONTRAST, FLAT, assert_near, draw_file, overhead, psnr

pytestmark = pytest.mark.slow


def gains(studio, path, side):
    truth = studio.reference(path, side, side, 64)
    plain, adaptive, sixteen = (psnr(draw_file(path, side, side, **job), truth)
                                for job in ({}, {"contrast": CONTRAST}, {"samples": 16}))
    print(f"one sample {plain:.1f} dB, adaptive {adaptive - plain:+.1f}, 16 {sixteen - plain:+.1f}")
    return adaptive - plain, sixteen - plain


@pytest.mark.parametrize("name", ["balls-small", "tetra-small"])
def test_the_gains_on_the_standard_scenes(studio, standard, name):
    adaptive, sixteen = gains(studio, standard / f"{name}.nff", 129)
    assert adaptive >= 9 and sixteen >= 11


@pytest.mark.parametrize("name", ["balls-small", "tetra-small"])
def test_adaptive_sampling_takes_at_most_six_times_the_instructions(standard, name):
    plain, adaptive = (
        measure("microbit", standard / f"{name}.nff", (129, 129), contrast=contrast).work.total()
        for contrast in (0, CONTRAST))
    print(f"{plain / 129**2:.0f} instructions a pixel, adaptive {adaptive / plain:.2f} times")
    assert plain < adaptive <= 6 * plain


def test_the_gains_on_a_bundled_scene(studio):
    adaptive, sixteen = gains(studio, SCENES / "sphereflake.lua", 65)
    assert adaptive >= 9 and sixteen >= 11


@pytest.mark.parametrize("job, levels", [({"contrast": CONTRAST}, 255 / 7),
                                         ({"samples": 7}, 255 / 7), ({"samples": 100}, 255 / 100)])
def test_an_upright_edge_is_within_one_sample_of_its_coverage(studio, job, levels):
    column = studio.draw(FLAT, overhead(200, 0.1), "polygon { points = { {-0.02, -99, 0},",
                         "{9, 0, 0}, {-0.02, 99, 0} } }", size=(1, 200), **job)
    assert_near(column, 255 * 0.7, levels)
    assert_near(np.mean(column), 255 * 0.7, 3)
