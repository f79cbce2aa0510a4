"""Hidden cases and keys of tarea1."""

import numpy as np
from numpy.random import Generator

from sombras.checks.exercise import Case, Cases, Key
from sombras.checks.points import BYTES, FAR, HUGE, SINGLE, TINY
from sombras.checks.samples import cloud, integer_cloud, symmetric, tilted
from sombras.checks.tarea1.principal_axes import TIED


def _tables(rng: Generator) -> list[Case]:
    n, d = int(rng.integers(15, 40)), int(rng.integers(3, 8))
    with_constant = cloud(rng, n, d)
    with_constant[:, rng.integers(d)] = 3.0
    return [
        Case(cloud(rng, n, d, offset=1000), about=FAR),
        Case(cloud(rng, n + 5, d, scale=1e-4), about=TINY),
        Case(cloud(rng, n, d + 1, scale=1e4), about=HUGE),
        Case(cloud(rng, 2, d), about="solo dos filas"),
        Case(cloud(rng, d, d + 6), about="más columnas que filas"),
        Case(with_constant, about="una columna constante"),
        Case(integer_cloud(rng, n, d, np.uint8), about=BYTES),
        Case(cloud(rng, n, d, offset=2).astype(np.float32), about=SINGLE),
    ]


def _planes(rng: Generator) -> list[Case]:
    n = int(rng.integers(10, 40))
    return [
        Case(tilted(rng, n, rng.uniform(10, 80), offset=1000), about=FAR),
        Case(tilted(rng, n + 3, rng.uniform(100, 170), scale=1e-4), about=TINY),
        Case(tilted(rng, n + 7, rng.uniform(100, 170), scale=1e4), about=HUGE),
        Case(tilted(rng, n, 0), about="una nube casi horizontal"),
        Case(tilted(rng, n, 90), about="una nube casi vertical"),
        Case(integer_cloud(rng, n, 2, np.uint8), about=BYTES),
        Case(tilted(rng, n, rng.uniform(0, 180), offset=2).astype(np.float32), about=SINGLE),
    ]


def _shadows(rng: Generator) -> list[Case]:
    turned = [Case(*case.args, rng.uniform(0, 180), about=case.about) for case in _planes(rng)]
    return [*turned, Case(tilted(rng, 8, 30), 90, about="la recta vertical")]


def _matrices(rng: Generator) -> list[Case]:
    falling = np.cumprod(rng.uniform(0.4, 0.8, rng.integers(6, 10))).tolist()
    factors = rng.integers(-4, 5, size=(7, 4))
    return [
        Case(symmetric(rng, falling)),
        Case(symmetric(rng, falling[:4]) * 1e-8, about=TINY),
        Case(symmetric(rng, falling[:3]) * 1e8, about=HUGE),
        Case(factors.T @ factors, about="una matriz de enteros"),
        Case(symmetric(rng, falling[:4]).astype(np.float32), about=SINGLE),
        Case(np.eye(3) * rng.uniform(1, 5), about=TIED),
        Case(symmetric(rng, [7, 3, 3, 3, 3, 0, 0, 0]), about=TIED),
    ]


def _projections(rng: Generator) -> list[Case]:
    return [
        Case(*case.args, int(rng.integers(1, min(len(case.args[0]), 3))), about=case.about)
        for case in _tables(rng)
    ] + [Case(cloud(rng, 30, 7), 5), Case(cloud(rng, 5, 9), 4, about="k igual a n − 1")]


CASES: dict[str, Cases] = {
    "center": _tables,
    "shadow": _shadows,
    "best_angle": _planes,
    "covariance": _tables,
    "principal_axes": _matrices,
    "pca": _projections,
}

KEYS = {
    "question_turning": Key(
        "c",
        {
            "a": (
                "Cree que más varianza trae más error",
                "Que las sombras se separen no las aleja de sus puntos. Cada punto, su sombra y el "
                "centro forman un triángulo rectángulo cuya hipotenusa no cambia al girar.",
            ),
            "b": (
                "Cree que girar la recta cambia la varianza total",
                "La varianza total es de la nube, y la nube no se mueve cuando giras la recta.",
            ),
            "d": (
                "Trata varianza y error como independientes",
                "No hace falta volver a los datos: Pitágoras liga las dos cantidades en cualquier "
                "nube y con cualquier ángulo.",
            ),
        },
    ),
    "question_share": Key(
        "b",
        {
            "a": (
                "Confunde varianza explicada con aciertos",
                "PCA no ve las etiquetas ni clasifica nada, así que `ratios` no cuenta aciertos.",
            ),
            "c": (
                "Cree que PCA elige píxeles",
                "PCA no escoge unas columnas y tira las demás: cada componente las mezcla todas.",
            ),
            "d": (
                "Cree que PCA descarta muestras",
                "`Z` tiene una fila por imagen: están todas. Lo que baja es el número de columnas.",
            ),
        },
    ),
    "question_mirror": Key(
        "d",
        {
            "a": (
                "Culpa al orden de los valores propios",
                "Con otro orden saldrían otras direcciones y otras proporciones, no un reflejo.",
            ),
            "b": (
                "Culpa al centrado",
                "Proyectar sin centrar desplaza el dibujo entero, pero no le da la vuelta.",
            ),
            "c": (
                "Culpa al divisor",
                "Dividir entre n o entre n − 1 multiplica la matriz por un número positivo: sus "
                "vectores propios son los mismos.",
            ),
        },
    ),
}
