from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import squareform
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE, _t_sne, trustworthiness
from sklearn.metrics import pairwise_distances

from sombras import reference
from tests.support.clouds import clouds

POINTS = np.random.default_rng(0).normal(size=(12, 3))
D2 = reference.squared_distances(POINTS)
P = reference.joint_probabilities(POINTS, 4)
shares = st.floats(0.25, 0.9)  # of the n − 1 neighbours that a point can have


@given(X=clouds(), share=shares)
def test_p_agrees_with_scikit_learn(X, share):
    target = share * (len(X) - 1)
    distances = pairwise_distances(X, metric="sqeuclidean")
    expected = squareform(_t_sne._joint_probabilities(distances, target, verbose=0))
    assert_allclose(reference.joint_probabilities(X, target), expected, rtol=2e-3, atol=1e-6)


@given(X=clouds(), spread=st.sampled_from([1e-4, 1, 50]))
def test_cost_and_gradient_agree_with_scikit_learn(X, spread):
    n = len(X)
    P = reference.joint_probabilities(X, n / 3)
    E = np.random.default_rng(n).normal(scale=spread, size=(n, 2))
    cost, gradient = _t_sne._kl_divergence(E.ravel(), squareform(P), 1, n, 2)
    assert reference.kl_divergence(P, reference.map_probabilities(E)) == pytest.approx(cost)
    assert_allclose(reference.tsne_gradient(P, E).ravel(), gradient, rtol=1e-6, atol=1e-13)


@given(E=clouds())
def test_q_agrees_with_scikit_learn(E):
    # It never returns Q, but with all of P on one pair its cost is log(1/2 ÷ that pair's q).
    n, d = E.shape
    expected = [
        np.exp(-_t_sne._kl_divergence(E.ravel(), pair / 2, 1, n, d)[0]) / 2
        for pair in np.eye(n * (n - 1) // 2)
    ]
    assert_allclose(reference.map_probabilities(E), squareform(expected), rtol=1e-8)


@given(X=clouds(), k=st.integers(2, 7))
def test_the_fuzzy_union_agrees_with_umap_learn(X, k):
    from umap.umap_ import fuzzy_simplicial_set

    distances = pairwise_distances(X).astype(np.float32)
    nearest = np.ascontiguousarray(distances.argsort(axis=1)[:, :k])
    lengths = np.take_along_axis(distances, nearest, axis=1)
    graph = partial(fuzzy_simplicial_set, X, k, None, "euclidean", {}, nearest, lengths)
    directed, union = (graph(apply_set_operations=join)[0].toarray() for join in (False, True))
    assert_allclose(reference.fuzzy_union(directed), union, atol=1e-6)


@given(X=clouds(), share=shares, scale=st.sampled_from([1e-9, 1, 1e9]))
def test_sigmas_reach_the_perplexity_at_any_scale(X, share, scale):
    D2, target = reference.squared_distances(X * scale), share * (len(X) - 1)
    rows = reference.neighbor_probabilities(D2, reference.find_sigmas(D2, target))
    assert_allclose(reference.perplexity(rows), target, rtol=1e-4)
    assert not np.diag(rows).any()


def test_a_row_sums_to_one_where_every_exponential_underflows():
    D2 = reference.squared_distances([[0], [1000], [3000]])
    assert_array_equal(
        reference.neighbor_probabilities(D2, [1, 1, 1]), [[0, 1, 0], [1, 0, 0], [0, 1, 0]]
    )


def test_perplexity_counts_equally_likely_neighbours():
    assert_allclose(reference.perplexity([[1, 0, 0, 0], [0.5, 0, 0.5, 0], [0.25] * 4]), [1, 2, 4])


def test_the_whole_descent_is_as_good_as_scikit_learns():
    X = load_digits().data[:200]
    theirs = TSNE(method="exact", max_iter=500, random_state=0).fit(X)
    E = reference.tsne(X)
    cost = reference.kl_divergence(
        reference.joint_probabilities(X, 30), reference.map_probabilities(E)
    )
    assert cost < 1.2 * theirs.kl_divergence_
    assert trustworthiness(X, E) > trustworthiness(X, theirs.embedding_) - 0.01


def test_the_seed_decides_the_map_and_each_step_is_kept():
    steps = list(reference.tsne_steps(POINTS, 4, steps=20))
    assert len({E.tobytes() for E in steps}) == 20
    assert_array_equal(reference.tsne(POINTS, 4, steps=20), steps[-1])
    assert not np.allclose(reference.tsne(POINTS, 4, steps=20, seed=1), steps[-1])


@pytest.mark.parametrize("steps", [500, 4000])
def test_a_small_map_never_shrinks_into_round_off(steps):
    X = np.random.default_rng(0).normal(size=(35, 10))
    for E in reference.tsne_steps(X, 30, steps):
        assert len(np.unique(E, axis=0)) == len(X)
    P = reference.joint_probabilities(X, 30)
    cost = reference.kl_divergence(P, reference.map_probabilities(E))
    assert cost < 1.2 * TSNE(method="exact", random_state=0).fit(X).kl_divergence_


def test_a_few_repeated_rows_are_mapped_side_by_side():
    X = np.random.default_rng(0).normal(size=(60, 5))
    E = reference.tsne(np.vstack([X, X[:3]]), 10)
    assert reference.nearest_neighbors(E, 1)[-3:, 0].tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: reference.neighbor_probabilities(POINTS, np.ones(12)), "cuadrada"),
        (lambda: reference.neighbor_probabilities(-D2, np.ones(12)), "nunca negativas"),
        (lambda: reference.neighbor_probabilities(D2, np.ones(3)), "12 números"),
        (lambda: reference.neighbor_probabilities(D2, np.zeros(12)), "mayor que 0"),
        (lambda: reference.perplexity(P), "Cada fila de P debe sumar 1"),
        (lambda: reference.find_sigmas(D2, 30), "entre 1 y 11"),
        (lambda: reference.find_sigmas(D2, "5"), "La perplejidad debe ser un número"),
        (lambda: reference.joint_probabilities(POINTS.repeat(6, axis=0), 3), "filas repetidas"),
        (lambda: reference.fuzzy_union(D2), "entre 0 y 1"),
        (lambda: reference.kl_divergence(P, P[1:]), "la misma forma"),
        (lambda: reference.kl_divergence(P, -P), "negativos"),
        (lambda: reference.tsne_gradient(P, POINTS[1:]), "una fila por punto"),
        (lambda: reference.tsne(POINTS[0]), "una tabla"),
        (lambda: reference.tsne(POINTS * np.nan), "NaN"),
        (lambda: reference.tsne(np.ones((40, 3))), "son iguales"),
        (lambda: reference.tsne(POINTS, 4, steps=0), "steps debe ser un entero positivo"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("job", [reference.tsne, reference.joint_probabilities])
def test_a_job_too_large_for_memory_is_refused(job, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=2**30))
    with pytest.raises(MemoryError, match="70000 × 70000"):
        job(np.arange(140_000).reshape(-1, 2), 30)
