"""Read a map."""

from sombras.checks.tarea5 import (
    group_width,
    nearest_class,
    neighbor_agreement,
    neighborhood_preservation,
    questions,
)

ITEMS = (
    neighbor_agreement.EXERCISE,
    neighborhood_preservation.EXERCISE,
    nearest_class.EXERCISE,
    group_width.EXERCISE,
    *questions.QUESTIONS,
)
