"""Hidden cases and keys of tarea6."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from sombras.checks.exercise import Case, Cases, Key
from sombras.checks.points import BYTES, FAR, HUGE, SINGLE, TINY, integers, pixels, points
from sombras.checks.tarea6 import kernel_pca, polynomial_kernel, project_kernel, rbf_kernel
from sombras.checks.tarea6.center_kernel import WHOLE
from sombras.checks.tarea6.kernel_pca import PAST_RANK, gram, rbf


def _tables(rng: Generator) -> dict[str, np.ndarray]:
    n, d = int(rng.integers(14, 22)), int(rng.integers(3, 8))
    return {
        FAR: points(rng, n, d, offset=1000),
        TINY: points(rng, n + 2, d, scale=1e-4),
        HUGE: points(rng, n, d + 1, scale=1e4),
        "una sola columna": points(rng, n, 1),
        BYTES: pixels(rng, n, 20),
        SINGLE: points(rng, n, d).astype(np.float32),
    }


def _similarities(rng: Generator) -> list[Case]:
    return [
        *(
            rbf_kernel.case(rng, X, int(rng.integers(2, 12)), about)
            for about, X in _tables(rng).items()
        ),
        rbf_kernel.case(rng, points(rng, 6, 3), 5, "una sola fila en `B`"),
    ]


def _powers(rng: Generator) -> list[Case]:
    cases = []
    for about, X in _tables(rng).items():
        m, degree = rng.integers(2, 12), int(rng.integers(1, 5))
        coef0 = rng.uniform(0.5, 2) * float(X.var())  # of the products' size, so that it shows
        cases.append(Case(X[:m], X[m:], degree, coef0, about=about))
    bright = polynomial_kernel.bright(rng, 7)
    return [*cases, Case(bright[:4], bright[4:], 5, 0, about=BYTES)]


def _kernels(rng: Generator, n: int) -> dict[str, Callable[[], np.ndarray]]:
    """Return a way to draw an (n, n) kernel, of centred rank 4 or more, for each kind of data."""
    return {
        FAR: lambda: gram(points(rng, n, 5, offset=100)),
        TINY: lambda: gram(points(rng, n, 5, scale=1e-2)),
        HUGE: lambda: gram(points(rng, n, 5, scale=1e4)),
        "un kernel polinómico": lambda: (gram(points(rng, n, 3, offset=0.5)) + 1) ** 2,
        WHOLE: lambda: gram(integers(rng, n, 6)),
        SINGLE: lambda: rbf(points(rng, n, 3)).astype(np.float32),
    }


def _centerings(rng: Generator) -> list[Case]:
    return [
        *(
            Case(draw(), about=about)
            for about, draw in _kernels(rng, int(rng.integers(9, 18))).items()
        ),
        Case(gram(points(rng, 2, 3)), about="solo dos puntos"),
    ]


def _decompositions(rng: Generator) -> list[Case]:
    kernels = _kernels(rng, int(rng.integers(11, 18)))
    return [
        *(kernel_pca.case(draw, int(rng.integers(1, 5)), about) for about, draw in kernels.items()),
        kernel_pca.case(lambda: rbf(points(rng, 4, 2)), 4, PAST_RANK, rank=3),
        kernel_pca.case(lambda: gram(points(rng, 12, 1, scale=1e3)), 12, PAST_RANK, rank=1),
    ]


def _projections(rng: Generator) -> list[Case]:
    return [
        project_kernel.case(rng, draw, int(rng.integers(2, 14)), int(rng.integers(1, 4)), about)
        for about, draw in _kernels(rng, int(rng.integers(19, 24))).items()
    ]


CASES: dict[str, Cases] = {
    "rbf_kernel": _similarities,
    "polynomial_kernel": _powers,
    "center_kernel": _centerings,
    "kernel_pca": _decompositions,
    "project_kernel": _projections,
}

KEYS = {
    "question_gamma": Key(
        "c",
        {
            "a": (
                "Cree que un gamma mayor siempre separa mejor",
                "También han desaparecido los parecidos entre imágenes de la misma cifra, y eran "
                "los que formaban los grupos.",
            ),
            "b": (
                "Confunde los dos extremos de gamma",
                "El kernel RBF se acerca al lineal cuando γ es muy pequeño, no muy grande: "
                "entonces la exponencial es casi una recta.",
            ),
            "d": (
                "Confunde el kernel con la covarianza",
                "`K` compara imágenes, no píxeles: tiene 90 filas, no 64. Y los píxeles son los "
                "mismos en los tres cuadros.",
            ),
        },
    ),
    "question_linear_kernel": Key(
        "b",
        {
            "a": (
                "Cree que todo kernel añade dimensiones",
                "La distancia al centro necesita los cuadrados de las coordenadas, y el kernel de "
                "grado 1 no los crea: deja los puntos como están.",
            ),
            "c": (
                "Cree que el ruido tiene su propia componente",
                "El ruido movió los puntos dentro del mismo plano, así que ya está en las dos "
                "primeras columnas.",
            ),
            "d": (
                "Confunde el tamaño de K con su rango",
                "`K` tiene forma (200, 200), y por tanto 200 vectores propios. Lo que limitan las "
                "columnas de los datos es cuántos tienen varianza.",
            ),
        },
    ),
    "question_kernel_memory": Key(
        "a",
        {
            "b": (
                "Cree que kernel PCA tiene componentes como las de PCA",
                "Eso basta en PCA. Aquí las componentes viven en el espacio transformado, que "
                "nunca se calcula: no caben en 64 números.",
            ),
            "c": (
                "Cree que kernel PCA usa las etiquetas",
                "Las etiquetas solo pusieron el color: ninguna de tus funciones las recibe.",
            ),
            "d": (
                "Olvida de dónde sale K_new",
                "`project_kernel` no recibe imágenes, sino `K_new`, y con lo que has guardado no "
                "puedes calcularla.",
            ),
        },
    ),
}
