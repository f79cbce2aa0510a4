import numpy as np
import pandas as pd
import pytest

from tests.support.lessons import lesson_fixture
from tests.support.prose import about

lesson = lesson_fixture("10_tus_datos")
rng = np.random.default_rng(0)


def test_runs_clean(lesson):
    lesson.assert_sound()


def test_quoted_figures(lesson):
    lesson.assert_quotes(
        {
            "344 pingüinos": "len(table.source.content.splitlines()) - 1",
            "330 filas y 6 medidas": "X.shape",
            "con 6 columnas": "X.shape[1]",
            "99,96 %": "raw_shares[table.feature_names.index('masa (g)')]",
            "55,8 % y la segunda el 24,2 %": "ratios[:2]",
            "falta 4": "k",
            "Un 19 %": "chance[0]",
            "(0,50) y masa (0,48)": "pca.components_[0, [2, 3]]",
            "(−0,41) y nitrógeno (−0,41)": "pca.components_[0, [1, 4]]",
            "(0,66) y el carbono (0,55)": "pca.components_[1, [0, 5]]",
            "es 0,87": "np.corrcoef(X.T)[2, 3]",
            "el 80 %": "ratios[:2].sum()",
            "del 68 %": about("scores['t-SNE']['vecinos']", 0.02),
            "el 39 %": "scores['PCA']['vecinos']",
            "a 0,97": "scores['PCA']['distancias']",
        },
        given=[
            "# 10",
            "45 minutos",
            "al 90 %",
            "2000 filas",
            "50 primeras",
            "20 filas",
            "10 vecinos",
        ],
    )


def test_claims(lesson):
    assert lesson.value("ratios > chance") == [True, True, False, False, False, False]
    assert lesson.value("max(scores, key=lambda name: scores[name]['vecinos'])") == "t-SNE"
    assert lesson.value("max(scores, key=lambda name: scores[name]['distancias'])") == "PCA"
    assert lesson.value("coordinates[color.labels == 'papúa', 0].min() > 0")


def test_the_saved_workbook_holds_the_coordinates(lesson):
    saved = pd.read_excel(lesson.folder / "pinguinos_coordenadas.xlsx")
    assert saved["ID"][0] == "PAL0708-N1A2"
    np.testing.assert_allclose(saved.filter(like="componente"), lesson.value("coordinates[:, :4]"))
    np.testing.assert_allclose(saved.filter(like="UMAP"), lesson.value("maps['UMAP']"))


TABLES = {
    "two columns, three rows": pd.DataFrame({"x": [1.5, 4, 2], "y": [7, 3, 8.5]}),
    "five rows": pd.DataFrame(rng.normal(size=(5, 4))).add_prefix("v").assign(g=list("aabbc")),
    "one direction": pd.DataFrame(np.outer(rng.normal(size=20), [1, 2])).add_prefix("v"),
    "wide": pd.DataFrame(rng.normal(size=(24, 700))).add_prefix("gen "),
    "duplicates": pd.DataFrame(rng.integers(2, size=(150, 3))).add_prefix("respuesta "),
    "awkward names": pd.DataFrame(
        rng.normal(size=(60, 3)), columns=["de $ a $^", "_x", "una pregunta muy larga " * 9]
    ).assign(**{"$_$": [f"_${index % 30}^$" for index in range(60)]}),
}


@pytest.mark.parametrize("name", TABLES)
def test_any_usable_table_goes_through(lesson, name):
    """After the tests above, since it replaces the lesson's variables."""
    frame = TABLES[name]
    frame.to_csv(lesson.folder / f"{name}.csv", index=False)
    printed = ""
    for cell in [cell for cell in lesson.stored.cells if cell.cell_type == "code"]:
        printed += lesson.run(cell.source.replace("load_table()", f"load_table('{name}.csv')"))
    assert "Warning" not in printed
    assert lesson.value("X.shape") == list(frame.select_dtypes("number").shape)
    assert lesson.value("list(maps)") == ["PCA", "t-SNE", "UMAP"][: 3 if len(frame) >= 20 else 1]
    assert np.isfinite(lesson.value("[list(each.values()) for each in scores.values()]")).all()
    assert len(pd.read_excel(lesson.folder / f"{name}_coordenadas.xlsx")) == len(frame)
