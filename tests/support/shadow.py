"""Drive the shadow activity, wherever it is shown."""

import math

import pytest
from playwright.sync_api import expect

from sombras import reference
from tests.support.browser import middle, read


def ball(page):
    return page.get_by_role("slider", name="Bola coral")


def drag_ball(page, degrees):
    dial = page.get_by_role("group", name="La nube, una recta")
    dial.scroll_into_view_if_needed()
    (x, y), radius = middle(dial), 0.45 * dial.bounding_box()["width"]
    theta = math.radians(degrees)
    page.mouse.move(*middle(ball(page)))
    page.mouse.down()
    page.mouse.move(x + radius * math.cos(theta), y - radius * math.sin(theta), steps=8)
    page.mouse.up()


def assert_shows(page, X, angle):
    """The numbers on screen are the reference's at this angle."""
    expect(ball(page)).to_have_attribute("aria-valuenow", str(angle), timeout=30_000)
    variance, error = reference.shadow(X, angle)
    shown = [read(page, name) for name in ("angle", "variance", "error", "total")]
    assert shown == pytest.approx([angle, variance, error, variance + error], abs=0.0501)
    whole, dark = (page.locator(part).bounding_box() for part in (".sombras-bar", ".sombras-bar *"))
    assert dark["width"] / whole["width"] == pytest.approx(variance / (variance + error), abs=0.005)


def go_to_best(page, X):
    best = round(reference.best_angle(X))
    page.get_by_role("button", name="Ir a la mejor recta").click()
    assert_shows(page, X, best)
    return best
