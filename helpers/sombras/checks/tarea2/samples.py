"""Random data for the cases of tarea2 and tarea3."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from sombras.checks.samples import cloud
from sombras.reference.validation import Array

Drawn = TypeVar("Drawn")


def redraw(draw: Callable[[], Drawn], clear: Callable[[Drawn], object]) -> Drawn:
    """Return the first draw that is `clear` of ties and thresholds."""
    while not clear(drawn := draw()):
        pass
    return drawn


def upright(rng: np.random.Generator, n: int, d: int) -> Array:
    """Return a `cloud` whose axes nearly follow its columns, the widest last.

    `np.linalg.eig` often sorts a covariance's eigenvalues by luck; here it does not.
    """
    X = cloud(rng, n, d, offset=0)
    axes = np.linalg.svd(X, full_matrices=False)[2]
    nudge = np.eye(d) + rng.uniform(-0.03, 0.03, (d, d))
    return X @ axes[::-1].T @ nudge + rng.uniform(5, 15, d)


def newcomers(rng: np.random.Generator, X: np.ndarray, m: int) -> np.ndarray:
    """Return m rows of X's type and scale, whose own mean is not X's."""
    d = X.shape[1]
    shift = rng.uniform(0.4, 0.8, d) * rng.choice([-1, 1], d)
    rows = X.mean(axis=0) + X.std(axis=0).mean() * (rng.normal(size=(m, d)) + shift)
    return (rows.clip(0, 255) if X.dtype.kind in "iu" else rows).astype(X.dtype)


def shares(rng: np.random.Generator, d: int, total: float = 1) -> Array:
    """Return d descending shares that add up to `total`, none of them negligible."""
    values = np.sort(rng.exponential(size=d) ** 1.5 + 0.1)[::-1]
    return total * values / values.sum()
