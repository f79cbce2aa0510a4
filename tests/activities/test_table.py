# ruff: noqa: F401, F811
import base64

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from sombras.activities.table import table_explorer
from sombras.datasets import TableError, load_table
from sombras.reference import standardize
from tests.support.browser import assert_fits, chromium, mount, read
from tests.support.jupyterlab import jupyterlab
from tests.support.upload import EXPLORER, upload_and_choose


@pytest.fixture
def explorer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return table_explorer(load_table())


def send(explorer, name, content):
    chunk = base64.b64encode(content).decode()
    explorer.receive({"name": name, "chunk": chunk, "first": True, "last": True})


def plane_share(X):
    return 100 * PCA(2).fit(X).explained_variance_ratio_.sum()


def test_a_bad_upload_stops_the_lesson_rather_than_leave_the_old_table(explorer):
    send(explorer, "vacío.csv", b"")
    with pytest.raises(TableError, match="vacío"):
        _ = explorer.table
    explorer.receive({"file": "pinguinos.csv"})
    assert explorer.table.data.shape == (330, 6)


def test_a_file_beside_the_notebook_can_be_picked(explorer, tmp_path):
    with pd.ExcelWriter(tmp_path / "notas.XLSX", engine="openpyxl") as book:
        for sheet, top in (("una", 7), ("otra", 9)):
            frame = pd.DataFrame({"a": [top, 1, 4], "b": [2, 8, 3]})
            frame.to_excel(book, sheet_name=sheet, index=False)
    explorer.receive({"file": "notas.XLSX"})
    assert explorer.drawing.view["files"] == ["notas.XLSX", "pinguinos.csv"]
    explorer.receive({"options": {"sheet": "otra"}})
    assert explorer.table.data[0].tolist() == [9, 2]
    assert explorer.color.name is None


def test_fewer_columns_win_back_rows_and_a_number_can_be_the_colour(explorer):
    explorer.receive({"columns": ["aleta (mm)", "masa (g)"], "missing": "auto"})
    explorer.receive({"color": "largo del pico (mm)", "scaled": False})
    assert explorer.table.data.shape == (342, 2)
    assert explorer.color.values[:2].tolist() == [39.1, 39.5]
    assert not explorer.scaled


@pytest.mark.browser
@pytest.mark.parametrize(("width", "dark"), [(960, False), (360, True)])
def test_the_browsers_pca_is_scikit_learns(mount, explorer, width, dark):
    page, data = mount(explorer, width=width, dark=dark), explorer.table.data
    assert page.locator("[data-row]").count() == 330
    assert read(page, "share") == pytest.approx(plane_share(standardize(data)), abs=0.051)
    page.get_by_label("masa (g)", exact=True).uncheck()
    page.get_by_label("Estandarizar").uncheck()
    assert read(page, "share") == pytest.approx(plane_share(np.delete(data, 3, 1)), abs=0.051)
    page.get_by_label("Color", exact=True).select_option("sexo")
    assert page.get_by_text("hembra").is_visible()
    assert_fits(page)


@pytest.mark.browser
def test_a_long_wide_table_is_previewed_on_a_stated_sample(mount, tmp_path):
    data = np.random.default_rng(0).normal(size=(600, 400))
    pd.DataFrame(data).add_prefix("<b>v").to_csv(tmp_path / "ancha.csv", index=False)
    page = mount(table_explorer(load_table(tmp_path / "ancha.csv")))
    assert "500 filas tomadas al azar" in page.get_by_role("status").text_content()
    assert page.locator("[data-arrow]").count() == 8
    page.get_by_role("button", name="Ninguna o todas").click()
    assert "al menos dos columnas" in page.get_by_role("status").text_content()
    page.get_by_label("<b>v3", exact=True).check()
    page.get_by_label("<b>v4", exact=True).check()
    assert read(page, "share") == 100


@pytest.mark.browser
def test_an_upload_reaches_the_kernel_in_jupyterlab(chromium):
    with jupyterlab() as lab:
        upload_and_choose(lab.run(chromium, EXPLORER))
