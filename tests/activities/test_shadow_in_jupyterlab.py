# ruff: noqa: F401, F811
import pytest
from playwright.sync_api import expect

from sombras.activities.shadow import clouds
from tests.support.browser import chromium, middle
from tests.support.jupyterlab import KERNEL_IN_PAGE, jupyterlab, set_theme
from tests.support.shadow import assert_shows, ball, drag_ball, go_to_best

pytestmark = pytest.mark.browser

MARKS = clouds()["alargada"][0]
SHOW = "from sombras.activities.shadow import shadow_activity\nshadow_activity()"
DROP_LINKS = "import ipywidgets\nipywidgets.jslink = ipywidgets.jsdlink = lambda *ends: None"
FIGURE = "from sombras import plots\nplots.scree([0.7, 0.3], title='T', alt='Dos \"barras\" <b>')"


@pytest.fixture(scope="module")
def lab(chromium):
    with jupyterlab() as lab:
        yield lab


def assert_slider_at(page, angle):
    expect(page.locator(".widget-readout")).to_have_text(str(angle), timeout=30_000)


def slide_to(page, angle):
    track = page.locator(".noUi-base").bounding_box()
    x, y = middle(page.locator(".noUi-handle"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * angle / 180, y, steps=6)
    page.mouse.up()
    assert_slider_at(page, angle)


def use_every_control(page):
    assert_shows(page, MARKS, 110)
    expect(page.locator(".sombras input[type=range]")).to_have_count(0)
    slide_to(page, 20)
    assert_shows(page, MARKS, 20)

    drag_ball(page, 150)
    assert_slider_at(page, 150)
    assert_shows(page, MARKS, 150)
    # Up and down would otherwise move between cells.
    for key in ("ArrowUp", "ArrowUp", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    assert_slider_at(page, 152)
    assert_shows(page, MARKS, 152)

    for name, (X, _) in clouds().items():
        page.get_by_label("Nube", exact=True).select_option(name)
        assert_slider_at(page, go_to_best(page, X))


def test_with_the_browser_side_link(lab, chromium):
    page = lab.run(chromium, [FIGURE, SHOW], height=1400)
    use_every_control(page)
    expect(page.get_by_alt_text('Dos "barras" <b>')).to_be_visible()

    set_theme(page, "Dark")
    expect(page.locator(".sombras").first).to_have_css("color-scheme", "dark")

    page.evaluate(f"void {KERNEL_IN_PAGE}.requestExecute({{code: 'input()', allow_stdin: true}})")
    page.wait_for_function(f"{KERNEL_IN_PAGE}.status === 'busy'")
    slide_to(page, 90)
    assert_shows(page, clouds()["dos carriles"][0], 90)
    page.close()


def test_through_the_kernel_alone(lab, chromium):
    page = lab.run(chromium, [DROP_LINKS, SHOW])
    use_every_control(page)
    page.close()
