"""nbgrader's formgrader, in Chromium, on a submission that Sombras graded."""

from urllib.parse import quote

import pytest

from sombras_grader.creation import create_course
from sombras_grader.demo.answers import MISTAKES, notebook_with, solutions
from tests.support.browser import chromium  # noqa: F401
from tests.support.jupyterlab import jupyterlab
from tests.support.platforms import (
    MOODLE_GRADE,
    Student,
    csv_bytes,
    moodle_rows,
    read_rows,
    write_zip,
)
from tests.support.term import sombras

pytestmark = pytest.mark.browser

JOSE = Student(1, "José")


def exported_grade(root):
    sombras(root, "export", "tarea1", "--into", "hoja.csv", "--output", "out.csv")
    return read_rows(root / "out.csv")[1][MOODLE_GRADE]


def test_a_grade_changed_in_the_formgrader_reaches_the_export(chromium):  # noqa: F811
    work = notebook_with({**solutions(), "covariance": MISTAKES["covariance"][0][1]})
    with jupyterlab() as lab:
        root = create_course(lab.folder, ["tarea1"]).course.root
        write_zip(root / "download.zip", {JOSE.moodle_path("tarea1"): work})
        (root / "hoja.csv").write_bytes(csv_bytes(moodle_rows([JOSE], "tarea1")))
        sombras(root, "grade", "tarea1", "download.zip", "--trust")
        assert exported_grade(root) == "8.50"

        page = chromium.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{lab.url}formgrader/?token={lab.token}&path={quote(str(root))}")
        page.goto(f"{lab.url}formgrader/gradebook/tarea1/tarea1")
        page.get_by_text("Submission #1").click()
        page.wait_for_function("document.querySelector('#covariance_test')?.placeholder === '0'")
        assert "center(X).T @ center(X) / len(X)" in page.inner_text("body")
        for field, text in (("#covariance_test", "2"), ("#covariance-comment", "Por poco, José.")):
            with page.expect_response(lambda response: response.request.method == "PUT") as saved:
                page.fill(field, text)
                page.locator(field).blur()
            assert saved.value.ok
        assert exported_grade(root) == "9.50"

        page.goto(f"{lab.url}formgrader/manage_assignments")
        with page.expect_response("**/generate_feedback"):
            page.locator("td.generate-feedback a").click()
        page.close()
        feedback = root / "feedback" / JOSE.name / "tarea1" / "tarea1.html"
        written = feedback.read_text(encoding="utf-8")
        assert "Por poco, José." in written and "HIDDEN" not in written
