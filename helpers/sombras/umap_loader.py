"""The one place that imports umap-learn, which compiles its code on first use.

`python -m sombras.umap_loader` compiles it into numba's cache, so that nobody waits for it later.
"""

import inspect
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from umap import UMAP

NOTICE = (
    "Preparando UMAP. Si es la primera vez en esta computadora (o estás en Colab), compila su "
    "código y tarda uno o dos minutos; si no, unos segundos."
)


def make_umap(**parameters: Any) -> "UMAP":
    """Return `umap.UMAP(**parameters)`, seeded so that it draws the same map on every run."""
    if "umap" not in sys.modules:
        print(NOTICE, flush=True)
    from umap import UMAP

    defaults: dict[str, Any] = {"random_state": 0, "n_jobs": 1}  # a seed needs a single thread
    # 0.6 warns until it is told which layout to use. This one is 0.5's, so both draw alike.
    if "compatibility_layout" in inspect.signature(UMAP).parameters:
        defaults["compatibility_layout"] = True
    return UMAP(**defaults | parameters)


def warm_up() -> None:
    """Run what the lessons run, `fit` and `transform`, on a few points."""
    X = np.random.default_rng(0).normal(size=(120, 8))
    make_umap().fit(X[:100]).transform(X[100:])


if __name__ == "__main__":
    warm_up()
