"""The subject of lessons 06 to 08 done the usual way: every fit live, on the whole data.

Only the fits: no figure is drawn. `rows` cuts the data short, for a quick look.
"""

import warnings

import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.manifold import TSNE
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from sombras.datasets import load_mnist
from sombras.datasets.shapes import narrow_and_wide
from sombras.umap_loader import make_umap


def components_and_classifiers(rows: int | None) -> None:
    """MNIST in 2 and 50 components, and a classifier on its raw pixels at five values of k."""
    mnist = load_mnist()
    X, y = mnist.data[:rows], mnist.target[:rows]
    for _ in (2, 50):  # a PCA from scratch decomposes the whole covariance, whatever it keeps
        np.linalg.eigh(np.cov(X.T))
    PCA(2).fit_transform(X)
    train, test, known, unknown = train_test_split(X, y, test_size=0.2, random_state=42)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for k in (10, 30, 50, 100, 200):
            model = make_pipeline(PCA(k), LogisticRegression(max_iter=1000))
            model.fit(train, known).score(test, unknown)


def maps(rows: int | None) -> None:
    """t-SNE and UMAP of the digits and of MNIST, and t-SNE of two groups of known width."""
    digits = load_digits().data[:rows]
    for X, seed in [(digits, 0), (load_mnist().data[:rows], 42)]:
        TSNE(random_state=seed).fit(X)
        make_umap(random_state=seed).fit(X)
    TSNE(perplexity=5, random_state=0).fit(digits)
    TSNE(random_state=0).fit(narrow_and_wide()[0])


def other_perplexities(rows: int | None) -> None:
    """MNIST again at perplexity 5 and 100, as lesson 07 shows it."""
    for perplexity in (5, 100):
        TSNE(perplexity=perplexity, random_state=42).fit(load_mnist().data[:rows])


def compile_umap(rows: int | None) -> None:
    """Fill numba's cache with the code that data of MNIST's size takes."""
    make_umap(n_epochs=11).fit(load_mnist().data[:rows])
