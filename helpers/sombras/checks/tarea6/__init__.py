"""Kernel PCA."""

from sombras.checks.tarea6 import (
    center_kernel,
    kernel_pca,
    polynomial_kernel,
    project_kernel,
    questions,
    rbf_kernel,
)

ITEMS = (
    rbf_kernel.EXERCISE,
    polynomial_kernel.EXERCISE,
    center_kernel.EXERCISE,
    kernel_pca.EXERCISE,
    project_kernel.EXERCISE,
    *questions.QUESTIONS,
)
