"""`neighbor_agreement(E, y)`."""

from collections.abc import Callable

import numpy as np

from sombras import reference
from sombras.checks.exercise import Case, Exercise, Mistake
from sombras.checks.points import (
    BYTES,
    COINCIDENT,
    FAR,
    HUGE,
    INTEGERS,
    SINGLE,
    TINY,
    pixels,
    points,
    ranking,
    squares,
    untied,
)
from sombras.checks.symptoms import (
    BYTE_OVERFLOW,
    INFINITY_IN_INTEGERS,
    USES_NONE,
    Symptom,
    ignoring,
    like,
    only_with,
)
from sombras.reference.validation import Array

TEXTS = "etiquetas de texto"
# These fail for reasons of their own, and a share may then match a wrong version's by luck.
SPECIAL = (BYTES, FAR, HUGE, INTEGERS, SINGLE, TINY)
NAMES = np.array(["gato", "lobo", "oso", "puma", "zorro", "ciervo"])


def labels(rng: np.random.Generator, E: np.ndarray) -> np.ndarray:
    """Return labels that most points, but not all, share with their nearest neighbour."""
    y, nearest = rng.choice([3, 5, 8, 12], len(E)), ranking(E)[:, 0]
    for point in rng.permutation(len(E))[: 2 * len(E) // 3]:
        y[point] = y[nearest[point]]
    y[rng.integers(len(E))] = 1
    return y


def case(rng: np.random.Generator, draw: Callable[[], np.ndarray], about: str = "") -> Case:
    """Return a case of drawn points without ties."""
    E = untied(draw)
    y = labels(rng, E)
    return Case(E, NAMES[y % len(NAMES)] if about == TEXTS else y, about=about)


def coincident(rng: np.random.Generator, n: int) -> Case:
    """Return n points and, too far out to be their neighbours, three pairs that coincide.

    Taking oneself for the neighbour gains a hit in two of the pairs, whose labels differ.
    Skipping whatever is at distance 0 loses the hits of the third.
    """
    inner = untied(lambda: rng.integers(-40, 41, (n, 2))) / 8
    pairs = np.repeat([[30, 0], [-20, 25], [-20, -25]], 2, axis=0)
    y = np.r_[labels(rng, inner), 20, 21, 22, 23, 24, 24]
    order = rng.permutation(n + 6)
    return Case(np.vstack([inner, pairs])[order], y[order], about=COINCIDENT)


def cases(rng: np.random.Generator) -> list[Case]:
    """Return the visible cases."""
    return [
        Case(np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 2.0], [5.0, 2.0]]), np.array([7, 7, 4, 4])),
        case(rng, lambda: points(rng, 19, 2)),
        case(rng, lambda: points(rng, 23, 6), "más de dos columnas"),
        case(rng, lambda: points(rng, 17, 4), "más de dos columnas"),
        case(rng, lambda: points(rng, 11, 2), TEXTS),
        case(rng, lambda: points(rng, 13, 3, scale=1e6), HUGE),
        coincident(rng, 3),
        coincident(rng, 7),
        case(rng, lambda: pixels(rng, 21, 3), BYTES),
    ]


def _hits(E: Array, y: np.ndarray, place: int = 0, metric: str = "sqeuclidean") -> np.ndarray:
    return y[ranking(E, metric)[:, place]] == y


def _like(*versions: Callable[[Array, np.ndarray], float]) -> Symptom:
    return like(*versions, ignore=(*SPECIAL, COINCIDENT))


def _one_side(E: Array, y: np.ndarray) -> float:
    """Each point looks only at those after it."""
    later = np.where(np.triu(np.ones((len(E), len(E))), 1) > 0, squares(E), np.inf)
    return np.sum((y[later.argmin(axis=1)] == y)[:-1]) / len(E)


