# ruff: noqa: F401, F811
import numpy as np
import pytest

from sombras import reference
from sombras.activities.ellipse import OUTLIER, POINTS, ellipse_activity
from tests.support.browser import assert_fits, chromium, drag, middle, mount, read

pytestmark = pytest.mark.browser


def point(page, number):
    return page.get_by_label(f"Punto {number}:")


def assert_describes(page, points):
    C = reference.covariance(points)
    eigenvalues, _ = reference.principal_axes(C)
    assert [read(page, f"entry-{i}") for i in range(4)] == pytest.approx(C.ravel(), abs=0.0051)
    assert [read(page, f"eigenvalue-{i}") for i in (0, 1)] == pytest.approx(eigenvalues, abs=0.0051)
    assert read(page, "share") == pytest.approx(100 * eigenvalues[0] / C.trace(), abs=0.051)
    assert read(page, "angle") == pytest.approx(reference.best_angle(points), abs=0.051)


def test_dragging_a_point_on_equal_scales(mount):
    page = mount(ellipse_activity())
    assert_describes(page, POINTS)
    pixels = np.subtract(middle(point(page, 11)), middle(point(page, 1)))
    across, down = pixels / np.subtract(POINTS[-1], POINTS[0])
    assert across == pytest.approx(-down, rel=0.002)
    drag(page, point(page, 11), -2 * across, -8 * down)
    assert_describes(page, [*POINTS[:-1], [2, -5.5]])


def test_one_outlier_takes_the_axis_until_reset(mount):
    page = mount(ellipse_activity())
    page.get_by_label("Añadir un punto atípico").check()
    assert_describes(page, [*POINTS, OUTLIER])
    assert 60 < read(page, "angle") - reference.best_angle(POINTS) < 120
    point(page, 1).press("ArrowUp")
    page.get_by_role("button", name="Reiniciar").click()
    assert_describes(page, POINTS)
    assert point(page, "atípico").is_hidden()


def test_keyboard_on_a_narrow_screen_keeps_points_in_view(mount):
    page = mount(ellipse_activity(), width=340)
    assert_fits(page)
    page.get_by_role("button", name="Reiniciar").focus()
    for key in ("Tab", "ArrowUp", "Shift+ArrowLeft", "Shift+ArrowLeft"):
        page.keyboard.press(key)
    assert_describes(page, [[-9, -1.5], *POINTS[1:]])
