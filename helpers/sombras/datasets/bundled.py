"""The data files that come with the package."""

from pathlib import Path

import numpy as np


def read_arrays(name: str) -> dict[str, np.ndarray]:
    """Return the arrays of a bundled .npz file. A handout carries only those that it uses."""
    file = Path(__file__).with_name("data") / name
    if not file.exists():
        raise FileNotFoundError(
            f"Este cuaderno no trae {name}: cada uno lleva solo los datos que usa. "
            "Prueba tu código en la lección que presenta esos datos, o instala el curso."
        )
    with np.load(file) as arrays:
        return dict(arrays)
