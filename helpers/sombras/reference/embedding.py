"""Exact t-SNE: the map's probabilities, the cost, its gradient and the descent."""

from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import rel_entr
from tqdm.auto import tqdm

from sombras.reference.affinities import joint_probabilities
from sombras.reference.distances import squared_distances
from sombras.reference.validation import (
    Array,
    as_matrix,
    as_numbers,
    as_square,
    require_count,
    require_memory,
    require_variation,
)

EXAGGERATION = 12  # P is multiplied by this at first, so that groups gather before they spread
EARLY_STEPS = 125  # ...for this many steps, or a quarter of a shorter descent


def map_probabilities(E: ArrayLike) -> Array:
    """Return t-SNE's Q for the map E, shape (n, 2): (n, n), zero diagonal, summing to 1."""
    weights = _heavy_tail(as_matrix(E, "E"))
    return weights / weights.sum()


def kl_divergence(P: ArrayLike, Q: ArrayLike) -> float:
    """Return KL(P ‖ Q) in nats. Entries where P is zero add nothing."""
    P, Q = as_numbers(P, "P"), as_numbers(Q, "Q")
    if P.shape != Q.shape:
        raise ValueError(f"P y Q deben tener la misma forma; llegaron {P.shape} y {Q.shape}.")
    if P.min() < 0 or Q.min() < 0:
        raise ValueError("P y Q son probabilidades: no pueden tener valores negativos.")
    return float(rel_entr(P, Q).sum())  # rel_entr(p, q) is p·log(p / q)


def tsne_gradient(P: ArrayLike, E: ArrayLike) -> Array:
    """Return the gradient of KL(P ‖ Q) at the map E, shaped like E."""
    E, P = as_matrix(E, "E"), as_square(P, "P")
    if len(P) != len(E):
        raise ValueError(f"P debe tener una fila por punto de E, {len(E)}; tiene {len(P)}.")
    weights = _heavy_tail(E)
    pull = (P - weights / weights.sum()) * weights
    return 4 * (pull.sum(axis=1, keepdims=True) * E - pull @ E)  # 4 Σⱼ pullᵢⱼ (eᵢ − eⱼ)


def tsne_steps(
    X: ArrayLike, perplexity: float = 30, steps: int = 500, seed: int = 0
) -> Iterator[Array]:
    """Yield the (n, 2) map of X after each step of gradient descent."""
    X = as_matrix(X)
    require_variation(X)
    require_count(steps, "steps")
    require_memory(len(X), len(X), copies=7)
    P = joint_probabilities(X, perplexity)
    E = np.random.default_rng(seed).normal(scale=1e-4, size=(len(X), 2))
    velocity = np.zeros_like(E)
    early_steps = min(EARLY_STEPS, steps // 4)
    for step in range(steps):
        exaggeration, momentum = (EXAGGERATION, 0.5) if step < early_steps else (1, 0.8)
        rate = len(X) / (4 * exaggeration)  # the pull on a point is about 4 · exaggeration / n
        velocity = momentum * velocity - rate * tsne_gradient(exaggeration * P, E)
        E = E + velocity
        # Exaggeration can shrink a small map until, off the origin, its points round to one.
        E -= E.mean(axis=0)
        yield E


def tsne(X: ArrayLike, perplexity: float = 30, steps: int = 500, seed: int = 0) -> Array:
    """Return the (n, 2) t-SNE map of X. It shows a progress bar once it has taken two seconds."""
    descent = tqdm(tsne_steps(X, perplexity, steps, seed), "t-SNE", total=steps, delay=2)
    return deque(descent, maxlen=1).pop()


def _heavy_tail(E: Array) -> Array:
    weights = 1 / (1 + squared_distances(E))
    np.fill_diagonal(weights, 0)
    return weights
