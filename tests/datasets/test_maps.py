"""The saved maps, held to the script that makes them."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from sombras import reference
from sombras.datasets import maps
from tools import build_maps

RECIPES = {
    **{
        f"experiment {maps.map_name(data, method, **parameters)}": (data, method, parameters)
        for data, method, parameters in build_maps.experiment_recipes()
    },
    **{
        f"gallery {maps.map_name(data, method, **parameters)}": (data, method, parameters)
        for data, method, parameters in build_maps.gallery_recipes()
    },
}
QUICK = {
    "experiment pure_noise tsne perplexity=5 init=pca random_state=0",
    "experiment pure_noise umap n_neighbors=5 min_dist=0.1 random_state=0",
    "experiment digits pca",
    "gallery swiss_roll umap n_neighbors=5 min_dist=0.8 random_state=0",
    "gallery mnist pca",
}


def character(X, E):
    """What survives a change of processor or version, which moves every point of a map."""
    spacing = np.linalg.norm(E - E[reference.nearest_neighbors(E, 1)[:, 0]], axis=1)
    kept = [reference.neighborhood_preservation(X, E, k) for k in (5, 30)]
    return kept, np.median(spacing)


def test_each_file_holds_what_the_script_makes_and_no_more():
    saved = set()
    for kind, name in [("experiment", maps.EXPERIMENTS_FILE), ("gallery", maps.GALLERY_FILE)]:
        with np.load(build_maps.FOLDER / name) as file:
            saved |= {f"{kind} {key[:-5]}" for key in file if key.endswith("/grid")}
    assert saved == {*RECIPES, "gallery descent"}
    assert saved > QUICK


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in RECIPES],
)
def test_the_script_draws_a_map_like_the_saved_one(name):
    data, method, parameters = RECIPES[name]
    load = maps.gallery_map if name.startswith("gallery") else maps.experiment_map
    saved, (fresh, _) = load(data, method, **parameters), build_maps.compute(*RECIPES[name])
    if method == "pca":
        np.testing.assert_allclose(saved, fresh, atol=np.abs(fresh).max() / build_maps.GRID)
        return
    X = build_maps.load_points(data)
    (saved_kept, saved_spacing), (kept, spacing) = character(X, saved), character(X, fresh)
    assert saved_kept == pytest.approx(kept, abs=0.06)
    assert saved_spacing == pytest.approx(spacing, rel=0.3)


@pytest.mark.parametrize("data", build_maps.GALLERY)
def test_the_saved_scores_and_neighbours_are_those_of_the_data(data):
    X = build_maps.load(data)[0]
    saved, fresh = maps.gallery_neighbors(data), build_maps.true_neighbors(data)
    for column in (0, -1):  # by distance, since tied neighbours may come in either order
        lengths = [np.linalg.norm(X - X[each[:, column]], axis=1) for each in (saved, fresh)]
        np.testing.assert_allclose(*lengths)
    for method, parameters in [("pca", {}), ("tsne", {}), ("umap", {"n_neighbors": 5})]:
        scores = maps.gallery_scores(data, method, **parameters)
        assert scores.pop("seconds") >= 0
        expected = build_maps.score(data, maps.gallery_map(data, method, **parameters))
        assert scores == pytest.approx(expected, abs=0.002)


def test_the_descent_is_the_references():
    saved, fresh = maps.load_descent(), build_maps.compute_descent()
    np.testing.assert_array_equal(saved.steps, fresh.steps)
    np.testing.assert_allclose(saved.costs, fresh.costs, rtol=0.05)
    early = saved.steps <= 125  # after that, round-off sends each processor its own way
    for ours, theirs in zip(saved.maps[early], fresh.maps[early], strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-3 * pdist(theirs).max())


def test_defaults_and_spellings_name_the_same_map():
    spelled = maps.gallery_map("digits", "umap", min_dist=0, n_neighbors=15.0)
    np.testing.assert_array_equal(spelled, maps.gallery_map("digits", "umap", min_dist=0.0))


def test_a_caller_cannot_spoil_the_saved_maps():
    maps.gallery_map("digits", "pca")[:] = 0
    maps.load_descent().costs[:] = 0
    assert maps.gallery_map("digits", "pca").any() and maps.load_descent().costs.all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: maps.gallery_map("digits", "tsne", perplexity=7), "(?s)TSNE.*perplexity=100"),
        (lambda: maps.gallery_map("iris", "pca"), "(?s)no viene calculado.*mnist pca"),
        (lambda: maps.experiment_map("digits", "t-SNE"), "'pca', 'tsne', 'umap'"),
    ],
)
def test_a_map_that_is_not_saved_is_refused_with_those_that_are(call, message):
    with pytest.raises(ValueError, match=message):
        call()
