import numpy as np
import pytest

from sombras.datasets.shapes import narrow_and_wide
from tests.support.lessons import lesson_fixture
from tests.support.prose import about

lesson = lesson_fixture("08_lo_que_un_mapa_no_dice")


def test_runs_cleanly(lesson):
    lesson.assert_sound()


def test_prose_quotes_the_run(lesson):
    ratio = "far_over_near(views[{!r}])".format
    lesson.assert_quotes(
        {
            "10 dimensiones": "sizes.shape[1]",
            "de 10,0 en los datos": "data_ratio",
            "cerca de 1 en el mapa": about("map_ratio", 0.1),
            "en 2,0 con": ratio("t-SNE, perplejidad 30"),
            "en 1,0 con perplejidad": ratio("t-SNE, perplejidad 5"),
            "1,0 con": ratio("UMAP"),
            "es el 9": "nearest_class(X, y, 0)",
            "dice que el 5": "nearest_class(tsne_map, y, 0)",
            "UMAP que el 2": "nearest_class(umap_map, y, 0)",
            "500 puntos": "len(noise)",
            "correcta es 0 %": "neighbor_agreement(twins, twin_labels)",
            "da 50 %": "np.mean(twin_labels[second] == twin_labels)",
            "del 98,8 %": "agreement['t-SNE']",
            "58,5 %": about("kept['t-SNE']", 0.002),  # tied neighbours may fall either way
            "49,6 %": about("kept['UMAP']", 0.002),
            "11,8 %": about("kept['PCA']", 0.002),
            "con 0,59": "correlation['PCA']",
            "con 0,51": "correlation['t-SNE']",
            "con 0,39": "correlation['UMAP']",
            "entre 0,36 y 0,39": "min(repeated['UMAP']), max(repeated['UMAP'])",
            "entre 0,42 y 0,46": "[f(repeated['t-SNE desde el azar']) for f in (min, max)]",
        },
        given=[
            "# 08",
            "35 minutos",
            "perplejidad 30",
            "perplejidad 5",
            "10 vecinos",
        ],
    )


def test_the_groups_are_the_activitys_and_their_scale_stays_in_the_sigmas(lesson):
    np.testing.assert_allclose(lesson.value("sizes"), narrow_and_wide()[0])
    ratio = lesson.value("sigmas[group == 1].mean() / sigmas[group == 0].mean()")
    assert ratio == pytest.approx(10, abs=0.3)


def test_turning_or_mirroring_a_map_costs_nothing(lesson):
    assert len({line.split()[-1] for line in lesson.output("axes-code").splitlines()}) == 1


def test_the_seed_matters_only_from_a_random_start(lesson):
    shift = lesson.value("shift")
    assert shift["pca"] == 0 and shift["random"] > 0.5
    assert len(set(lesson.value("[nearest_class(E, y, 0) for E in restarts]"))) > 1


def test_the_sampled_pairs_give_the_correlation_of_all_of_them(lesson):
    whole = lesson.value("{m: spearmanr(pdist(X), pdist(E))[0] for m, E in digit_maps.items()}")
    assert lesson.value("correlation") == pytest.approx(whole, abs=0.015)


def test_its_measures_are_the_references(lesson):
    assert lesson.value("agreement['UMAP'] == reference.neighbor_agreement(umap_map, y)")
    expected = lesson.value("reference.neighborhood_preservation(X, umap_map, 10)")
    assert lesson.value("kept['UMAP']") == pytest.approx(expected, abs=0.002)
    assert lesson.value("np.isclose(group_width(sizes), reference.group_width(sizes))")


def test_the_island_of_ones_has_a_base_and_stays_apart_in_every_map(lesson):
    assert lesson.value("X[island, -8:].sum(1).mean() / X[mainland, -8:].sum(1).mean()") > 1.5
    for name in ("tsne_map", "restarts[0]", "umap_map"):
        gap = f"np.linalg.norm({name}[island].mean(0) - {name}[mainland].mean(0))"
        assert lesson.value(f"{gap} / group_width({name}[mainland])") > 3
