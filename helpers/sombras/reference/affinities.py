"""How t-SNE and UMAP turn distances into neighbourhoods."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr

from sombras.reference.distances import squared_distances
from sombras.reference.validation import (
    Array,
    as_matrix,
    as_square,
    as_vector,
    require_memory,
    require_positive,
)


def neighbor_probabilities(D2: ArrayLike, sigmas: ArrayLike) -> Array:
    """Return (n, n): row i is exp(−D2[i] / (2 σᵢ²)), zero for i itself, scaled to sum to 1."""
    D2 = _as_distances(D2)
    sigmas = as_vector(sigmas, "sigmas", len(D2))
    if sigmas.min() <= 0:
        raise ValueError(f"Cada sigma debe ser mayor que 0; llegó {sigmas.min()}.")
    exponents = -D2 / (2 * sigmas[:, None] ** 2)
    np.fill_diagonal(exponents, -np.inf)
    # Shifting a row changes no proportion, and its largest term becomes 1 instead of underflowing.
    weights = np.exp(exponents - exponents.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def perplexity(P: ArrayLike) -> Array:
    """Return each row's perplexity, shape (n,): e to the power of its entropy in nats."""
    P = as_matrix(P, "P", min_rows=1)
    if P.min() < 0 or np.abs(P.sum(axis=1) - 1).max() > 1e-4:
        raise ValueError("Cada fila de P debe sumar 1 y no tener valores negativos.")
    return np.exp(entr(P).sum(axis=1))  # entr(p) is −p·log p, and 0 at 0


def find_sigmas(D2: ArrayLike, target: float) -> Array:
    """Return the σᵢ, shape (n,), that give every row the perplexity `target`."""
    D2 = _as_distances(D2)
    n = len(D2)
    require_positive(target, "La perplejidad")
    if not 1 < target < n - 1:
        raise ValueError(f"Con {n} puntos, la perplejidad va entre 1 y {n - 1}; llegó {target}.")
    # Perplexity grows with σ, so bisect; on log σ, which suits data of any scale.
    scale = np.log(D2.max() or 1.0) / 2
    low, high = np.full(n, scale - 30), np.full(n, scale + 10)
    for _ in range(50):
        middle = (low + high) / 2
        miss = perplexity(neighbor_probabilities(D2, np.exp(middle))) / target - 1
        if np.abs(miss).max() < 1e-5:
            break
        low, high = np.where(miss > 0, low, middle), np.where(miss > 0, middle, high)
    if miss.max() > 0.01:
        raise ValueError(
            f"La fila {miss.argmax()} tiene más de {target} vecinos empatados en el primer puesto: "
            "quita las filas repetidas o sube la perplejidad."
        )
    return np.exp(middle)


def joint_probabilities(X: ArrayLike, target: float) -> Array:
    """Return t-SNE's P for the rows of X: (n, n), symmetric, summing to 1 as a whole."""
    D2 = squared_distances(X)
    conditional = neighbor_probabilities(D2, find_sigmas(D2, target))
    return (conditional + conditional.T) / (2 * len(D2))


def fuzzy_union(W: ArrayLike) -> Array:
    """Return UMAP's symmetric graph from the directed weights W, shape (n, n): a + b − ab."""
    W = as_square(W, "W")
    if W.min() < 0 or W.max() > 1:
        raise ValueError(f"Los pesos de W van entre 0 y 1; estos van de {W.min()} a {W.max()}.")
    return W + W.T - W * W.T


def _as_distances(D2: ArrayLike) -> Array:
    D2 = as_square(as_matrix(D2, "D2"), "D2")
    require_memory(len(D2), len(D2), copies=4)
    if D2.min() < 0:
        raise ValueError(f"D2 son distancias al cuadrado, nunca negativas; llegó {D2.min()}.")
    return D2
