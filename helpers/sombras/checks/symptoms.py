"""Ways to recognise a mistake in an answer that may also fail a special case for another reason."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sombras.checks.compare import close, leaves
from sombras.checks.exercise import Attempt, Mistake
from sombras.checks.points import BYTES

Symptom = Callable[[Attempt], Any]


def finite(attempt: Attempt) -> bool:
    """Return whether the result is free of NaN and infinity."""
    return all(np.isfinite(leaf).all() for leaf in leaves(attempt.got))


def ignoring(abouts: tuple[str, ...], symptom: Symptom) -> Symptom:
    """Return `symptom`, with no say on the cases about these things or on a NaN."""
    return lambda a: symptom(a) if finite(a) and a.case.about not in abouts else None


def like(*versions: Callable[..., Any], ignore: tuple[str, ...] = ()) -> Symptom:
    """Return the symptom of giving what one of these wrong versions gives."""
    return ignoring(
        ignore, lambda a: any(close(a.got, wrong(*a.args), a.case.tolerance) for wrong in versions)
    )


def only_with(*abouts: str) -> Symptom:
    """Return the symptom of failing no cases but those about these things."""
    return lambda a: a.case.about in abouts


def proportional(got: np.ndarray, other: np.ndarray, tolerance: float) -> bool:
    """Return whether `got` is `other` times some number other than 0."""
    factor = np.sum(got * other) / np.sum(other**2)
    return bool(factor) and close(got, factor * other, tolerance)


BYTE_OVERFLOW = Mistake(
    "byte_overflow",
    "Opera con uint8 sin convertirlo",
    "Ese tipo no admite negativos ni pasa de 255, y NumPy da la vuelta sin avisar: 3 − 5 es 254, "
    "y 16 al cuadrado es 0. Pasa los datos a `float` antes de restar o multiplicar.",
    symptom=only_with(BYTES),
)
USES_NONE = Mistake(
    "uses_none",
    "Opera con None",
    "Una de tus variables vale `None`. `np.fill_diagonal` cambia el array que recibe y no devuelve "
    "nada, así que no guardes su resultado. Si no es eso, a alguna función le falta su `return`.",
    error="NoneType",
)
INFINITY_IN_INTEGERS = Mistake(
    "infinity_in_integers",
    "Guarda infinito en un array de enteros",
    "Un array de enteros, y también su `.copy()`, no puede guardar `np.inf`. Pásalo antes a "
    "`float`.",
    error="cannot convert float infinity",
)
