"""The shadow of a cloud on a line."""

import numpy as np
from numpy.typing import ArrayLike

from sombras.reference.validation import Array, as_matrix, as_numbers, require_variation


def center(X: ArrayLike) -> Array:
    """Return X, shape (n, d), less each column's mean."""
    X = as_matrix(X)
    return X - X.mean(axis=0)


def shadow(X: ArrayLike, angle: float) -> tuple[float, float]:
    """Return (variance, error) for the line through the centre of X, shape (n, 2).

    `angle` is in degrees, anticlockwise from the x axis. Both means divide by n.
    """
    centered = center(as_matrix(X, columns=2))
    if as_numbers(angle, "angle").ndim:
        raise ValueError(f"angle debe ser un solo número, en grados; llegó {angle!r}.")
    theta = np.radians(float(angle))
    along = centered @ [np.cos(theta), np.sin(theta)]
    across = centered @ [-np.sin(theta), np.cos(theta)]
    return float(np.mean(along**2)), float(np.mean(across**2))


def best_angle(X: ArrayLike) -> float:
    """Return the angle, from 0 to 180 degrees, at which the shadow of X has most variance."""
    X = as_matrix(X, columns=2)
    require_variation(X)
    x, y = center(X).T
    # The variance at θ is a constant plus a·cos 2θ + b·sin 2θ, which peaks at 2θ = atan2(b, a).
    a = np.mean(x**2 - y**2) / 2
    b = np.mean(x * y)
    return float(np.degrees(np.arctan2(b, a)) / 2 % 180)
