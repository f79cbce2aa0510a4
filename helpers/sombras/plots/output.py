"""Start a figure in the course's style, and show it with alternative text."""

import base64
import html
import io
import textwrap

import matplotlib
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from sombras.plots.style import SETTINGS

SCREEN_DPI = 96
SHARPNESS = 1.5  # image pixels to a CSS pixel
TITLE_LETTERS_PER_INCH = 9.5


class CommaFormatter(ScalarFormatter):
    """Matplotlib's usual tick labels, with a decimal comma."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return super().__call__(x, pos).replace(".", ",")


def panels(
    title: str,
    rows: int = 1,
    columns: int = 2,
    *,
    size: tuple[float, float] | None = None,
    share: bool = False,
) -> tuple[Figure, list[Axes]]:
    """Return a figure and its panels in reading order. `size` is in inches."""
    matplotlib.rcParams.update(SETTINGS)
    size = size or (min(3.8 * columns, 8.6), 3.1 * rows + 0.6)
    # Not through pyplot, which would show the figure a second time without its description.
    fig = Figure(figsize=size, layout="constrained")
    fig.suptitle(textwrap.fill(title, int(size[0] * TITLE_LETTERS_PER_INCH)))
    return fig, list(fig.subplots(rows, columns, squeeze=False, sharex=share, sharey=share).flat)


def figure(title: str, *, size: tuple[float, float] = (6.8, 4.0)) -> tuple[Figure, Axes]:
    """Return a figure with one panel. The title should state the finding."""
    fig, (ax,) = panels(title, 1, 1, size=size)
    return fig, ax


def show(fig: Figure, alt: str) -> None:
    """Display `fig`; `alt` tells someone who cannot see it what there is to see."""
    if not alt.strip():
        raise ValueError("alt no puede estar vacío: describe en una frase lo que se ve.")
    for ax in fig.axes:
        for axis in (ax.xaxis, ax.yaxis, getattr(ax, "zaxis", None)):
            if axis is not None and type(axis.get_major_formatter()) is ScalarFormatter:
                axis.set_major_formatter(CommaFormatter(useOffset=False))
    buffer = io.BytesIO()
    fig.savefig(buffer, format="png", dpi=SCREEN_DPI * SHARPNESS)
    png = base64.b64encode(buffer.getvalue()).decode("ascii")
    width = round(fig.get_figwidth() * SCREEN_DPI)
    # JupyterLab and myst-nb drop an image output's alt, so they get HTML; the PNG is for PDFs.
    image = (
        f'<img src="data:image/png;base64,{png}" alt="{html.escape(alt)}" width="{width}" '
        'style="max-width:100%;height:auto;margin:6px 0;border-radius:10px">'
    )
    display(
        {"text/html": image, "image/png": png, "text/plain": alt},
        metadata={"image/png": {"width": width, "alt": alt}},
        raw=True,
    )
