"""The lesson tests must be able to fail."""

import socket

import nbformat
import pytest

from tests.support.jupyterlab import KERNEL
from tests.support.lessons import run_lesson
from tests.support.prose import about, quote_problems


def problems(text, quotes=None, given=()):
    return quote_problems(text, quotes or {}, given, eval)


@pytest.mark.parametrize("text", ["k = 5.", "el 2 %", "$0{,}5$", "(1,5)", "de 30 000", "−7"])
def test_a_number_that_nothing_holds_is_reported(text):
    assert len(problems(text)) == 1


def test_code_links_and_numbering_are_not_quantities():
    assert not problems("3. `k=5` en 3-D, [04 · Más](04_mas.ipynb), lección 07, $x^3$, tarea 4")


def test_a_quote_must_round_from_its_value():
    assert not problems("el 14,9\u00a0%", {"14,9 %": "0.14891"})
    assert problems("el 14,9 %", {"14,9 %": "0.1496"})
    assert not problems("un 90 %", {"90 %": about("0.893", 0.01)})
    assert problems("un 90 %", {"90 %": about("0.88", 0.01)})


def test_a_quote_vouches_only_for_itself():
    assert len(problems("5, 15, 5,5 y 5 %", {"5": "5"})) == 3
    assert problems("nada", {"5": "5"}) == ["«5» is not in the prose"]


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    sources = [
        "import warnings; warnings.warn('careful')",
        "import matplotlib.pyplot as plt; plt.plot([1, 2]); plt.show()",
    ]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    path = tmp_path_factory.mktemp("lesson") / "faulty.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)
    with run_lesson(path) as lesson:
        yield lesson


@pytest.mark.parametrize(("index", "complaint"), [(0, "careful"), (1, "alternative text")])
def test_warnings_and_undescribed_figures_are_caught(faulty, monkeypatch, index, complaint):
    monkeypatch.setattr(faulty, "cells", [faulty.cells[index]])
    with pytest.raises(AssertionError, match=complaint):
        faulty.assert_sound()


def test_a_connection_is_refused_and_caught_even_if_the_lesson_hides_it(faulty, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempt = f"__import__('socket').socket().connect({server.getsockname()})"
        said = faulty.run(f"try: {attempt}\nexcept OSError as error: print(error)")
    assert "without a network" in said
    monkeypatch.setattr(faulty, "cells", [])
    with pytest.raises(AssertionError, match="127.0.0.1"):
        faulty.assert_sound()
