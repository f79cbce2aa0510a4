import pytest

from tests.support.lessons import lesson_fixture
from tests.support.prose import about

lesson = lesson_fixture("04_cuantas_componentes")


def test_runs_cleanly(lesson):
    lesson.assert_sound()


def test_prose_quotes_the_run(lesson):
    lesson.run("small = np.array([0.5, 0.3, 0.15, 0.05]); spread = wine.data.std(axis=0)")
    lesson.assert_quotes(
        {
            "64 números": "digits.data.shape[1]",
            "14,9 %, la segunda el 13,6 % y la tercera el 11,8 %": "ratios[:3]",
            "| 0,5 | 0,3 | 0,15 | 0,05 |": "small",
            "| 0,5 | 0,8 | **0,95** |": "small.cumsum()[:3]",
            "$k = 3$": "components_needed(small, 0.85)",
            "en 5 componentes": "components_needed(ratios, 0.5)",
            "80 % hacen falta 13": "0.8, components_needed(ratios, 0.8)",
            "90 %, 21": "0.9, components_needed(ratios, 0.9)",
            "95 %, 29": "0.95, components_needed(ratios, 0.95)",
            "$k = 16$, con el 84,9 %": "k_elbow, cumulative[k_elbow - 1]",
            "150 flores": "len(iris.data)",
            "92,5 % y la segunda el 5,3 %": "shares(iris.data)[:2]",
            "suman el 97,8 %": "shares(iris.data)[:2].sum()",
            "28,5 %": "cumulative[1]",
            "13 medidas": "wine.data.shape[1]",
            "178 vinos": "len(wine.data)",
            "99,8 %": "shares(wine.data)[0]",
            "314; la del alcohol es 0,81": "spread[[12, 0]]",
            "unas 150 000 veces": about("(spread[12] / spread[0]) ** 2", 1000),
            "36,2 %, el 19,2 % y el 11,1 %": "shares(wine_scaled)[:3]",
            "10 de las 13": "components_needed(shares(wine_scaled), 0.95), len(spread)",
            "71,9 %": "neighbor_agreement(raw_plane, wine.target)",
            "94,9 %": "neighbor_agreement(scaled_plane, wine.target)",
            "en un 42": "np.abs(digits_scaled).max()",
            "del 97,8 % al 94,0 %": "list(agreements.values())",
            "3 píxeles constantes": "np.sum(np.ptp(digits.data, axis=0) == 0)",
            "73,0 % y del 22,9 %": "shares(standardize(iris.data))[:2]",
            "5 componentes lo contienen todo": "np.linalg.matrix_rank(redundant)",
            "pide 44": "components_needed(shares(noisy), 0.95)",
            "29,8 %": "shares(noisy)[:5].sum()",
            "98,4 %": "shares(road)[0]",
            "72 grados": "turn",
            "Suman 10, así que la varianza acumulada vale 0,6 con una componente y 0,9": (
                "6 + 3 + 1, 6 / 10, 9 / 10"
            ),
        },
        given=[
            "# 04",
            "un 3 se confunde con un 8",
            "el 99 % de los datos",
            "45 minutos",
            "umbral de 0,85",
            "| 1 | 2 | 3 | 4 |",
            "| **2** | 3 |",
            "95 %",
            "5 columnas informativas",
            "hasta 50",
            "bastarán 5",
            "son 6, 3 y 1",
            "umbral de 0,8?",
        ],
    )


def test_claims_made_in_words(lesson):
    assert lesson.value("components_needed(shares(wine.data), 0.95)") == 1
    assert lesson.value("lane_agreement") == [pytest.approx(0.5, abs=0.05), 1]
    assert lesson.value("components_needed(shares(spiral), 0.95)") == 2
    assert lesson.value("np.count_nonzero(digits.data[:, pixel]), pixel") == [1, 56]  # a corner
    assert lesson.value("np.argsort(-abs(weights[0]))[:2]") == [6, 5]  # flavonoids, phenols
    assert lesson.value("np.argsort(-abs(weights[1]))[:2]") == [9, 0]  # colour, alcohol
    assert lesson.output("threshold-sklearn").strip() == "29"
    assert "False" not in lesson.output("shares") + lesson.output("standardize")


def test_its_functions_agree_with_the_reference(lesson):
    lesson.run(
        "from sombras import reference\n"
        "for X in (digits.data, wine.data, np.c_[iris.data, np.full(150, 0.1)]):\n"
        "    np.testing.assert_allclose(standardize(X), reference.standardize(X), atol=1e-9)\n"
        "    r = shares(X)\n"
        "    assert elbow(r) == reference.elbow(r)\n"
        "    assert components_needed(r, 0.97) == reference.components_needed(r, 0.97)"
    )
