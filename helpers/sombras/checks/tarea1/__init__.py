"""From the shadow to PCA."""

from sombras.checks.tarea1 import (
    best_angle,
    center,
    covariance,
    pca,
    principal_axes,
    questions,
    shadow,
)

ITEMS = (
    center.EXERCISE,
    shadow.EXERCISE,
    best_angle.EXERCISE,
    covariance.EXERCISE,
    principal_axes.EXERCISE,
    pca.EXERCISE,
    *questions.QUESTIONS,
)
