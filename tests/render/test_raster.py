import numpy as np
import pytest

from fcm_desktop.figures.marks import Points
from fcm_desktop.figures.scales import Viewport
from fcm_desktop.render.raster import rasterize

pytestmark = pytest.mark.usefixtures("app")


def rendered(x, y, colors, side):
    """From pixel positions to (rows, columns, RGBA)."""
    points = Points(x / side - 0.5, 0.5 - y / side, ((0, 1), (0, 1)), colors)
    return rasterize(points, Viewport(side, side, (0, 1), (0, 1)), 1, "#ffffff").pixels.astype(int)


def test_a_marker_is_round_and_antialiased():
    pixels = rendered(np.array([20.5]), np.array([30.5]), np.array([[255.0], [0], [0]]), 400)
    alpha = pixels[10:51, :41, 3]
    assert alpha[20, 20] > 200
    assert alpha[15, 15] == 0
    assert len(np.unique(alpha)) > 4
    assert np.abs(alpha - alpha.T).max() < 12


def test_density_averages_colors_and_shades_by_count():
    x = np.repeat([5.5, 9.5], [40_000, 1])
    pixels = rendered(x, x, np.tile([[255.0, 0], [0, 0], [0, 255]], 20_001)[:, :-1], 20)
    crowded, lone = pixels[5, 5], pixels[9, 9]
    assert crowded[:3] == pytest.approx((127, 0, 127), abs=2)
    assert crowded[3] > lone[3] > 100
