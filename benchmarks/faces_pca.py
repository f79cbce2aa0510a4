"""Time our PCA of the faces against scikit-learn's default, and check both against a full SVD."""

import argparse
from timeit import repeat

import numpy as np
from sklearn.decomposition import PCA as LibraryPCA

from sombras.datasets import load_faces
from sombras.reference import PCA


def compare(faces: np.ndarray, k: int, runs: int) -> None:
    """Print each fit's best time and worst relative error in a variance, then the times' ratio."""
    exact = LibraryPCA(k, svd_solver="full").fit(faces).explained_variance_
    seconds = []
    print(f"{len(faces)} faces, {k} components")
    for name, model in [("sombras", PCA(k)), ("scikit-learn", LibraryPCA(k, random_state=0))]:
        seconds.append(min(repeat("model.fit(faces)", number=1, repeat=runs, globals=locals())))
        error = np.abs(model.explained_variance_ / exact - 1).max()
        print(f"  {name:<13}{1000 * seconds[-1]:7.1f} ms, variances within {error:.0e}")
    print(f"  scikit-learn ÷ sombras: {seconds[1] / seconds[0]:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--components", type=int, nargs="+", default=[200, 100, 20], help="lesson 05 fits 200"
    )
    parser.add_argument("--runs", type=int, default=9, help="1 for a quick look")
    arguments = parser.parse_args()
    faces = load_faces().data[np.arange(400) % 10 != 9]  # lesson 05's training photographs
    for k in arguments.components:
        compare(faces, k, arguments.runs)


if __name__ == "__main__":
    main()
