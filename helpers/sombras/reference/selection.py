"""Scaling the columns, and choosing how many components to keep."""

import numpy as np
from numpy.typing import ArrayLike

from sombras.reference.distances import nearest_rows
from sombras.reference.linear import PCA
from sombras.reference.validation import Array, as_labels, as_matrix, as_vector

ROUND_OFF = 1e-12  # so that 0.7 + 0.2 reaches 0.9


def standardize(X: ArrayLike) -> Array:
    """Return X with columns of mean 0 and deviation 1 (dividing by n); constant ones become 0."""
    X = as_matrix(X)
    constant = (X[0] == X).all(axis=0)
    deviation = np.where(constant, np.inf, X.std(axis=0))
    return (X - X.mean(axis=0)) / deviation


def components_needed(ratios: ArrayLike, threshold: float) -> int:
    """Return the fewest components whose shares, shape (d,), add up to `threshold`."""
    if not 0 < threshold <= 1:
        raise ValueError(f"threshold es una fracción entre 0 y 1, como 0.9; llegó {threshold}.")
    cumulative = np.cumsum(_as_shares(ratios))
    reached = cumulative >= threshold - ROUND_OFF
    if not reached.any():
        raise ValueError(f"ratios suma {cumulative[-1]:.6g}: no llega a {threshold}.")
    return int(reached.argmax()) + 1


def elbow(ratios: ArrayLike) -> int:
    """Return the k, from 1, where the cumulative curve stands highest above its chord."""
    cumulative = np.cumsum(_as_shares(ratios))
    chord = np.linspace(cumulative[0], cumulative[-1], len(cumulative))
    return int(np.argmax(cumulative - chord)) + 1


def pipeline_accuracy(X: ArrayLike, y: ArrayLike, k: int, folds: ArrayLike) -> float:
    """Return the mean accuracy over folds of PCA(k) then 1-NN, both fitted without the fold."""
    X = as_matrix(X)
    y, folds = as_labels(y, len(X)), as_labels(folds, len(X), "folds")
    if len(np.unique(folds)) < 2:
        raise ValueError("folds necesita al menos 2 pliegues distintos; tiene 1.")
    accuracies = []
    for fold in np.unique(folds):
        held_out = folds == fold
        model = PCA(k).fit(X[~held_out])
        nearest = nearest_rows(model.transform(X[held_out]), model.transform(X[~held_out]))
        accuracies.append(np.mean(y[~held_out][nearest] == y[held_out]))
    return float(np.mean(accuracies))


def choose_k(candidates: ArrayLike, accuracies: ArrayLike, tolerance: float) -> int:
    """Return the least candidate whose accuracy is within `tolerance` of the best."""
    candidates = as_vector(candidates, "candidates")
    accuracies = as_vector(accuracies, "accuracies", len(candidates))
    if not tolerance >= 0:
        raise ValueError(f"tolerance debe ser 0 o más; llegó {tolerance}.")
    good_enough = accuracies >= accuracies.max() - tolerance - ROUND_OFF
    return int(candidates[good_enough].min())


def _as_shares(ratios: ArrayLike) -> Array:
    ratios = as_vector(ratios, "ratios")
    if ratios.min() < -1e-6 or ratios.sum() > 1.01:
        raise ValueError(
            "ratios son fracciones: ninguna es negativa y suman 1 como mucho; "
            f"estas suman {ratios.sum():.4g} y la menor es {ratios.min():.4g}."
        )
    return ratios
