# ruff: noqa: F401, F811
import numpy as np
import pytest
from playwright.sync_api import expect

from sombras import reference
from sombras.activities.shadow import clouds, shadow_activity
from tests.support.browser import assert_fits, chromium, middle, mount, read
from tests.support.shadow import assert_shows, ball, drag_ball, go_to_best

MARKS = clouds()["alargada"][0]


def test_the_clouds_teach_what_the_questions_say():
    def best_share(name):
        X = clouds()[name][0]
        variance, error = reference.shadow(X, reference.best_angle(X))
        return variance / (variance + error)

    def parted(name, turn):
        X, groups = clouds()[name]
        theta = np.radians(reference.best_angle(X) + turn)
        hits = np.mean((reference.center(X) @ [np.cos(theta), np.sin(theta)] > 0) == groups)
        return max(hits, 1 - hits)

    assert best_share("alargada") > 0.9 and best_share("casi redonda") < 0.56
    assert parted("dos grupos", 0) == parted("dos carriles", 90) == 1
    assert parted("dos carriles", 0) < 0.55


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (np.eye(3), "2 columnas"),
        (np.ones((5, 2)), "iguales"),
        ([[1, 2], [np.nan, 3]], "NaN"),
        (np.zeros((2001, 2)), "Caben 2000"),
    ],
)
def test_a_cloud_that_cannot_be_drawn_is_refused(X, cause):
    with pytest.raises(ValueError, match=cause):
        shadow_activity(X)


def test_the_kernel_relays_the_angle_only_while_the_browser_does_not():
    activity = shadow_activity()
    activity.slider.value = 20
    assert activity.drawing.angle == 20
    activity.drawing.angle = 30
    assert activity.slider.value == 30
    activity.drawing.linked = 180
    activity.drawing.angle = 40
    assert activity.slider.value == 30


@pytest.mark.browser
def test_without_a_kernel_every_cloud_follows_its_own_slider(mount):
    page = mount(shadow_activity())
    for (name, (X, _)), angle in zip(clouds().items(), (0, 45, 133, 180), strict=True):
        page.get_by_label("Nube", exact=True).select_option(name)
        page.get_by_label("Ángulo", exact=True).fill(str(angle))
        assert_shows(page, X, angle)
        go_to_best(page, X)
        expect(page.get_by_role("status")).to_contain_text("Es la mejor recta")


@pytest.mark.browser
def test_the_ball_goes_all_the_way_round_and_the_keys_wrap(mount):
    page = mount(shadow_activity(), width=340)
    assert_fits(page)
    drag_ball(page, 250)
    assert_shows(page, MARKS, 70)
    drag_ball(page, 2)
    for key, angle in [("ArrowUp", 3), ("Shift+ArrowLeft", 173), ("ArrowRight", 174)]:
        page.keyboard.press(key)
        assert_shows(page, MARKS, angle)
    expect(page.get_by_label("Ángulo", exact=True)).to_have_value("174")


@pytest.mark.browser
def test_the_curve_is_traced_only_where_the_line_has_been(mount):
    page = mount(shadow_activity())

    def traced():
        return page.locator("[data-trace]").get_attribute("d").count("M")

    assert traced() == 1
    ball(page).press("Shift+ArrowRight")
    assert traced() == 11
    page.get_by_label("Ángulo", exact=True).fill("30")
    assert traced() == 12
    page.get_by_label("Nube", exact=True).select_option("dos grupos")
    assert traced() == 1


@pytest.mark.browser
def test_a_students_cloud_in_small_units_keeps_its_digits(mount):
    page = mount(shadow_activity(MARKS / 1000))
    assert read(page, "variance") == pytest.approx(reference.shadow(MARKS / 1000, 110)[0], rel=0.02)


@pytest.mark.browser
def test_a_finger_drags_the_ball_and_not_the_page(mount):
    page = mount(shadow_activity(), width=340, has_touch=True)
    x, y = middle(page.get_by_role("group", name="La nube, una recta"))
    touch = page.context.new_cdp_session(page)
    path = np.linspace(middle(ball(page)), (x - 100, y + 100), 8).tolist()
    for step, (left, top) in enumerate(path):
        kind = "touchMove" if step else "touchStart"
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": left, "y": top}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert_shows(page, MARKS, 45)
