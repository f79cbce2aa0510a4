# ruff: noqa: F401, F811
"""Lesson 05's activities."""

import numpy as np
import pytest

from sombras import reference
from sombras.activities.face_mixer import face_mixer
from sombras.activities.face_rebuild import face_rebuild
from sombras.datasets import load_faces
from tests.support.browser import assert_fits, chromium, mount, read

pytestmark = pytest.mark.browser

ROUNDING = 0.51e-4


@pytest.fixture(scope="module")
def faces():
    return load_faces().data


@pytest.fixture(scope="module")
def model(faces):
    return reference.PCA(200).fit(faces[np.arange(400) % 10 != 9])


@pytest.fixture(scope="module")
def rebuilding(model, faces):
    return face_rebuild(model, {"una": faces[9], "otra <b>": faces[139]})


@pytest.fixture(scope="module")
def mixing(model, faces):
    return face_mixer(model, faces[[79, 219]])


def painted(page, name):
    greys = page.get_by_role("img", name=name, exact=True).evaluate(
        "canvas => [...canvas.getContext('2d').getImageData(0, 0, 64, 64).data]"
    )
    return np.array(greys[::4]) / 255


def test_k_sets_the_picture_and_its_error(mount, rebuilding, model, faces):
    page = mount(rebuilding)
    page.get_by_label("Foto").select_option("otra <b>")
    count = page.get_by_role("slider", name="Componentes, k")
    for k in (1, 37, 200):
        count.fill(str(k - 1))
        count.press("ArrowRight")
        arguments = faces[[139]], model.mean_, model.components_[:k]
        error = reference.reconstruction_errors(*arguments)[0]
        assert read(page, "error") == pytest.approx(error, abs=ROUNDING)
        expected = reference.reconstruct(*arguments)[0].clip(0, 1)
        assert painted(page, "Reconstruida") == pytest.approx(expected, abs=0.015)
    count.press("Home")
    assert painted(page, "Reconstruida") == pytest.approx(model.mean_, abs=0.003)
    assert read(page, "gained") == 0


def test_a_slider_adds_its_eigenface(mount, mixing, model, faces):
    page = mount(mixing)
    page.get_by_role("slider", name="Eigencara 2").fill("-1.4")
    page.get_by_role("slider", name="Eigencara 2").press("ArrowLeft")
    expected = model.mean_ - 1.5 * model.explained_variance_[1] ** 0.5 * model.components_[1]
    assert painted(page, "Tu mezcla") == pytest.approx(expected, abs=0.003)
    assert read(page, "error") == pytest.approx(np.mean((expected - faces[79]) ** 2), abs=ROUNDING)
    page.get_by_role("button", name="Volver a la cara media").click()
    assert painted(page, "Tu mezcla") == pytest.approx(model.mean_, abs=0.003)


def test_the_best_mix_is_the_projection_even_for_an_extreme_face(mount, model, faces):
    targets = np.array([faces[79], 0.2 * faces[219]])
    page = mount(face_mixer(model, targets))
    for least in reference.reconstruction_errors(targets, model.mean_, model.components_[:6]):
        assert "Aún puedes" in page.get_by_role("status").text_content()
        page.get_by_role("button", name="Mejor mezcla").press("Enter")
        assert read(page, "least") == pytest.approx(least, abs=ROUNDING)
        assert read(page, "error") == pytest.approx(least, abs=2 * ROUNDING)
        assert "no se puede pedir más" in page.get_by_role("status").text_content()
        page.get_by_role("button", name="Imitar otra cara").click()


@pytest.mark.parametrize("name", ["rebuilding", "mixing"])
def test_fits_a_phone(mount, request, name):
    assert_fits(mount(request.getfixturevalue(name), width=340, dark=True))
