"""Build t-SNE."""

from sombras.checks.tarea4 import (
    find_sigmas,
    fuzzy_union,
    kl_divergence,
    map_probabilities,
    neighbor_probabilities,
    perplexity,
    questions,
    squared_distances,
    tsne_gradient,
)

ITEMS = (
    squared_distances.EXERCISE,
    neighbor_probabilities.EXERCISE,
    perplexity.EXERCISE,
    find_sigmas.EXERCISE,
    map_probabilities.EXERCISE,
    kl_divergence.EXERCISE,
    tsne_gradient.EXERCISE,
    fuzzy_union.EXERCISE,
    *questions.QUESTIONS,
)
