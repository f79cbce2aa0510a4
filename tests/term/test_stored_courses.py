"""A course made by each released format keeps opening, whole. Never rebuild those in stored/.

Each holds two synthetic students, graded, one of them with a score and a comment entered by hand.
"""

import json
import shutil
from pathlib import Path

import pytest

from sombras_grader.layout import FORMAT
from tests.support.platforms import read_rows
from tests.support.term import run_module, sombras

GRADES = {"Sintética Dos": 18.5, "Sintética Uno": 20}


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_course_exports_gives_feedback_and_regrades(version, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("stored") / f"format-{version}.zip", tmp_path)
    sombras(tmp_path, "export", "tarea1", "-o", "grades.csv")
    header, *rows = read_rows(tmp_path / "grades.csv")
    assert {row[0]: float(row[header.index("score")]) for row in rows} == GRADES

    sombras(tmp_path, "feedback", "tarea1")
    page = (tmp_path / "feedback/Sintética Dos/tarea1/tarea1.html").read_text(encoding="utf-8")
    assert "Por poco." in page and "Divide entre n" in page

    again = run_module(
        tmp_path, "sombras_grader", "grade", "tarea1", "--json", "--force", "--trust"
    )
    assert {each["student"]: each["score"] for each in json.loads(again.stdout)} == GRADES
