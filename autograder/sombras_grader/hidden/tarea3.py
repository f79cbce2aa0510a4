"""Hidden cases and keys of tarea3."""

from functools import partial

import numpy as np
from numpy.random import Generator

from sombras.checks.exercise import Case, Cases, Key
from sombras.checks.samples import cloud, integer_cloud
from sombras.checks.tarea3.choose_k import tried
from sombras.checks.tarea3.compression_ratio import sizes
from sombras.checks.tarea3.distance_contrast import spaced
from sombras.checks.tarea3.find_anomalies import screening
from sombras.checks.tarea3.folds import labelled
from sombras.checks.tarea3.pca_gram import VERY_WIDE, WIDE
from sombras.checks.tarea3.reconstruct import with_model
from sombras_grader.hidden.tarea1 import BYTES, FAR, HUGE, SINGLE, TINY
from sombras_grader.hidden.tarea2 import decompositions, varied


def _rebuilds(rng: Generator) -> list[Case]:
    return [
        with_model(rng, X, int(rng.integers(3, 15)), int(rng.integers(1, 5)), about)
        for X, about in varied(rng, 10, 6)
    ]


def _screenings(rng: Generator) -> list[Case]:
    return [
        screening(rng, X, 15, int(rng.integers(1, 4)), int(rng.integers(3, 7)), about)
        for X, about in varied(rng, 15, 5)
    ] + [screening(rng, cloud(rng, 9, 4), 1, 2, 1, "una sola fila nueva")]


def _grams(rng: Generator) -> list[Case]:
    pixels = integer_cloud(rng, 3, WIDE + int(rng.integers(50, 150)), np.uint8)
    return [*decompositions(rng, 5, 12), Case(pixels, 2, about=VERY_WIDE)]


def _sizes(rng: Generator) -> list[Case]:
    return [
        sizes(rng, 50_000, 700, 40),
        sizes(rng, 300, 4000, 100, "más columnas que filas"),
        Case(int(rng.integers(5, 50)), int(rng.integers(2, 9)), 1, about="una sola componente"),
    ]


def _contrasts(rng: Generator) -> list[Case]:
    table = partial(cloud, rng, int(rng.integers(10, 20)), int(rng.integers(4, 8)))
    return [
        spaced(lambda: table(offset=1000), FAR),
        spaced(lambda: table(scale=1e-4), TINY),
        spaced(lambda: table(scale=1e6), HUGE),
        spaced(lambda: table(offset=1).astype(np.float32), SINGLE),
        spaced(lambda: integer_cloud(rng, 9, 20, np.uint8), BYTES),
        spaced(lambda: cloud(rng, 4, 1), "una sola columna"),
    ]


def _validations(rng: Generator) -> list[Case]:
    def folds(*names: int) -> dict[int, int]:
        return {name: int(rng.integers(7, 16)) for name in names}

    def as_bytes(X: np.ndarray) -> np.ndarray:
        return (255 * (X - X.min()) / np.ptp(X)).astype(np.uint8)

    return [
        labelled(rng, folds(1, 2, 3), [7, 2, 9], 5, 3, FAR, lambda X: X + 1000),
        labelled(rng, folds(0, 1), [1, 0], 30, 4, TINY, lambda X: X * 1e-4),
        labelled(rng, folds(8, 0), [0, 1, 2], 6, 2, BYTES, as_bytes),
        labelled(rng, folds(0, 1), [5, 6, 7], 4, 2, SINGLE, lambda X: X.astype(np.float32)),
    ]


def _choices(rng: Generator) -> list[Case]:
    k, accuracies, tolerance = tried(rng, 8, 0.02).args
    tied = np.where(accuracies > accuracies.max() - tolerance, accuracies.max(), accuracies)
    return [
        *(tried(rng, int(rng.integers(5, 20)), each) for each in (0.002, 0.015, 0.1)),
        Case(k, accuracies, 0.5, about="una tolerancia que admite a todos"),
        Case(k, tied, 0.001, about="varios candidatos empatados en el primer puesto"),
        Case(k[:1], accuracies[:1], tolerance, about="un solo candidato"),
        Case(k.astype(np.uint8), accuracies.astype(np.float32), tolerance, about=SINGLE),
    ]


CASES: dict[str, Cases] = {
    "reconstruct": _rebuilds,
    "reconstruction_errors": _rebuilds,
    "find_anomalies": _screenings,
    "pca_gram": _grams,
    "compression_ratio": _sizes,
    "distance_contrast": _contrasts,
    "pipeline_accuracy": _validations,
    "choose_k": _choices,
}

KEYS = {
    "question_suspects": Key(
        "d",
        {
            "a": (
                "Confunde el error con la distancia a la media",
                "Una foto muy alejada de la cara media se reconstruye bien si se aleja siguiendo "
                "las componentes. El error compara cada foto con su propia reconstrucción.",
            ),
            "b": (
                "Cree que el detector reconoce personas",
                "PCA no sabe de quién es cada foto. Además, las 40 personas tienen nueve fotos "
                "cada una entre las de entrenamiento.",
            ),
            "c": (
                "Toma una lista ordenada por un veredicto",
                "La función devuelve tantas filas como le pidas, haya anomalías o no. Decidir "
                "cuánto error es demasiado sigue siendo cosa tuya.",
            ),
        },
    ),
    "question_album": Key(
        "b",
        {
            "a": (
                "Cree que el ahorro no depende del número de fotos",
                "En el álbum pequeño, las coordenadas son solo 36 000 de los casi 450 000 números "
                "que se guardan. Piensa qué le pasa al resto cuando añades fotos.",
            ),
            "c": (
                "Cree que el ahorro crece sin límite",
                "Cada foto añadida trae 4096 números y obliga a guardar otros 100, por muchas que "
                "haya. Eso pone un techo al ahorro.",
            ),
            "d": (
                "Cree que las componentes crecen con los datos",
                "Una componente tiene un número por píxel, 4096, se aprenda de 360 fotos o de un "
                "millón.",
            ),
        },
    ),
    "question_shortcut": Key(
        "c",
        {
            "a": (
                "Cree que sin etiquetas no hay fuga",
                "La media y los ejes también se aprenden de los datos, aunque no usen etiquetas. "
                "El efecto puede ser pequeño, pero una imagen nueva no los habría movido.",
            ),
            "b": (
                "Cree que los ejes no dependen de la muestra",
                "Los ejes salen de la covarianza de las filas que le das, y con otras filas la "
                "covarianza es otra.",
            ),
            "d": (
                "Confunde dos fugas distintas",
                "Eso pasaría si el clasificador guardara las filas de prueba. En el atajo sigue "
                "buscando vecinos solo entre las de entrenamiento.",
            ),
        },
    ),
}
