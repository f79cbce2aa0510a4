# ruff: noqa: F401, F811
"""Lesson 07's explorer."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_digits

from sombras import reference
from sombras.activities.map_explorer import map_explorer
from sombras.datasets import load_mnist
from sombras.datasets.maps import gallery_map
from sombras.datasets.shapes import swiss_roll
from tests.support.browser import assert_fits, chromium, mount, read

pytestmark = pytest.mark.browser
GREYS = "n => [...n.getContext('2d').getImageData(0, 0, n.width, n.height).data]"


@pytest.fixture(scope="module")
def activity():
    return map_explorer()


def chosen(page):
    return int(re.search(r"\d+", page.get_by_role("status").text_content())[0])


def test_the_scores_follow_the_method_and_its_parameters(mount, activity):
    X, y = load_digits(return_X_y=True)
    page = mount(activity)

    def assert_shows(method, **parameters):
        E = gallery_map("digits", method, **parameters)
        agreement = 100 * reference.neighbor_agreement(E, y)
        assert read(page, "agreement") == pytest.approx(agreement, abs=0.051)
        kept = 10 * reference.neighborhood_preservation(X, E, 10)
        assert read(page, "preservation") == pytest.approx(kept, abs=0.06)

    assert_shows("pca")
    page.get_by_label("Método").select_option("t-SNE")
    page.get_by_label("Perplejidad").press("End")
    assert_shows("tsne", perplexity=100)
    page.get_by_label("Método").select_option("UMAP")
    expect(page.get_by_label("Perplejidad")).to_be_hidden()
    page.get_by_label("n_neighbors").press("Home")
    page.get_by_label("min_dist").press("End")
    assert_shows("umap", n_neighbors=5, min_dist=0.8)


@pytest.mark.parametrize(
    ("name", "data", "load"),
    [("Dígitos de 8 × 8", "digits", load_digits), ("MNIST", "mnist", load_mnist)],
)
def test_pointing_shows_that_points_own_image(mount, activity, name, data, load):
    page, images = mount(activity, reduced_motion="reduce"), load()
    page.get_by_label("Datos", exact=True).select_option(name)
    E = gallery_map(data, "pca")
    drawing = page.get_by_label("El mapa", exact=True)
    box = drawing.bounding_box()
    drawing.hover(position={"x": box["width"] / 2, "y": box["height"] / 2})
    index = chosen(page)
    gaps = np.linalg.norm(E - (E.min(axis=0) + E.max(axis=0)) / 2, axis=1)
    assert index in gaps.argsort()[:5]  # a pointer lands on whole pixels
    expect(page.get_by_role("status")).to_contain_text(f"es un {images.target[index]}.")
    page.wait_for_function(f"({GREYS})(document.querySelector('.sombras-picture')).includes(0)")
    ink = 1 - np.array(page.locator(".sombras-picture").first.evaluate(GREYS)[::4]) / 255
    np.testing.assert_allclose(ink, images.data[index] / images.data.max(), atol=0.17)


def test_the_arrow_keys_walk_over_the_map(mount, activity):
    page = mount(activity, width=360, dark=True)
    assert_fits(page)
    page.get_by_label("Datos", exact=True).select_option("Rollo suizo")
    E = gallery_map("swiss_roll", "pca")
    kept = 10 * reference.neighborhood_preservation(swiss_roll()[0], E, 10)
    assert read(page, "preservation") == pytest.approx(kept, abs=0.051)
    for key, direction in [
        ("ArrowUp", [0, 1]),
        ("ArrowLeft", [-1, 0]),
        ("Shift+ArrowDown", [0, -1]),
    ]:
        before = E[chosen(page)]
        page.get_by_label("Punto señalado").press(key)
        assert (E[chosen(page)] - before) @ direction > 0
