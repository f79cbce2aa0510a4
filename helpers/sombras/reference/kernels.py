"""Kernels and kernel PCA."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from sombras.reference.decomposition import principal_axes
from sombras.reference.validation import (
    Array,
    as_matrix,
    as_numbers,
    as_square,
    as_vector,
    require_count,
    require_memory,
    require_positive,
)


def linear_kernel(A: ArrayLike, B: ArrayLike) -> Array:
    """Return a · b for each row a of A and b of B, shape (len(A), len(B))."""
    A, B = _as_pair(A, B)
    return A @ B.T


def rbf_kernel(A: ArrayLike, B: ArrayLike, gamma: float) -> Array:
    """Return exp(−γ ‖a − b‖²), shape (len(A), len(B))."""
    require_positive(gamma, "gamma")
    A, B = _as_pair(A, B)
    return np.exp(-gamma * cdist(A, B, "sqeuclidean"))


def polynomial_kernel(A: ArrayLike, B: ArrayLike, degree: int, coef0: float) -> Array:
    """Return (a · b + coef0) to the power `degree`, shape (len(A), len(B))."""
    require_count(degree, "degree")
    return (linear_kernel(A, B) + as_numbers(coef0, "coef0")) ** degree


def sigmoid_kernel(A: ArrayLike, B: ArrayLike, gamma: float, coef0: float) -> Array:
    """Return tanh(γ a · b + coef0), shape (len(A), len(B))."""
    require_positive(gamma, "gamma")
    return np.tanh(gamma * linear_kernel(A, B) + as_numbers(coef0, "coef0"))


def center_kernel(K: ArrayLike) -> Array:
    """Return K, shape (n, n), centred in feature space."""
    K = as_square(K, "K")
    return K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()


def kernel_pca(K: ArrayLike, k: int) -> tuple[Array, Array]:
    """Return coordinates (n, k) and the centred kernel's k largest eigenvalues, from K (n, n)."""
    K = as_square(K, "K", symmetric=True)
    require_count(k, "k", len(K), "las filas de K")
    centered = center_kernel(K)
    eigenvalues, vectors = principal_axes((centered + centered.T) / 2)  # symmetric to the last bit
    round_off = 10 * len(K) * np.finfo(float).eps * np.abs(K).max()
    eigenvalues = np.where(eigenvalues[:k] > round_off, eigenvalues[:k], 0.0)
    return vectors[:k].T * np.sqrt(eigenvalues), eigenvalues


def project_kernel(K_new: ArrayLike, K: ArrayLike, Z: ArrayLike, eigenvalues: ArrayLike) -> Array:
    """Return the (m, k) coordinates of new points, from their uncentred (m, n) kernel."""
    K = as_square(K, "K")
    K_new = as_matrix(K_new, "K_new", min_rows=1, columns=len(K))
    Z = as_matrix(Z, "Z")
    if len(Z) != len(K):
        raise ValueError(f"Z debe tener una fila por fila de K, {len(K)}; tiene {len(Z)}.")
    eigenvalues = as_vector(eigenvalues, "eigenvalues", Z.shape[1])
    centered = K_new - K.mean(axis=0) - K_new.mean(axis=1, keepdims=True) + K.mean()
    # Z is v·√λ, so Z / λ is v / √λ. A component with no variance gives every point 0.
    weights = Z / np.where(eigenvalues > 0, eigenvalues, np.inf)
    return centered @ weights


class KernelPCA:
    """Kernel PCA. `kernel(A, B)` returns the (len(A), len(B)) matrix of similarities."""

    def __init__(self, n_components: int, kernel: Callable[[Array, Array], Array]) -> None:
        if not callable(kernel):  # scikit-learn's takes a name, so a name is the likely mistake
            raise ValueError(
                "kernel debe ser una función de A y B, como lambda A, B: rbf_kernel(A, B, 4); "
                f"llegó {kernel!r}."
            )
        self.n_components = n_components
        self.kernel = kernel

    def fit(self, X: ArrayLike) -> Self:
        """Learn from X, shape (n, d), and keep it: new points are compared with its rows."""
        X = as_matrix(X).copy()
        require_count(self.n_components, "n_components", len(X), "las filas de X")
        require_memory(len(X), len(X), copies=7)
        K = self.kernel(X, X)
        self.embedding_, self.eigenvalues_ = kernel_pca(K, self.n_components)
        self.X_fit_, self.K_fit_ = X, K
        return self

    def transform(self, X: ArrayLike) -> Array:
        """Return the (m, k) coordinates of X, shape (m, d)."""
        if not hasattr(self, "X_fit_"):
            raise ValueError("Este KernelPCA aún no ha aprendido nada: llama antes a fit(X).")
        X = as_matrix(X, min_rows=1, columns=self.X_fit_.shape[1])
        K_new = self.kernel(X, self.X_fit_)
        return project_kernel(K_new, self.K_fit_, self.embedding_, self.eigenvalues_)

    def fit_transform(self, X: ArrayLike) -> Array:
        """Learn from X and return its coordinates."""
        return self.fit(X).embedding_.copy()  # transform still needs the original


def _as_pair(A: ArrayLike, B: ArrayLike) -> tuple[Array, Array]:
    A = as_matrix(A, "A", min_rows=1)
    B = as_matrix(B, "B", min_rows=1, columns=A.shape[1])
    require_memory(len(A), len(B), copies=3)
    return A, B
