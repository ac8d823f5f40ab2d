"""A mesh that is rendered by itself."""

import numpy as np
import pytest

from mesh_files import obj, octahedron, stl


@pytest.mark.parametrize("write, name, tall_axis", [(obj, "a.obj", 1), (stl, "a.stl", 2)])
@pytest.mark.parametrize("scale, move", [(0.001, 0), (1000, 10_000)])
def test_a_mesh_by_itself_stands_upright_in_the_frame(folder, write, name, tall_axis, scale, move):
    stretch = np.where(np.arange(3) == tall_axis, 3, 1) * scale
    picture = folder.draw(write([triangle * stretch + move for triangle in octahedron()]), name)
    ys, xs = np.nonzero(picture[..., 0] > picture[..., 2] + 20)
    assert 30 < ys.min() < 70 and 443 < ys.max() < 483
    assert abs((xs.min() + xs.max()) / 2 - 256) < 10 and np.ptp(xs) < np.ptp(ys) / 2
