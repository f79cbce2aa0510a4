# ruff: noqa: F401, F811
"""Lesson 06's activity."""

import numpy as np
import pytest

from sombras.activities.crowding import DIMENSIONS, crowding
from sombras.reference import distance_contrast
from tests.support.browser import assert_fits, chromium, mount, read

CUBE = np.random.default_rng(0).random((1000, 1000))  # the lesson's


@pytest.fixture(scope="module")
def activity():
    return crowding(CUBE)


@pytest.mark.browser
@pytest.mark.parametrize(("cloud", "rows"), [("1000 al azar", 1000), ("5 al azar", 5)])
def test_the_contrast_follows_the_dimension(mount, activity, cloud, rows):
    page = mount(activity)
    page.get_by_label("Puntos", exact=True).select_option(cloud)
    contrasts = {}
    for d in DIMENSIONS[1:7]:
        page.get_by_label("Dimensiones").press("ArrowRight")
        contrasts[d] = read(page, "contrast")
        assert contrasts[d] == pytest.approx(distance_contrast(CUBE[:rows, :d]), rel=0.005)
    first_under_two = min(d for d in contrasts if contrasts[d] < 2)
    assert first_under_two == {1000: 100, 5: 10}[rows]  # as the second answer says


@pytest.mark.browser
def test_a_tilted_plane_keeps_its_contrast_and_a_cube_forms_a_ring(mount, activity):
    page = mount(activity, reduced_motion="reduce")
    gap = "Number(document.querySelector('circle[stroke-dasharray]').getAttribute('r'))"
    page.get_by_label("Dimensiones").press("End")
    page.wait_for_function(f"{gap} > 95")
    page.get_by_label("Puntos", exact=True).select_option("1000 en un plano inclinado")
    page.wait_for_function(f"{gap} < 5")
    assert read(page, "contrast") == round(distance_contrast(CUBE[:, :2]))


@pytest.mark.browser
def test_fits_a_phone(mount, activity):
    assert_fits(mount(activity, width=340, dark=True))


@pytest.mark.parametrize(
    ("points", "cause"),
    [(CUBE[:3], "5 fila"), (CUBE[:9, :2], "3 columnas"), (np.ones((9, 9)), "filas iguales")],
)
def test_points_that_cannot_be_compared_are_refused(points, cause):
    with pytest.raises(ValueError, match=cause):
        crowding(points)
