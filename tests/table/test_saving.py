import zipfile

import pytest
from openpyxl import load_workbook

from sombras.datasets import TableError, load_table, save_coordinates

NAMES = ["=1+1", "007", "@a", "1-2", "José\x07"]
POINTS = [[0.5, -1], [1, 2], [3, 4], [5, 6], [7, 8]]


@pytest.fixture
def table(tmp_path):
    rows = [f"{name};{i * i};{i % 3}" for i, name in enumerate(NAMES)]
    (tmp_path / "mis datos.csv").write_text("\n".join(["=nombre;a;b", *rows]), encoding="utf-8")
    return load_table(tmp_path / "mis datos.csv")


def test_text_stays_text_and_numbers_are_numbers(table, tmp_path):
    path = save_coordinates(table, POINTS, {"t-SNE": [[9, 8], [7, 6]]}, [3, 0], folder=tmp_path)
    rows = list(load_workbook(path).active.values)
    assert rows[0] == ("fila", "=nombre", "componente 1", "componente 2", "t-SNE 1", "t-SNE 2")
    assert rows[1] == (2, "=1+1", 0.5, -1, 7, 6)
    assert rows[2] == (3, "007", 1, 2, None, None)
    assert [row[1] for row in rows[3:]] == ["@a", "1-2", "José "]
    with zipfile.ZipFile(path) as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")


def test_no_file_is_ever_replaced(table, tmp_path):
    hers = tmp_path / "mis datos_coordenadas.xlsx"
    hers.write_bytes(b"her work")
    paths = [save_coordinates(table, POINTS, folder=tmp_path) for _ in range(2)]
    assert [path.stem[-2:] for path in paths] == ["_2", "_3"]
    assert hers.read_bytes() == b"her work"


def test_coordinates_of_another_table_are_refused(table, tmp_path):
    with pytest.raises(ValueError, match="debe tener 5 filas"):
        save_coordinates(table, POINTS[:3], folder=tmp_path)
    with pytest.raises(TableError, match="No puedo escribir"):
        save_coordinates(table, POINTS, folder=tmp_path / "nowhere")
    assert not list(tmp_path.glob("*.xlsx"))
