"""Rebuilding data from a few coordinates, and what that loses and saves."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sombras.reference.linear import PCA
from sombras.reference.validation import Array, as_matrix, as_vector, require_count


def reconstruct(X: ArrayLike, mean: ArrayLike, components: ArrayLike) -> Array:
    """Return X, shape (n, d), projected on the components, shape (k, d), and brought back."""
    X = as_matrix(X, min_rows=1)
    mean = as_vector(mean, "mean", X.shape[1])
    components = as_matrix(components, "components", min_rows=1, columns=X.shape[1])
    coordinates = (X - mean) @ components.T
    return mean + coordinates @ components


def reconstruction_errors(X: ArrayLike, mean: ArrayLike, components: ArrayLike) -> Array:
    """Return each row's mean squared error after `reconstruct`, shape (n,)."""
    X = as_matrix(X, min_rows=1)
    return np.mean((X - reconstruct(X, mean, components)) ** 2, axis=1)


def find_anomalies(X_train: ArrayLike, X_new: ArrayLike, k: int, count: int) -> NDArray[np.intp]:
    """Return the `count` rows of X_new that a PCA(k) of X_train rebuilds worst, worst first."""
    model = PCA(k).fit(as_matrix(X_train, "X_train"))
    X_new = as_matrix(X_new, "X_new", min_rows=1, columns=len(model.mean_))
    require_count(count, "count", len(X_new), "las filas de X_new")
    errors = reconstruction_errors(X_new, model.mean_, model.components_)
    return np.argsort(-errors, kind="stable")[:count]


def compression_ratio(n: int, d: int, k: int) -> float:
    """Return the numbers in the data ÷ the numbers stored: coordinates, components and mean."""
    require_count(n, "n")
    require_count(d, "d")
    require_count(k, "k", min(n, d))
    return n * d / (n * k + k * d + d)
