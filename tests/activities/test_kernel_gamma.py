# ruff: noqa: F401, F811
"""Lesson 09's activity."""

import numpy as np
import pytest
from sklearn.datasets import make_circles
from sklearn.decomposition import KernelPCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import scale

from sombras.activities.kernel_gamma import GAMMAS, kernel_gamma
from tests.support.browser import assert_fits, chromium, drag, mount, read

pytestmark = pytest.mark.browser
X, y = make_circles(400, factor=0.3, noise=0.05, random_state=0)


@pytest.fixture(scope="module")
def activity():
    return kernel_gamma()


def test_the_circles_part_where_scikit_learns_do(mount, activity):
    page = mount(activity)
    parting = []
    for index, gamma in enumerate(GAMMAS):
        page.get_by_label("γ (gamma)").fill(str(index))
        Z = scale(KernelPCA(2, kernel="rbf", gamma=gamma, random_state=0).fit_transform(X))
        expected = 100 * LogisticRegression().fit(Z, y).score(Z, y)
        assert read(page, "accuracy") == pytest.approx(expected, abs=1)
        if read(page, "accuracy") == 100:
            parting.append(gamma)
            assert read(page, "carrier") in (1, 2)
    assert parting == [gamma for gamma in GAMMAS if 1.5 <= gamma <= 10]  # the first answer


def test_at_the_default_gamma_the_third_component_parts_them(mount, activity):
    page = mount(activity, width=360, dark=True)
    assert read(page, "accuracy") < 60
    assert read(page, "carrier") == 3
    page.get_by_label("Eje vertical").select_option("Componente 3")
    assert read(page, "accuracy") == 100
    assert_fits(page)


def test_the_ball_counts_the_points_that_resemble_it(mount, activity):
    page = mount(activity)
    page.get_by_label("γ (gamma)").fill(str(GAMMAS.index(4)))
    ball = page.get_by_label("La bola. Muévela")
    ball.press("Shift+ArrowRight")
    similar = np.sum(rbf_kernel([[0.8, 0]], X, gamma=4) > 0.5)
    assert read(page, "similar") == similar
    drag(page, ball, -70, 0)
    assert read(page, "similar") > 2 * similar
