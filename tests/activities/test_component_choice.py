# ruff: noqa: F401, F811
"""Lesson 04's activities."""

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_wine

from sombras import reference
from sombras.activities.component_count import component_count
from sombras.activities.units import FACTORS, units
from sombras.plots.variance import WINE_COLUMNS
from tests.support.browser import assert_fits, chromium, mount, read

pytestmark = pytest.mark.browser

DIGITS, WINE = load_digits(), load_wine().data


@pytest.fixture(scope="module")
def counting():
    return component_count()


@pytest.fixture(scope="module")
def rescaling():
    return units()


def shares(X):
    variances = reference.spectrum(X)
    return variances / variances.sum()


def typical(digit):
    members = DIGITS.data[DIGITS.target == digit]
    return members[[np.linalg.norm(members - members.mean(axis=0), axis=1).argmin()]]


def test_the_arrow_keys_move_k_and_the_digit_follows(mount, counting):
    page = mount(counting)
    page.get_by_label("Dígito", exact=True).select_option("8")
    count = page.get_by_label("Componentes, k")
    count.fill("11")
    count.press("ArrowRight")
    model = reference.PCA(12).fit(DIGITS.data)
    (error,) = reference.reconstruction_errors(typical(8), model.mean_, model.components_)
    assert read(page, "kept") == round(100 * model.explained_variance_ratio_.sum(), 1)
    assert read(page, "last") == round(100 * model.explained_variance_ratio_[-1], 1)
    assert read(page, "error") == pytest.approx(error, abs=0.006)


@pytest.mark.parametrize("scaled", [False, True])
def test_the_threshold_and_the_elbow_move_k(mount, counting, scaled):
    page = mount(counting)
    page.get_by_label("Estandarizar").set_checked(scaled)
    ratios = shares(reference.standardize(DIGITS.data) if scaled else DIGITS.data)
    count = page.get_by_label("Componentes, k")
    for threshold in (10, 50, 95, 99):
        page.get_by_label("Umbral", exact=True).fill(str(threshold))
        needed = reference.components_needed(ratios, threshold / 100)
        assert read(page, "needed") == int(count.input_value()) == needed
    page.get_by_role("button", name="Ir al codo").click()
    assert int(count.input_value()) == reference.elbow(ratios)
    count.press("End")
    assert (read(page, "kept"), read(page, "error")) == (100, 0)


def test_the_answers_about_thresholds_hold(mount, counting):
    page = mount(counting)
    needed = []
    for threshold in ("50", "99", "90"):
        page.get_by_label("Umbral", exact=True).fill(threshold)
        needed.append(read(page, "needed"))
    page.get_by_label("Estandarizar").check()
    answers = page.locator(".sombras-questions").text_content()
    assert "{:.0f}, {:.0f} y {:.0f}".format(*sorted(needed)) in answers
    assert f"{page.get_by_label('Componentes, k').input_value()} en lugar de 21" in answers


@pytest.mark.parametrize(
    ("column", "factor", "heaviest"),
    [("prolina", 1, "prolina"), ("prolina", 0.001, "magnesio"), ("matiz", 10000, "matiz")],
)
def test_a_unit_decides_the_first_component_unless_standardised(
    mount, rescaling, column, factor, heaviest
):
    page = mount(rescaling)
    page.get_by_label("Columna", exact=True).select_option(column)
    page.get_by_label("Multiplicar por").fill(str(FACTORS.index(factor)))
    X = WINE * np.where(np.array(WINE_COLUMNS) == column, factor, 1)
    assert read(page, "share") == round(100 * shares(X)[0], 1)
    assert page.locator('[data-readout="heaviest"]').text_content() == heaviest

    page.get_by_label("Estandarizar").press("Space")
    Z, _, ratios = reference.pca(reference.standardize(X), 2)
    assert read(page, "share") == round(100 * ratios[0], 1)
    drawn = page.locator("path[transform]").evaluate_all(
        "marks => marks.map(mark => mark.transform.baseVal[0].matrix.e)"
    )
    assert np.corrcoef(drawn, Z[:, 0])[0, 1] > 0.9999


@pytest.mark.parametrize("name", ["counting", "rescaling"])
def test_fits_a_phone(mount, request, name):
    assert_fits(mount(request.getfixturevalue(name), width=340, dark=True))
