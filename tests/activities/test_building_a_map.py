# ruff: noqa: F401, F811
"""Lesson 07's bell and descent."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_digits

from sombras import reference
from sombras.activities.neighbor_bell import neighbor_bell, two_densities
from sombras.activities.tsne_descent import tsne_descent
from sombras.datasets.maps import load_descent
from tests.support.browser import assert_fits, chromium, mount, read

pytestmark = pytest.mark.browser
D2 = reference.squared_distances(two_densities())


@pytest.mark.parametrize(("place", "row"), [("en la zona densa", 0), ("en la zona dispersa", 40)])
def test_the_bell_gives_the_references_perplexity(mount, place, row):
    page = mount(neighbor_bell())
    page.get_by_label("Punto", exact=True).select_option(place)
    seen = []
    for exponent in (-1.7, -0.6, 0, 1.3):
        page.get_by_label("Ancho σ").fill(str(exponent))
        P = reference.neighbor_probabilities(D2, np.full(len(D2), 10.0**exponent))
        seen.append(read(page, "perplexity"))
        assert seen[-1] == pytest.approx(reference.perplexity(P)[row], abs=0.051)
        assert read(page, "nearest") == pytest.approx(100 * P[row].max(), abs=0.051)
    assert (round(seen[0]), round(seen[-1])) == (1, 79)  # as the first answer says


def test_a_narrow_bell_draws_no_line_to_the_far_points(mount):
    page = mount(neighbor_bell())
    widths = page.locator('path[stroke-opacity="0.7"]').evaluate_all(
        "nodes => nodes.map(n => parseFloat(getComputedStyle(n).strokeWidth))"
    )
    assert max(widths[:40]) > 1 and widths[40:] == [0] * 40


def test_the_search_finds_each_points_own_sigma(mount):
    page = mount(neighbor_bell(), width=360, dark=True, reduced_motion="reduce")
    sigmas = reference.find_sigmas(D2, 10)
    for index, row in enumerate([0, 40]):
        page.get_by_label("Punto", exact=True).select_option(index=index)
        if index:
            assert read(page, "perplexity") < 2.5  # the other point's σ leaves «uno o dos»
        page.get_by_role("button", name="Buscar perplejidad 10").press("Enter")
        expect(page.get_by_role("status")).to_contain_text("tener 10 vecinos")
        assert read(page, "sigma") == pytest.approx(sigmas[row], abs=0.01)
    assert_fits(page)


def test_the_descent_shows_each_frames_own_numbers(mount):
    steps, maps, costs = load_descent()
    labels = load_digits().target[: maps.shape[1]]
    page = mount(tsne_descent(), width=360, dark=True)
    canvas, pictures = page.locator("canvas"), set()
    for key, frame in [("Home", 0), ("ArrowRight", 1), ("End", -1)]:
        page.get_by_label("Paso", exact=True).press(key)
        agreement = reference.neighbor_agreement(maps[frame], labels)
        assert read(page, "cost") == pytest.approx(costs[frame], abs=0.0051)
        assert read(page, "agreement") == pytest.approx(100 * agreement, abs=0.051)
        pictures.add(canvas.evaluate("node => node.toDataURL()"))
    assert len(pictures) == 3
    assert steps[np.diff(costs).argmin()] == 125  # where the second answer puts the drop
    assert_fits(page)


def test_the_descent_plays_pauses_and_stops_at_its_end(mount):
    page = mount(tsne_descent())
    page.clock.install()
    step = page.get_by_label("Paso", exact=True)
    page.get_by_role("button", name="Reproducir").click()
    page.clock.run_for(600)
    page.get_by_role("button", name="Pausar").click()
    paused = int(step.input_value())
    page.clock.run_for(600)
    assert int(step.input_value()) == paused > 0

    step.fill(str(len(load_descent().steps) - 3))
    page.get_by_role("button", name="Reproducir").click()
    page.clock.run_for(1000)
    expect(step).to_have_attribute("aria-valuetext", "500")
    expect(page.get_by_role("button", name="Reproducir")).to_be_visible()
