"""Three routes to the principal components: covariance, SVD and the Gram matrix."""

import numpy as np
from numpy.typing import ArrayLike

from sombras.reference.projection import center
from sombras.reference.validation import (
    Array,
    as_matrix,
    as_square,
    require_count,
    require_memory,
    require_variation,
)

# XᵀX and XXᵀ square the data's scales, so round-off spoils eigenvalues this far below the first.
SMALLEST_RELIABLE_SHARE = 1e-8


def fix_signs(axes: Array) -> Array:
    """Make each row's largest entry positive, as scikit-learn does: either sign is valid."""
    largest = axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)]
    return axes * np.where(largest < 0, -1.0, 1.0)[:, None]


def covariance(X: ArrayLike) -> Array:
    """Return the (d, d) covariance matrix of X, shape (n, d), dividing by n − 1."""
    centered = center(X)
    n, d = centered.shape
    require_memory(d, d, copies=2)
    return centered.T @ centered / (n - 1)


def principal_axes(C: ArrayLike) -> tuple[Array, Array]:
    """Return the eigenvalues of C, shape (d,), descending, and its axes as rows, (d, d)."""
    C = as_square(C, "C", symmetric=True)
    require_memory(len(C), len(C), copies=4)
    eigenvalues, eigenvectors = np.linalg.eigh(C)  # ascending, one vector a column
    return eigenvalues[::-1], fix_signs(eigenvectors.T[::-1])


def pca_covariance(X: ArrayLike, k: int) -> tuple[Array, Array]:
    """Return components (k, d) and their variances (k,), from the d × d covariance matrix."""
    X = _as_data(X, k)
    variances, axes = principal_axes(covariance(X))
    if variances[k - 1] <= SMALLEST_RELIABLE_SHARE * variances[0]:
        return pca_svd(X, k)
    return axes[:k], variances[:k]


def pca_svd(X: ArrayLike, k: int) -> tuple[Array, Array]:
    """Return components (k, d) and their variances (k,), from the SVD of the centred data."""
    X = _as_data(X, k)
    require_memory(len(X), X.shape[1], copies=5)
    # The second pass removes the first one's round-off, which would count as one more direction.
    _, singular_values, Vt = np.linalg.svd(center(center(X)), full_matrices=False)
    round_off = np.finfo(float).eps * max(max(X.shape) * singular_values[0], np.linalg.norm(X))
    rank = max(1, int(np.sum(singular_values > round_off)))
    require_count(k, "k", rank, "los datos centrados no varían en más direcciones")
    return fix_signs(Vt[:k]), singular_values[:k] ** 2 / (len(X) - 1)


def pca_gram(X: ArrayLike, k: int) -> tuple[Array, Array]:
    """Return components (k, d) and their variances (k,), from the n × n Gram matrix."""
    X = _as_data(X, k)
    require_memory(len(X), len(X), copies=5)
    centered = center(X)
    eigenvalues, weights = principal_axes(centered @ centered.T)
    if eigenvalues[k - 1] <= SMALLEST_RELIABLE_SHARE * eigenvalues[0]:
        return pca_svd(X, k)
    # Each component is a mix of the rows, and that mix has length √λ.
    components = weights[:k] / np.sqrt(eigenvalues[:k, None]) @ centered
    return fix_signs(components), eigenvalues[:k] / (len(X) - 1)


def spectrum(X: ArrayLike) -> Array:
    """Return the variance along every component, shape (min(n, d),), zeros included."""
    centered = center(X)
    n, d = centered.shape
    require_memory(min(n, d), min(n, d), copies=3)
    product = centered @ centered.T if d > n else centered.T @ centered
    return np.maximum(np.linalg.eigvalsh(product)[::-1], 0) / (n - 1)


def _as_data(X: ArrayLike, k: int) -> Array:
    X = as_matrix(X)
    require_variation(X)
    n, d = X.shape
    require_count(k, "k", min(n - 1, d), f"X tiene {n} filas y {d} columnas")
    return X