MISTAKES = [
    BYTE_OVERFLOW,
    USES_NONE,
    INFINITY_IN_INTEGERS,
    Mistake(
        "own_neighbor",
        "Cada punto es su propio vecino",
        "Te sale siempre 1, o casi: lo más cercano a un punto es él mismo, a distancia 0, y claro "
        "que lleva su etiqueta. Descártalo antes de buscar el mínimo.",
        symptom=_like(lambda E, y: 1.0),
    ),
    Mistake(
        "takes_column_one",
        "Supone que el primero es el propio punto",
        "Ordenas las distancias y te saltas la primera, pero cuando dos puntos coinciden empatan "
        "a 0, y el propio punto puede quedar segundo. Descártalo por su índice, no por su puesto.",
        symptom=ignoring((BYTES,), lambda a: a.case.about == COINCIDENT and a.got > a.expected),
    ),
    Mistake(
        "skips_coincident",
        "Descarta los puntos que coinciden",
        "Descartas todas las distancias que valen 0, pero otro punto en el mismo sitio es el "
        "vecino más cercano posible. Solo hay que descartar el propio punto.",
        symptom=ignoring((BYTES,), lambda a: a.case.about == COINCIDENT and a.got < a.expected),
    ),
    Mistake(
        "small_infinity",
        "Usa un número grande como infinito",
        "¿Descartas el propio punto, o empiezas a buscar el mínimo, con un número grande? Las "
        "distancias pueden ser aún mayores. Usa `np.inf`.",
        symptom=only_with(HUGE),
    ),
    Mistake(
        "infinity_arithmetic",
        "Multiplica infinito por cero",
        "Todos tus puntos eligen la primera fila que pueden. ¿Usas `np.eye(n) * np.inf`? 0 · ∞ es "
        "NaN, y `argmin` se queda con el primer NaN. `np.fill_diagonal` solo toca la diagonal.",
        symptom=_like(lambda E, y: np.mean(np.append(y[1], y[1:]) == y[0])),
    ),
    Mistake(
        "numeric_labels",
        "Supone que las etiquetas son números",
        "Guardas las etiquetas en un array de números, o haces cuentas con ellas, y pueden ser "
        "textos. Basta compararlas con `==`.",
        error="could not convert string|invalid literal for int|ufunc 'subtract'",
    ),
    Mistake(
        "count_for_share",
        "Devuelve cuántos aciertan",
        "Cuentas los aciertos, y se pide qué fracción son del total de puntos.",
        symptom=_like(lambda E, y: float(_hits(E, y).sum())),
    ),
    Mistake(
        "percentage",
        "Devuelve un porcentaje",
        "Das un porcentaje, y se pide una fracción entre 0 y 1.",
        symptom=_like(lambda E, y: 100 * _hits(E, y).mean()),
    ),
    Mistake(
        "counts_misses",
        "Cuenta los fallos",
        "Esa es la fracción de puntos cuyo vecino lleva otra etiqueta. Se pide la contraria.",
        symptom=_like(lambda E, y: 1 - _hits(E, y).mean()),
    ),
    Mistake(
        "divides_by_n_minus_1",
        "Divide entre n − 1",
        "Divides los aciertos entre n − 1. Cada uno de los n puntos tiene su vecino y cuenta.",
        symptom=_like(lambda E, y: _hits(E, y).sum() / (len(E) - 1)),
    ),
    Mistake(
        "not_averaged",
        "No resume los aciertos",
        "Tienes un verdadero o falso por punto. Falta decir qué fracción son verdaderos.",
        imitation=_hits,
    ),
    Mistake(
        "index_for_label",
        "Compara una posición con una etiqueta",
        "`argmin` da la posición del vecino, y la comparas con una etiqueta. Busca antes en `y` "
        "qué etiqueta hay en esa posición.",
        symptom=_like(lambda E, y: np.mean(ranking(E)[:, 0] == y)),
    ),
    Mistake(
        "farthest",
        "Toma el punto más lejano",
        "Miras el punto más lejano en vez del más cercano.",
        symptom=_like(lambda E, y: _hits(E, y, -1).mean()),
    ),
    Mistake(
        "second_nearest",
        "Toma el segundo vecino",
        "Miras el segundo vecino. Si ya descartaste el propio punto, no hay que saltarse otro.",
        symptom=_like(lambda E, y: _hits(E, y, min(1, len(E) - 2)).mean()),
    ),
    Mistake(
        "shifted_index",
        "Los índices se corren al quitar el punto",
        "Quitas el propio punto de la lista, y los que venían detrás se corren un puesto: la "
        "posición que encuentras ya no es la de `y`.",
        symptom=_like(
            lambda E, y: np.mean(y[(j := ranking(E)[:, 0]) - (j > np.arange(len(E)))] == y)
        ),
    ),
    Mistake(
        "later_points_only",
        "Solo mira los puntos siguientes",
        "Cada punto busca solo entre los que van después de él, y su vecino puede ir antes.",
        symptom=_like(_one_side),
    ),
    Mistake(
        "two_columns_only",
        "Solo usa dos columnas",
        "Mides las distancias con las dos primeras columnas, y `E` puede tener más.",
        symptom=_like(lambda E, y: _hits(E[:, :2], y).mean()),
    ),
    Mistake(
        "squares_the_sum",
        "Suma antes de elevar al cuadrado",
        "Sumas las diferencias entre dos puntos antes de elevarlas, así que las positivas y las "
        "negativas se cancelan. Eleva cada una antes de sumar.",
        symptom=_like(lambda E, y: _hits(E.sum(axis=1, keepdims=True), y).mean()),
    ),
    Mistake(
        "absolute_differences",
        "Suma valores absolutos",
        "Sumas el valor absoluto de cada diferencia. La distancia en línea recta suma sus "
        "cuadrados, y a veces elige otro vecino.",
        symptom=_like(lambda E, y: _hits(E, y, metric="cityblock").mean()),
    ),
]

EXERCISE = Exercise(
    solution=reference.neighbor_agreement,
    cases=cases,
    mistakes=MISTAKES,
    hints=(
        "Empieza por la matriz (n, n) de distancias, como en la tarea 4 o con `cdist`, de "
        "`scipy.spatial.distance`.",
        "El mínimo de cada fila está en la diagonal. ¿Qué valor puedes poner ahí para que nunca "
        "gane, sin tocar los demás ceros?",
        "`argmin` da la posición del vecino de cada fila, y con esas posiciones sacas de `y` sus "
        "etiquetas. La media de un array de verdaderos y falsos es la fracción de verdaderos.",
    ),
    lesson="08_lo_que_un_mapa_no_dice",
    section="El acuerdo de vecinos",
)
