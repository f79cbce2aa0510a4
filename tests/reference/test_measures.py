import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from sombras import reference
from sombras.checks.samples import cloud

generators = st.integers(0, 2**32).map(np.random.default_rng)


@given(generators)
def test_standardize_agrees_with_standard_scaler(rng):
    X = np.column_stack([cloud(rng, 9, 3), np.full(9, 0.1)])
    assert_allclose(reference.standardize(X), StandardScaler().fit_transform(X), atol=1e-10)


@given(generators, st.floats(0.05, 0.99))
def test_components_needed_agrees_with_scikit_learn(rng, threshold):
    X = cloud(rng, 30, 8)
    ratios = PCA().fit(X).explained_variance_ratio_
    assert reference.components_needed(ratios, threshold) == PCA(threshold).fit(X).n_components_


@given(generators)
def test_reconstruction_agrees_with_scikit_learn(rng):
    train, new = cloud(rng, 20, 5), cloud(rng, 8, 5)
    model = PCA(2).fit(train)
    errors = ((new - model.inverse_transform(model.transform(new))) ** 2).mean(axis=1)
    assert_allclose(reference.reconstruction_errors(new, model.mean_, model.components_), errors)
    assert_array_equal(reference.find_anomalies(train, new, 2, 3), np.argsort(errors)[:-4:-1])


@given(generators)
def test_pipeline_accuracy_agrees_with_cross_validation(rng):
    X, y, folds = cloud(rng, 31, 5), rng.integers(3, size=31), np.arange(31) % 3
    pipeline = make_pipeline(PCA(2), KNeighborsClassifier(1))
    theirs = cross_val_score(pipeline, X, y, cv=PredefinedSplit(folds)).mean()
    assert reference.pipeline_accuracy(X, y, 2, folds) == pytest.approx(theirs)


@given(generators, st.sampled_from([7, 620]))
def test_distances_and_neighbours_agree_with_scikit_learn(rng, n):
    X = cloud(rng, n, 3)
    distances = pairwise_distances(X)
    assert_allclose(reference.squared_distances(X + 1e6), distances**2, atol=1e-7)
    contrast = distances.max() / distances[distances > 0].min()
    assert reference.distance_contrast(X) == pytest.approx(contrast, rel=1e-5)
    theirs = NearestNeighbors(n_neighbors=4).fit(X).kneighbors(return_distance=False)
    assert_array_equal(reference.nearest_neighbors(X, 4), theirs)


def test_the_digits():
    X, y = load_digits(return_X_y=True)
    assert round(reference.neighbor_agreement(X, y), 3) == 0.988
    assert round(reference.neighbor_agreement(reference.pca(X, 2)[0], y), 3) == 0.587
    between = pairwise_distances(pd.DataFrame(X).groupby(y).mean())
    assert [reference.nearest_class(X, y, digit) for digit in range(10)] == list(
        between.argsort(axis=1)[:, 1]
    )


def test_small_cases_worked_by_hand():
    assert reference.components_needed([0.7, 0.2, 0.1], 0.9) == 2
    assert reference.elbow([0.5, 0.35, 0.05, 0.05, 0.05]) == 2
    assert reference.choose_k([20, 5, 10], [0.9, 0.7, 0.89], 0.01) == 10
    assert reference.compression_ratio(10, 4, 1) == 40 / 18
    assert reference.group_width([[0, 0], [6, 8]]) == 5
    assert reference.neighbor_agreement([[0], [0], [5], [6]], [1, 2, 3, 3]) == 0.5
    assert reference.neighborhood_preservation([[0], [1], [3]], [[0], [2], [3]], 1) == 2 / 3


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: reference.components_needed([0.6, 0.4], 95), "fracción"),
        (lambda: reference.components_needed([60, 40], 0.9), "suman 100"),
        (lambda: reference.components_needed([0.3, 0.2], 0.9), "no llega"),
        (lambda: reference.choose_k([1, 2], [0.5], 0.1), "2 números"),
        (lambda: reference.distance_contrast([[1, 1], [1, 1], [2, 0]]), "filas iguales"),
        (lambda: reference.nearest_class([[0], [1]], [4, 5], 6), "etiqueta 6"),
        (lambda: reference.neighbor_agreement([[0], [1]], [1]), "un valor por fila"),
        (lambda: reference.neighborhood_preservation([[0], [1]], [[0], [1]], 2), "entre 1 y 1"),
        (lambda: reference.pipeline_accuracy(np.eye(4), [0] * 4, 1, [0] * 4), "2 pliegues"),
        (lambda: reference.compression_ratio(10, 4, 5), "entre 1 y 4"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
