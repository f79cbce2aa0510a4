# ruff: noqa: F401, F811
import pytest
from playwright.sync_api import expect

from sombras import reference
from sombras.activities.torch import clouds, rotation, torch_activity
from tests.support.browser import assert_fits, chromium, drag, mount, read

pytestmark = pytest.mark.browser


def pose(page):
    return [int(page.get_by_label(name).input_value()) for name in ("Giro", "Inclinación")]


def assert_measures(page, X):
    across, ahead, up = (X @ rotation(*pose(page)).T).var(axis=0)
    shown = read(page, "variance"), read(page, "error")
    assert shown == pytest.approx((across + up, ahead), abs=0.0051)


def test_sliders_and_dragging_turn_the_cloud(mount):
    page = mount(torch_activity())
    page.get_by_label("Giro").fill("-40")
    page.get_by_label("Inclinación").fill("25")
    assert_measures(page, clouds()["pez"])
    drag(page, page.get_by_label("La nube: arrástrala"), 40, 30)
    turn, tilt = pose(page)
    assert turn > -40 and tilt > 25
    assert_measures(page, clouds()["pez"])


@pytest.mark.parametrize("name", clouds())
def test_the_best_shadow_is_that_of_pca(mount, name):
    page = mount(torch_activity(), reduced_motion="reduce")
    page.get_by_label("Nube", exact=True).select_option(name)
    page.get_by_role("button", name="Ir a la mejor sombra").click()
    expect(page.get_by_role("status")).to_contain_text("¡Es la mejor sombra!")
    Z, _, _ = reference.pca(clouds()[name], 2)
    assert read(page, "variance") == pytest.approx(Z.var(axis=0).sum(), abs=0.01)


def test_keyboard_on_a_narrow_screen(mount):
    page = mount(torch_activity(), width=340)
    assert_fits(page)
    page.get_by_role("button").focus()
    for key in ("Tab", "Shift+ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    assert pose(page) == [30, 3]
    assert_measures(page, clouds()["pez"])
