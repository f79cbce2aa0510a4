"""What a map keeps of its data, measured."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sombras.reference.distances import nearest_neighbors
from sombras.reference.validation import as_labels, as_matrix


def neighbor_agreement(E: ArrayLike, y: ArrayLike) -> float:
    """Return the share of the points of E whose nearest other point has their label."""
    E = as_matrix(E, "E")
    y = as_labels(y, len(E))
    return float(np.mean(y[nearest_neighbors(E, 1)[:, 0]] == y))


def neighborhood_preservation(X: ArrayLike, E: ArrayLike, k: int) -> float:
    """Return the mean share of a point's k nearest others in X that are among its k in E."""
    X, E = as_matrix(X), as_matrix(E, "E")
    if len(X) != len(E):
        raise ValueError(f"X y E deben tener las mismas filas; tienen {len(X)} y {len(E)}.")
    pairs = zip(nearest_neighbors(X, k).tolist(), nearest_neighbors(E, k).tolist(), strict=True)
    return float(np.mean([len(set(before) & set(after)) / k for before, after in pairs]))


def nearest_class(X: ArrayLike, y: ArrayLike, label: Any) -> Any:
    """Return the other label whose mean row is nearest to the mean row of `label`."""
    X = as_matrix(X)
    y = as_labels(y, len(X))
    means = {each: X[y == each].mean(axis=0) for each in np.unique(y).tolist()}
    if label not in means or len(means) < 2:
        raise ValueError(f"y debe tener la etiqueta {label!r} y otra más; tiene {list(means)}.")
    own = means.pop(label)
    return min(means, key=lambda other: float(np.linalg.norm(means[other] - own)))


def group_width(X: ArrayLike) -> float:
    """Return the mean distance of the rows of X to their centre."""
    X = as_matrix(X, min_rows=1)
    return float(np.linalg.norm(X - X.mean(axis=0), axis=1).mean())
