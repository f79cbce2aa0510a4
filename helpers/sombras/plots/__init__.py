"""Figures that would clutter a lesson. Each shows itself, with alternative text.

The general ones are here; a lesson's own are in `sombras.plots.<topic>`.
"""

from sombras.plots.charts import curves, scree
from sombras.plots.images import draw_image, image_grid, image_row
from sombras.plots.output import figure, panels, show
from sombras.plots.points import draw_points, maps, scatter
from sombras.plots.style import number, percent

__all__ = [
    "curves",
    "draw_image",
    "draw_points",
    "figure",
    "image_grid",
    "image_row",
    "maps",
    "number",
    "panels",
    "percent",
    "scatter",
    "scree",
    "show",
]
