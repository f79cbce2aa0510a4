"""Compress and classify."""

from sombras.checks.tarea3 import (
    choose_k,
    compression_ratio,
    distance_contrast,
    find_anomalies,
    pca_gram,
    pipeline_accuracy,
    questions,
    reconstruct,
    reconstruction_errors,
)

ITEMS = (
    reconstruct.EXERCISE,
    reconstruction_errors.EXERCISE,
    find_anomalies.EXERCISE,
    pca_gram.EXERCISE,
    compression_ratio.EXERCISE,
    distance_contrast.EXERCISE,
    pipeline_accuracy.EXERCISE,
    choose_k.EXERCISE,
    *questions.QUESTIONS,
)
