# ruff: noqa: F401, F811
"""Lesson 08's activity."""

import pytest
from playwright.sync_api import expect

from sombras import reference
from sombras.activities.map_quiz import CASES, map_quiz
from sombras.datasets.maps import experiment_map
from tests.support.browser import assert_fits, chromium, mount, read

INKED = "n => n.getContext('2d').getImageData(0, 0, n.width, n.height).data.some(Boolean)"


@pytest.fixture(scope="module")
def activity():
    return map_quiz()


@pytest.mark.browser
def test_a_map_stays_hidden_until_the_one_guess_that_counts(mount, activity):
    page = mount(activity, width=360, dark=True)
    page.get_by_role("button", name="Siguiente caso").click()
    canvas = page.locator("canvas").last
    assert not canvas.evaluate(INKED)
    expect(page.locator('[data-readout="map"]')).to_have_text("?")
    expect(page.get_by_label("Ajuste")).to_be_disabled()

    page.get_by_role("button", name="B mucho más ancho").press("Enter")
    assert canvas.evaluate(INKED)
    assert (read(page, "truth"), read(page, "map")) == (10.0, 1.0)
    page.get_by_role("button", name="✓ Igual de anchos").press("Enter")
    expect(page.locator('[data-readout="score"]')).to_have_text("0 de 1")

    page.get_by_label("Ajuste").select_option("UMAP, 5 vecinos")
    E = experiment_map("narrow_and_wide", "umap", n_neighbors=5)
    ratio = reference.group_width(E[200:]) / reference.group_width(E[:200])
    assert read(page, "map") == pytest.approx(ratio, abs=0.051)
    assert_fits(page)

    page.get_by_role("button", name="Siguiente caso").click()
    assert not canvas.evaluate(INKED)
    page.get_by_label("Caso", exact=True).select_option("Estrecho y ancho")
    expect(page.get_by_role("button", name="✗ B mucho más ancho")).to_be_visible()


@pytest.mark.browser
def test_each_right_answer_is_what_the_map_measures(mount, activity):
    page = mount(activity)
    measured = {}
    for case in CASES.values():
        page.get_by_role("button", name=case.options[case.right]).click()
        expect(page.get_by_role("status")).to_contain_text("Acertaste")
        measured[case.data] = read(page, "truth"), read(page, "map")
        page.get_by_role("button", name="Siguiente caso").click()
    expect(page.locator('[data-readout="score"]')).to_have_text("5 de 5")
    assert measured["equal_groups"] == (100, 100)
    assert measured["near_and_far"] == pytest.approx((10, 2), abs=0.2)  # evenly spaced on a line
    assert measured["lone_point"][0] > 6 and measured["lone_point"][1] < 0.3
    assert measured["pure_noise"][0] == 1 and 20 <= measured["pure_noise"][1] < 100


def test_real_groups_survive_every_setting_and_the_islands_of_noise_do_not(activity):
    cases = activity.state["cases"]
    assert {each["measure"][:3] for each in cases["Seis grupos"]["maps"].values()} == {"100"}
    assert cases["Puro azar"]["maps"]["t-SNE, perplejidad 100"]["measure"] == "1"
