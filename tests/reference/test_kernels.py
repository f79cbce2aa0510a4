from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import decomposition
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import KernelCenterer

from sombras import reference
from tests.support.clouds import clouds

# Our function and its arguments, then what scikit-learn needs besides those.
KERNELS = {
    "linear": (reference.linear_kernel, {}, {}),
    "poly": (reference.polynomial_kernel, {"degree": 3, "coef0": 1.5}, {"gamma": 1}),
    "rbf": (reference.rbf_kernel, {"gamma": 0.2}, {}),
    "sigmoid": (reference.sigmoid_kernel, {"gamma": 0.02, "coef0": 0.1}, {}),
}
POINTS = np.random.default_rng(0).normal(size=(8, 3))
K = reference.rbf_kernel(POINTS, POINTS, 0.5)


@pytest.mark.parametrize("name", KERNELS)
@given(X=clouds())
def test_kernels_agree_with_scikit_learn(name, X):
    kernel, arguments, extra = KERNELS[name]
    expected = pairwise_kernels(X[:3], X, metric=name, **arguments, **extra)
    assert_allclose(kernel(X[:3], X, **arguments), expected, rtol=1e-9, atol=1e-12)


@given(X=clouds())
def test_centring_agrees_with_scikit_learn(X):
    K = reference.polynomial_kernel(X, X, 2, 1)
    assert_allclose(reference.center_kernel(K), KernelCenterer().fit_transform(K), atol=1e-9)


@pytest.mark.parametrize("name", KERNELS)
@given(X=clouds(), k=st.integers(1, 4))
def test_kernel_pca_agrees_with_scikit_learn_on_old_and_new_points(name, X, k):
    kernel, arguments, extra = KERNELS[name]
    train, new = X[3:], X[:3] + 0.5
    centered = KernelCenterer().fit_transform(
        pairwise_kernels(train, metric=name, **arguments, **extra)
    )
    values = np.linalg.eigvalsh(centered)[::-1]
    k = min(k, int(np.sum(values > 1e-6 * values[0])))
    assume(np.all(-np.diff(values[: k + 1]) > 1e-7 * values[0]))  # a tie has no one basis

    ours = reference.KernelPCA(k, partial(kernel, **arguments))
    theirs = decomposition.KernelPCA(k, kernel=name, eigen_solver="dense", **arguments, **extra)
    Z, expected = ours.fit_transform(train), theirs.fit_transform(train)
    signs, tolerance = np.sign(np.sum(Z * expected, axis=0)), 1e-6 * np.abs(expected).max()
    assert_allclose(ours.eigenvalues_, theirs.eigenvalues_, rtol=1e-6)
    assert_allclose(Z * signs, expected, atol=tolerance)
    assert_allclose(ours.transform(new) * signs, theirs.transform(new), rtol=1e-5, atol=tolerance)
    assert_allclose(ours.transform(train), Z, atol=tolerance)


@given(X=clouds())
def test_the_linear_kernel_gives_pca_and_zeros_past_the_rank(X):
    rank = np.linalg.matrix_rank(X - X.mean(axis=0), tol=1e-8)
    model = reference.KernelPCA(len(X), reference.linear_kernel)
    Z = model.fit_transform(X)
    pca = decomposition.PCA(rank, svd_solver="full").fit(X)
    assert_allclose(np.abs(Z[:, :rank]), np.abs(pca.transform(X)), atol=1e-6)
    assert_allclose(model.eigenvalues_[:rank], pca.explained_variance_ * (len(X) - 1), atol=1e-8)
    assert not Z[:, rank:].any()
    assert not model.transform(X + 1)[:, rank:].any()


def test_a_kernel_with_negative_eigenvalues_gives_no_nan():
    K = reference.sigmoid_kernel(POINTS, POINTS, 2, 1)
    assert np.linalg.eigvalsh(reference.center_kernel(K)).min() < -0.1
    Z, eigenvalues = reference.kernel_pca(K, len(K))
    assert np.isfinite(Z).all() and eigenvalues.min() == 0


def test_a_model_shares_no_array_with_its_caller():
    X = POINTS.copy()
    model = reference.KernelPCA(2, partial(reference.rbf_kernel, gamma=0.5))
    Z = model.fit_transform(X)
    expected = Z.copy()
    X[:], Z[:] = 0, 0
    assert_allclose(model.transform(POINTS), expected, atol=1e-12)


def linear(k=2):
    return reference.KernelPCA(k, reference.linear_kernel)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: reference.rbf_kernel(POINTS, POINTS, 0), "gamma debe ser un número mayor que 0"),
        (lambda: reference.rbf_kernel(POINTS, POINTS[:, :2], 1), "B debe tener 3 columnas"),
        (lambda: reference.rbf_kernel(POINTS[0], POINTS, 1), r"reshape\(1, -1\)"),
        (lambda: reference.linear_kernel(POINTS * np.nan, POINTS), "NaN"),
        (lambda: reference.polynomial_kernel(POINTS, POINTS, 2.5, 1), "degree debe ser un entero"),
        (lambda: reference.polynomial_kernel(POINTS, POINTS, 2, None), "coef0"),
        (lambda: reference.sigmoid_kernel(POINTS, POINTS, 1, np.nan), "coef0"),
        (lambda: reference.center_kernel(POINTS), "cuadrada"),
        (lambda: reference.kernel_pca(np.triu(K), 2), "simétrica"),
        (lambda: reference.kernel_pca(K, 9), "entre 1 y 8"),
        (lambda: reference.project_kernel(K[:, :2], K, *reference.kernel_pca(K, 2)), "8 columnas"),
        (lambda: reference.project_kernel(K, K, POINTS[:5], [3, 2, 1]), "una fila por fila de K"),
        (lambda: reference.project_kernel(K, K, POINTS, [2, 1]), "debe tener 3 números"),
        (lambda: reference.KernelPCA(2, "rbf"), "kernel debe ser una función"),
        (lambda: linear(9).fit(POINTS), "n_components debe ser un entero entre 1 y 8"),
        (lambda: linear().transform(POINTS), r"fit\(X\)"),
        (lambda: linear().fit(POINTS).transform(POINTS[:, :2]), "3 columnas"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_kernel_too_large_for_memory_is_refused_before_it_is_computed(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=2**30))
    X = np.zeros((70_000, 2))
    with pytest.raises(MemoryError, match="70000 × 70000"):
        reference.KernelPCA(2, lambda A, B: pytest.fail("the kernel was computed")).fit(X)
    with pytest.raises(MemoryError, match="1024 MB libres"):
        reference.rbf_kernel(X, X, 1)
