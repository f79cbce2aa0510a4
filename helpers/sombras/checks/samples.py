"""Random data for cases, built so that round-off cannot decide a result."""

import numpy as np

from sombras.reference.validation import Array


def rotation(rng: np.random.Generator, rows: int, columns: int) -> Array:
    """Return random orthonormal rows, shape (rows, columns)."""
    return np.linalg.qr(rng.normal(size=(columns, rows)))[0].T


def cloud(
    rng: np.random.Generator, n: int, d: int, *, scale: float = 1, offset: float = 10
) -> Array:
    """Return an (n, d) cloud of full rank whose principal variances are well apart.

    Its widest deviation is about 3 · scale, and each column's mean is about ±offset · scale.
    """
    rank = min(n - 1, d)
    noise = rng.normal(size=(n, rank))
    scores = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(n - 1)
    deviations = 3 * np.cumprod(np.r_[rng.uniform(0.8, 1.2), rng.uniform(0.55, 0.75, rank - 1)])
    means = offset * rng.uniform(0.5, 1.5, d) * rng.choice([-1, 1], d)
    return scale * (scores * deviations @ rotation(rng, rank, d) + means)


def integer_cloud(rng: np.random.Generator, n: int, d: int, dtype: type = np.int64) -> np.ndarray:
    """Return a `cloud` as whole numbers from 0 to 255, whose first column has no whole mean."""
    X = cloud(rng, n, d, offset=0)
    X = np.round(127 + 120 * X / np.abs(X).max())
    X[0, 0] += X[:, 0].sum() % n == 0
    return X.astype(dtype)


def tilted(
    rng: np.random.Generator,
    n: int,
    angle: float,
    *,
    scale: float = 1,
    offset: float = 10,
    slack: float = 5,
) -> Array:
    """Return an (n, 2) cloud whose best line is within `slack` of `angle`, in degrees."""
    X = cloud(rng, n, 2, offset=0)
    axes = np.linalg.svd(X, full_matrices=False)[2]
    theta = np.radians(angle + rng.uniform(-slack, slack))
    turn = np.array([[np.cos(theta), np.sin(theta)], [-np.sin(theta), np.cos(theta)]])
    return scale * (X @ axes.T @ turn + offset * rng.uniform(0.5, 1.5, 2))


def symmetric(rng: np.random.Generator, eigenvalues: list[float]) -> Array:
    """Return a symmetric matrix with these eigenvalues, times one random factor."""
    axes = rotation(rng, len(eigenvalues), len(eigenvalues))
    matrix = axes.T * eigenvalues @ axes * rng.uniform(0.5, 2)
    return (matrix + matrix.T) / 2
