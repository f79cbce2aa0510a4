from tests.support.lessons import lesson_fixture

lesson = lesson_fixture("00_empezar")


def test_runs_cleanly(lesson):
    lesson.assert_sound()


def test_prose_quotes_the_run(lesson):
    lesson.assert_quotes(
        {
            "8 × 8": "digits.images.shape[1:]",
            "de 0 a 16": "digits.data.min(), digits.data.max()",
            "64": "digits.data.shape[1]",
            "4096": "faces.data.shape[1]",
            "9 horas y 90 minutos": "X.sum(axis=0)",
            "30 000": "100 * 100 * 3",
        },
        given=["# 00", "30 minutos", "(0,5; 2)", "100 × 100"],
    )


def test_the_wrong_answer_is_named_and_its_repair_passes(lesson):
    assert "promedia cada fila" in lesson.output("ejercicio")
    assert "Pista 1 de 3" in lesson.output("pista")
    (cell,) = [cell for cell in lesson.cells if cell.id == "ejercicio"]
    assert lesson.run(cell.source.replace("axis=1", "axis=0")).startswith("✓")
