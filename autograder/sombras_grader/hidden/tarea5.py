"""Hidden cases and keys of tarea5."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from sombras.checks.exercise import Case, Cases, Key
from sombras.checks.points import (
    BYTES,
    FAR,
    HUGE,
    INTEGERS,
    SINGLE,
    TINY,
    pixels,
    points,
)
from sombras.checks.tarea5 import nearest_class, neighbor_agreement, neighborhood_preservation


def _draws(rng: Generator) -> dict[str, Callable[[int], np.ndarray]]:
    """Return a way to draw n points for each kind of data."""
    d = int(rng.integers(3, 7))
    return {
        FAR: partial(points, rng, d=d, offset=1000),
        TINY: partial(points, rng, d=d + 1, scale=1e-4),
        HUGE: partial(points, rng, d=d, scale=1e6),
        "más columnas que filas": partial(points, rng, d=25),
        INTEGERS: lambda n: rng.integers(-500, 500, (n, d)),
        BYTES: partial(pixels, rng, d=d),
        SINGLE: lambda n: points(rng, n, d).astype(np.float32),
    }


def _agreements(rng: Generator) -> list[Case]:
    n = int(rng.integers(12, 20))
    return [
        *(neighbor_agreement.case(rng, partial(f, n), about) for about, f in _draws(rng).items()),
        neighbor_agreement.case(rng, partial(points, rng, 7, 1), "una sola columna"),
        neighbor_agreement.coincident(rng, 9),
        Case(points(rng, 2, 2), np.array([6, 6]), about="solo dos puntos"),
    ]


def _preservations(rng: Generator) -> list[Case]:
    n = int(rng.integers(12, 18))
    return [
        neighborhood_preservation.case(rng, partial(draw, n), 2, int(rng.integers(2, 9)), about)
        for about, draw in _draws(rng).items()
    ]


def _classes(rng: Generator) -> list[Case]:
    codes = rng.choice(np.arange(-50, 200), 6, replace=False)
    return [nearest_class.case(rng, draw, codes, about) for about, draw in _draws(rng).items()]


def _groups(rng: Generator) -> list[Case]:
    n = int(rng.integers(12, 24))
    return [
        *(Case(draw(n), about=about) for about, draw in _draws(rng).items()),
        Case(points(rng, n, 1), about="una sola columna"),
        Case(points(rng, 3, 2)[[0, 0, 0, 1, 2]], about="puntos repetidos"),
    ]


CASES: dict[str, Cases] = {
    "neighbor_agreement": _agreements,
    "neighborhood_preservation": _preservations,
    "nearest_class": _classes,
    "group_width": _groups,
}

KEYS = {
    "question_two_scores": Key(
        "b",
        {
            "a": (
                "Toma un mapa limpio por un mapa fiel",
                "Ese mapa saldría igual aunque las imágenes fueran ruido, porque no las mira. No "
                "puede ser fiel a unos datos que no ha visto.",
            ),
            "c": (
                "Cree que las dos medidas son la misma",
                "Una pregunta qué etiqueta lleva el vecino; la otra, quién es. Puedes cambiar "
                "todos los vecinos de un 3 por otros treses, y solo lo nota una de las dos.",
            ),
            "d": (
                "Atribuye a los datos las islas del mapa",
                "Mira la fila de los píxeles: no llega al 100 %, así que hay imágenes cuya vecina "
                "más cercana es otra cifra.",
            ),
        },
    ),
    "question_islands": Key(
        "a",
        {
            "b": (
                "Usa una medida local para una pregunta global",
                "`neighbor_agreement` solo mira al vecino más cercano. Puedes cambiar las islas de "
                "sitio sin que se entere.",
            ),
            "c": (
                "Cree que UMAP conserva las distancias entre grupos",
                "Las dos filas de UMAP no coinciden entre sí, y los datos son los mismos: también "
                "él coloca las islas, en parte, al azar.",
            ),
            "d": (
                "Confunde repetible con verdadero",
                "Fijar la semilla repite siempre el mismo azar, pero no lo quita: con otra "
                "semilla, igual de válida, el informe podría decir otra cosa.",
            ),
        },
    ),
    "question_widths": Key(
        "d",
        {
            "a": (
                "Culpa a la falta de pasos",
                "El descenso solo intenta copiar P, y dentro de los dos grupos P es prácticamente "
                "la misma. Más pasos no recuperan lo que P no contiene.",
            ),
            "b": (
                "Cree que t-SNE estandariza las columnas",
                "t-SNE usa las columnas como llegan. Además, reescalar un píxel afecta por igual a "
                "los dos grupos: uno seguiría siendo 10 veces más ancho.",
            ),
            "c": (
                "Culpa a las dos dimensiones",
                "El mapa de PCA también tiene dos dimensiones, y en él sí se ve la diferencia.",
            ),
        },
    ),
}
