"""PCA as a tool."""

from sombras.checks.tarea2 import (
    components_needed,
    elbow,
    pca_class,
    pca_svd,
    questions,
    standardize,
)

ITEMS = (
    pca_class.EXERCISE,
    pca_svd.EXERCISE,
    standardize.EXERCISE,
    components_needed.EXERCISE,
    elbow.EXERCISE,
    *questions.QUESTIONS,
)
