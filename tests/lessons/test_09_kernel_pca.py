import numpy as np

from tests.support.lessons import lesson_fixture
from tests.support.prose import about

lesson = lesson_fixture("09_kernel_pca")


def test_runs_cleanly(lesson):
    lesson.assert_sound()


def test_prose_quotes_the_run(lesson):
    parting = "[f(g for g in first_two if first_two[g] == 1) for f in (min, max)]"
    lesson.assert_quotes(
        {
            "50 %": "line_accuracy(Z_pca)",
            "al 100 %": "line_accuracy(Z[:, [0]])",
            "307 720 columnas": "784 * 785 // 2",
            "80 millones": "784 * 785 * 786 // 6 // 10**6",
            "aquí, 0,5": "KernelPCA(2, kernel='rbf').fit(X).gamma_",
            "entre 2 y 10": parting,
            "−5,6": "lowest",
            "8 bytes": "K.itemsize",
            "39 GB": "K.itemsize * 70_000**2 / 1e9",
            "5 MB": "K.itemsize * 784**2 / 1e6",
            "cerca del 86 %": about("accuracy['PCA']", 0.01),
        },
        given=[
            *("# 09", "40 minutos", "784 píxeles", "70 000 imágenes", "900 dígitos a 10 números"),
            "por debajo del 40 %",  # held below
        ],
    )


def test_every_comparison_that_it_prints_comes_out_true(lesson):
    cells = ("gram", "polynomial-code", "center-code", "library-code", "project")
    lines = [line for cell in cells for line in lesson.output(cell).splitlines() if "¿" in line]
    assert [line.split("? ")[1][:4] for line in lines] == ["True"] * 9


def test_gamma_decides_which_component_carries_the_radius(lesson):
    assert lesson.value("list(carrier.values())") == [3, 3, 1, 1, 2, 3, 5]
    assert lesson.output("gamma-code").count(": 100") == 7
    assert lesson.value("first_two[0.5]") < 0.6


def test_the_four_kernels_do_what_the_prose_says(lesson):
    results = lesson.value("{name: result[1:] for name, result in results.items()}")
    assert results["Polinómico"] == [4, 1] and results["RBF"] == [0, 1]
    assert results["Lineal"][1] < 0.65 and results["Sigmoide"][1] < 0.65
    assert np.count_nonzero(lesson.value("spectra['Lineal']")) == 2


def test_far_points_all_get_the_same_coordinate(lesson):
    assert lesson.value("np.ptp(project(np.array([[1.8, 1.8], [-50, 9]]))[:, 0])") < 1e-3


def test_on_the_digits_a_kernel_ties_with_pca_at_best(lesson):
    plain, *kernels = lesson.value("list(accuracy.values())")
    assert abs(max(kernels) - plain) < 0.015
    assert min(kernels) < 0.4
