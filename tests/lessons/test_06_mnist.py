import pytest

from tests.support.lessons import lesson_fixture
from tests.support.prose import about

lesson = lesson_fixture("06_mnist")


def test_runs_cleanly(lesson):
    lesson.assert_sound()


def test_prose_quotes_the_run(lesson):
    lesson.assert_quotes(
        {
            "784": "X.shape[1]",
            "1000 puntos": "len(cube)",
            "En 10 dimensiones el contraste ya ronda 10": "10, contrast[10]",
            "en 100 es 1,8, y en 1000, apenas 1,2": "100, contrast[100], 1000, contrast[1000]",
            "81 %": "0.9**2",
            "0,003 %": "0.9**100",
            "distancia de 2,9": "corner[100]",
            "0,1 % de las casillas en 6": "filled[6], 6",
            "28 × 28": "mnist.images.shape[1:]",
            "5000 de sus": "len(X)",
            "255": "mnist.data.max()",
            "contraste es 1,4": "distance_contrast(shuffled[:1000])",
            "reales es 9,8": "distance_contrast(X[:1000])",
            "17,06 %": "ratios[:2].sum()",
            "82,87 %": "ratios[:50].sum()",
            "90 % hacen falta 85": "0.9, components_needed(ratios, 0.9)",
            "95 %, 148": "0.95, components_needed(ratios, 0.95)",
            "95 % pedía 148": "0.95, components_needed(ratios, 0.95)",
            "de 0,0343 a 0,0115 y a 0,0021": "list(errors.values())",
            "1000 imágenes de **prueba**": "len(X_test)",
            "4000 de entrenamiento": "len(X_train)",
            "93,9 %; con 30 componentes, el 95,8 %": "with_pixels, Z_fit.shape[1], with_pca",
            "800 imágenes": "len(X_val)",
            "Sale un 94,7 %": "validated",
            "15 aciertos": "(with_pca - with_pixels) * len(X_val)",
            "94,7 % con 30 componentes": "neighbor[2], candidates[2]",
            "93,6 % sin PCA": "pixel_scores.mean()",
            "80 % con 10": about("logistic[1], candidates[1]", 0.01),
            "89 % con 30": about("logistic[2], candidates[2]", 0.01),
            "de 50 se estanca en torno al 90 %": about("candidates[3], logistic[3]", 0.01),
            "0,90 y toleras 0,02, vale cualquiera que llegue a 0,88": "0.9, 0.02, 0.9 - 0.02",
            "se queda con 30": "best_k",
            "logística, con 50": "choose_k(candidates, logistic, 0.005)",
            "93,5 %": "test_accuracy",
            "200 para ajustar y otras 200": "len(seen), len(unseen)",
            "91 % de aciertos": "too_good",
            "62,4 %": "refitted",
            "del 95,8 % al 91,9 %": "with_pca, standardized",
            "0,91. Lo superan": "0.920 - 0.01",
            "$k = 20$": (
                "choose_k(np.array([10, 20, 40, 80]), np.array([0.85, 0.912, 0.918, 0.92]), 0.01)"
            ),
        },
        given=[
            "# 06",
            "45 minutos",
            "grosor 0,05",
            "0,9",
            "100 dimensiones",
            "$10^d$",
            "de 2 a 20 dimensiones",
            "50 componentes",
            "el 4, el 7 y el 9",
            "entre 50 y 200",
            "entre 5 y 15 segundos",
            "Con 10, 20, 40 y 80 componentes aciertas 0,85, 0,912, 0,918 y 0,920",
            "tolerancia de 0,01",
        ],
    )


def test_the_curse_is_as_described(lesson):
    assert lesson.value("contrast[2]") > 1000
    assert lesson.value("rind[100], ball[100]") == [1, 0]
    assert lesson.value("filled[2]") == 1
    few = lesson.value("[distance_contrast(cube[:5, :d]) < contrast[d] for d in contrast]")
    assert few == [True] * 4


def test_logistic_regression_levels_off(lesson):
    assert lesson.value("logistic[1:]") == pytest.approx([0.80, 0.89, 0.90, 0.90, 0.90], abs=0.01)
    assert lesson.value("np.ptp(scores['Vecino más cercano'][:, 2])") > 0.01


def test_the_folds_agree_with_the_reference(lesson):
    lesson.run("from sombras import reference")
    expected = lesson.value("reference.pipeline_accuracy(X_train, y_train, 30, folds)")
    assert lesson.value("validated, neighbor[2]") == pytest.approx([expected, expected])


def test_leaks_flatter_as_described(lesson):
    error, accuracy = lesson.value("leak_error, leak_accuracy")
    assert error["Con fuga"] < error["Sin fuga"] / 2
    assert accuracy["Con fuga"] == pytest.approx(accuracy["Sin fuga"], abs=0.02)
    assert lesson.value("fair") == pytest.approx(0.5, abs=0.1)


def test_raw_pixels_do_not_converge(lesson):
    scaled, raw = lesson.value("list(steps.values())")
    assert scaled < 100 and raw == 300
