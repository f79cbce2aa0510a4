"""Hidden cases and keys of tarea4."""

import numpy as np
from numpy.random import Generator

from sombras.checks.exercise import Case, Cases, Key
from sombras.checks.points import (
    BYTES,
    COINCIDENT,
    FAR,
    HUGE,
    SINGLE,
    TINY,
    pixels,
    points,
    squares,
)
from sombras.checks.tarea4 import find_sigmas, kl_divergence, perplexity, tsne_gradient
from sombras.checks.tarea4.fuzzy_union import graph
from sombras.checks.tarea4.map_probabilities import THREE_COLUMNS
from sombras.checks.tarea4.neighbor_probabilities import bells, coincident, remote
from sombras.checks.tarea4.squared_distances import NEAR_COPIES, near_copies

TWO = "solo dos puntos"
FAINT = "probabilidades muy pequeñas"


def _tables(rng: Generator) -> list[Case]:
    n, d = int(rng.integers(9, 16)), int(rng.integers(5, 9))
    return [
        Case(points(rng, n, d, offset=1000), about=FAR),
        Case(points(rng, n + 2, d, scale=1e-4), about=TINY),
        Case(points(rng, n, d + 1, scale=1e4), about=HUGE),
        Case(points(rng, n, 1), about="una sola columna"),
        Case(near_copies(rng, 3, d), about=NEAR_COPIES),
        Case(pixels(rng, n, 20), about=BYTES),
        Case(points(rng, n, d).astype(np.float32), about=SINGLE),
    ]


def _bells(rng: Generator) -> list[Case]:
    n = int(rng.integers(9, 16))
    return [
        Case(*bells(rng, n, scale=1e-2), about=TINY, tolerance=5e-4),  # room for an epsilon
        Case(*bells(rng, n + 2, scale=1e4), about=HUGE),
        Case(*bells(rng, 2), about=TWO),
        Case(*(each.astype(np.float32) for each in bells(rng, n)), about=SINGLE),
        coincident(rng, n),
        remote(rng, n),
    ]


def _rows(rng: Generator) -> list[Case]:
    n, m = int(rng.integers(6, 12)), int(rng.integers(15, 30))
    faint = np.c_[np.full((2, 100), 5e-4), [[0.95, 0], [0.5, 0.45]]]
    tables = [
        (perplexity.shares(rng, m, n), "más filas que columnas"),
        (perplexity.shares(rng, n, m, zeros=0.8), perplexity.ZEROS),
        (faint, FAINT),
        (np.ones((n, 1)), "una sola columna"),
        (perplexity.shares(rng, n, m, zeros=0.3).astype(np.float32), SINGLE),
    ]
    return [Case(P, about=about, tolerance=perplexity.TOLERANCE) for P, about in tables]


def _searches(rng: Generator) -> list[Case]:
    n = int(rng.integers(9, 13))
    single = find_sigmas.distances(rng, n, 10).astype(np.float32)
    line = np.cumsum(np.arange(7) + rng.integers(1, 4))[:, None]  # growing gaps, so no ties
    return [
        Case(single, n - rng.uniform(2, 3), about="una perplejidad alta y `D2` de tipo `float32`"),
        Case(squares(line).astype(int), 3, about="`D2` de enteros"),
    ]


def _maps(rng: Generator) -> list[Case]:
    n = int(rng.integers(9, 16))
    return [
        Case(points(rng, n, 2, offset=1000), about=FAR),
        Case(points(rng, n + 2, 2, scale=1e-2), about=TINY),
        Case(points(rng, n, 2, scale=30), about=HUGE),
        Case(points(rng, 3, 3), about=THREE_COLUMNS),
        Case(points(rng, n, 3)[np.arange(n + 3) % n], about=COINCIDENT),
        Case(pixels(rng, n, 2) // 4, about=BYTES),
        Case(points(rng, n, 2).astype(np.float32), about=SINGLE),
    ]


def _divergences(rng: Generator) -> list[Case]:
    n = int(rng.integers(9, 16))
    P, Q = kl_divergence.pair(rng, n, zeros=0.6)
    shared = Q * (P > 0)
    pairs = [
        (kl_divergence.pair(rng, 40), FAINT),
        ((P, Q), kl_divergence.ZEROS),
        ((P, shared / shared.sum()), "ceros en `P` y en `Q`"),
        ((P.astype(np.float32), Q.astype(np.float32)), SINGLE),
    ]
    return [Case(*args, about=about, tolerance=kl_divergence.TOLERANCE) for args, about in pairs]


def _graphs(rng: Generator) -> list[Case]:
    n = int(rng.integers(9, 16))
    one_way = graph(rng, n)
    return [
        Case(graph(rng, n, zeros=0.8), about="muchos ceros"),
        Case((one_way + one_way.T) / 2, about="pesos que ya son simétricos"),
        Case(graph(rng, n + 3) * 1e-3, about="pesos muy pequeños"),
        Case(graph(rng, 2), about=TWO),
        Case(graph(rng, n).round().astype(int), about="pesos enteros, 0 o 1"),
        Case(graph(rng, n).astype(np.float32), about=SINGLE),
    ]


CASES: dict[str, Cases] = {
    "squared_distances": _tables,
    "neighbor_probabilities": _bells,
    "perplexity": _rows,
    "find_sigmas": _searches,
    "map_probabilities": lambda rng: [*_maps(rng), Case(points(rng, 2, 2), about=TWO)],
    "kl_divergence": _divergences,
    "tsne_gradient": lambda rng: [tsne_gradient.case(rng, c.args[0], c.about) for c in _maps(rng)],
    "fuzzy_union": _graphs,
}

KEYS = {
    "question_perplexity": Key(
        "a",
        {
            "b": (
                "Toma la perplejidad por un número exacto de vecinos",
                "La campana no se corta en ningún vecino: todos reciben algo, cada vez menos. Por "
                "eso la perplejidad puede tener decimales.",
            ),
            "c": (
                "Toma la perplejidad por una distancia",
                "La perplejidad sale solo de las probabilidades y no tiene unidades: no cambia si "
                "multiplicas por 10 los datos y la σ.",
            ),
            "d": (
                "Cree que la perplejidad cuenta clases",
                "Ninguna de tus funciones ha recibido las etiquetas, así que no puede contar "
                "cifras.",
            ),
        },
    ),
    "question_costly_error": Key(
        "d",
        {
            "a": (
                "Cree que la divergencia es simétrica",
                "Los dos logaritmos miden lo mismo, con signos opuestos, pero cada uno va "
                "multiplicado por un número distinto.",
            ),
            "b": (
                "Cree que es Q la que pondera",
                "Eso pasaría con KL(Q ‖ P). En tu fórmula, Q solo aparece dentro del logaritmo.",
            ),
            "c": (
                "Cree que el coste compara totales",
                "Las dos matrices suman 1 con cualquier mapa, bueno o malo. El coste las compara "
                "casilla a casilla.",
            ),
        },
    ),
    "question_new_digit": Key(
        "c",
        {
            "a": (
                "Cree que t-SNE aprende una proyección",
                "El descenso mueve directamente las 300 posiciones. No aprende componentes ni "
                "ninguna otra fórmula que lleve píxeles al plano.",
            ),
            "b": (
                "Cree que t-SNE usa las etiquetas",
                "Las etiquetas solo pusieron el color. Las islas salen de las distancias entre "
                "imágenes.",
            ),
            "d": (
                "Confunde Q con el mapa",
                "`map_probabilities` recibe posiciones que ya están en el mapa y devuelve "
                "probabilidades. No coloca a nadie.",
            ),
        },
    ),
}
