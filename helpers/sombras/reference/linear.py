"""PCA, as a class and as a function."""

from typing import Self

from numpy.typing import ArrayLike

from sombras.reference.decomposition import pca_covariance, pca_gram
from sombras.reference.validation import Array, as_matrix


class PCA:
    """Principal component analysis, with scikit-learn's attribute names."""

    def __init__(self, n_components: int) -> None:
        self.n_components = n_components

    def fit(self, X: ArrayLike) -> Self:
        """Learn the mean and the components of X, shape (n, d)."""
        X = as_matrix(X)
        n, d = X.shape
        route = pca_gram if d > n else pca_covariance  # whichever matrix is smaller
        self.components_, self.explained_variance_ = route(X, self.n_components)
        self.explained_variance_ratio_ = self.explained_variance_ / X.var(axis=0, ddof=1).sum()
        self.mean_ = X.mean(axis=0)
        return self

    def transform(self, X: ArrayLike) -> Array:
        """Return the (m, k) coordinates of X, shape (m, d), centred with the learnt mean."""
        self._require_fit()
        X = as_matrix(X, min_rows=1, columns=len(self.mean_))
        return (X - self.mean_) @ self.components_.T

    def fit_transform(self, X: ArrayLike) -> Array:
        """Learn from X and return its coordinates."""
        return self.fit(X).transform(X)

    def inverse_transform(self, Z: ArrayLike) -> Array:
        """Return the (m, d) points whose coordinates are Z, shape (m, k)."""
        self._require_fit()
        Z = as_matrix(Z, "Z", min_rows=1, columns=len(self.components_))
        return Z @ self.components_ + self.mean_

    def _require_fit(self) -> None:
        if not hasattr(self, "mean_"):
            raise ValueError("Este PCA aún no ha aprendido nada: llama antes a fit(X).")


def pca(X: ArrayLike, k: int) -> tuple[Array, Array, Array]:
    """Return coordinates (n, k), components (k, d) and their shares of the variance (k,)."""
    model = PCA(k).fit(X)
    return model.transform(X), model.components_, model.explained_variance_ratio_
