"""Real data that comes with the course, so that no lesson needs a network."""

from sombras.datasets.images import load_faces, load_mnist

__all__ = ["load_faces", "load_mnist"]
