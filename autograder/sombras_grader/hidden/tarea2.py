"""Hidden cases and keys of tarea2."""

import numpy as np
from numpy.random import Generator

from sombras.checks.exercise import Case, Cases, Key
from sombras.checks.samples import cloud, integer_cloud
from sombras.checks.tarea2 import standardize
from sombras.checks.tarea2.components_needed import PARTIAL, needing
from sombras.checks.tarea2.elbow import bent
from sombras.checks.tarea2.samples import newcomers, shares
from sombras_grader.hidden.tarea1 import BYTES, FAR, HUGE, SINGLE, TINY


def varied(rng: Generator, n: int, d: int) -> list[tuple[np.ndarray, str]]:
    """Return tables of about this shape and of every offset, scale and type, each described."""
    n, d = n + int(rng.integers(4)), d + int(rng.integers(3))
    return [
        (cloud(rng, n, d, offset=1000), FAR),
        (cloud(rng, n + 1, d, scale=1e-4), TINY),
        (cloud(rng, n, d + 1, scale=1e4), HUGE),
        (integer_cloud(rng, n, d, np.uint8), BYTES),
        (cloud(rng, n, d, offset=2).astype(np.float32), SINGLE),
    ]


def decompositions(rng: Generator, n: int, d: int) -> list[Case]:
    """Return (X, k) for any function that finds the first k components."""
    with_constant = np.insert(cloud(rng, 12, 4), rng.integers(5), 3.0, axis=1)
    return [
        *(Case(X, int(rng.integers(1, 4)), about=about) for X, about in varied(rng, n, d)),
        Case(with_constant, 4, about="una columna constante"),
        Case(cloud(rng, 2, 5), 1, about="solo dos filas"),
        Case(cloud(rng, 6, 11), 5, about="k igual a n − 1"),
        Case(cloud(rng, 9, 3), 3, about="k igual al número de columnas"),
    ]


def _models(rng: Generator) -> list[Case]:
    return [
        Case(*case.args, newcomers(rng, case.args[0], int(rng.integers(4, 9))), about=case.about)
        for case in decompositions(rng, 20, 4)
    ]


def _columns(rng: Generator) -> list[Case]:
    n = int(rng.integers(10, 30))
    pixels = np.insert(integer_cloud(rng, n, 3, np.uint8), [0, 2], [0, 255], axis=1)
    tables: list[tuple[np.ndarray, str]] = [
        (standardize.in_units(rng, n, [1, 3, 0.5], offset=1000), FAR),
        (standardize.in_units(rng, n, [2e-3, 5e-3]), TINY),
        (standardize.in_units(rng, 4, [1e6, 0, 1e3, 1, 1e-2, 0]), standardize.UNITS),
        (standardize.in_units(rng, n, [1, 0, 20], offset=2).astype(np.float32), SINGLE),
        (standardize.in_units(rng, n, [4]), "una sola columna"),
        (standardize.in_units(rng, 2, [1, 7, 0]), "solo dos filas"),
        (np.c_[rng.permutation(n), np.arange(n) == n // 2], "una columna casi constante"),
        (pixels, BYTES),
    ]
    return [standardize.case(X, about) for X, about in tables]


def _thresholds(rng: Generator) -> list[Case]:
    d = int(rng.integers(50, 90))
    return [
        *(needing(rng, shares(rng, d), int(k)) for k in rng.integers(2, d, 3)),
        needing(rng, shares(rng, d), d - 1, "un umbral muy cercano a 1"),
        needing(rng, shares(rng, 12, rng.uniform(0.3, 0.8)), 12, PARTIAL),
        needing(rng, np.r_[shares(rng, 5), 0, 0], 5, "componentes sin varianza"),
        needing(rng, np.full(8, 0.125), int(rng.integers(2, 8)), "fracciones iguales"),
        needing(rng, np.ones(1), 1, "una sola componente"),
        needing(rng, shares(rng, 9).astype(np.float32), int(rng.integers(2, 9)), SINGLE),
    ]


def _curves(rng: Generator) -> list[Case]:
    late = np.r_[np.linspace(1, 0.95, rng.integers(4, 9)), 0.01]
    return [
        *(Case(bent(rng, int(d))) for d in rng.integers(5, 90, 4)),
        Case(bent(rng, 20, rng.uniform(0.05, 0.3)), about=PARTIAL),
        Case(late / late.sum(), about="un codo en la penúltima componente"),
        Case(np.r_[0.6, 0.25, 0.15, np.zeros(rng.integers(3, 9))], about="fracciones iguales a 0"),
        Case(bent(rng, 9).astype(np.float32), about=SINGLE),
    ]


CASES: dict[str, Cases] = {
    "PCA": _models,
    "pca_svd": lambda rng: decompositions(rng, 20, 4),
    "standardize": _columns,
    "components_needed": _thresholds,
    "elbow": _curves,
}

KEYS = {
    "question_new_digits": Key(
        "a",
        {
            "b": (
                "Centra los datos nuevos con su propia media",
                "Así los veinte sietes quedarían alrededor del origen del dibujo, lejos de los "
                "demás sietes: al restarles su media les quitas justo lo que tienen de siete.",
            ),
            "c": (
                "Ajusta otro PCA con los datos nuevos",
                "Esos ejes describirían en qué se diferencian unos sietes de otros. Sus "
                "coordenadas no significarían lo mismo que las del dibujo.",
            ),
            "d": (
                "Mezcla coordenadas de dos ajustes",
                "Con más filas cambian un poco la media y los ejes, y alguno puede darse la "
                "vuelta. Habría que volver a colocar también los 1500.",
            ),
        },
    ),
    "question_proline": Key(
        "c",
        {
            "a": (
                "Toma una columna dominante por correlación",
                "Estandarizar no cambia las correlaciones. Si fueran tan fuertes, la primera "
                "componente seguiría explicando casi todo, y baja al 36,2 %.",
            ),
            "b": (
                "Cree que PCA busca lo que distingue a las clases",
                "PCA no recibe las variedades: solo busca varianza. De hecho, en el plano sin "
                "estandarizar dos de ellas se superponen.",
            ),
            "d": (
                "Confunde varianza con información",
                "Estandarizar se puede deshacer, con las medias y las desviaciones: no se pierde "
                "nada. Y las variedades se distinguen mejor después.",
            ),
        },
    ),
    "question_two_rules": Key(
        "b",
        {
            "a": (
                "Cree que hay un único k verdadero",
                "El umbral lo eliges tú, y con otro sale otro k. Los dos cálculos están bien.",
            ),
            "c": (
                "Confunde componentes con columnas",
                "Cada componente mezcla las 13 medidas: para calcular las diez coordenadas de un "
                "vino siguen haciendo falta todas.",
            ),
            "d": (
                "Confunde varianza explicada con aciertos",
                "El 80 % es una parte de la dispersión, calculada sin mirar las variedades. Los "
                "aciertos de un clasificador pueden ser más o menos, y hay que medirlos aparte.",
            ),
        },
    ),
}
