import tracemalloc
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu

import genenetval_cy as gnv
from genenetval_cy.studies import roc
from genenetval_cy.studies.separation import MEASURES, _Ranking
from tests.studies.examples import GENES, WIRED, edge_lists, kegg, plain_validity, scored

scores = st.lists(st.sampled_from([np.nan, 0, 0.1, 0.25, 1 / 3, 0.5, 0.9, 1]), min_size=1)


def plain_scores(edges):
    rows = []
    for pathway in ("sce00001", "sce00002", "sce00003"):
        graph = kegg().graph(pathway)
        relations = nx.Graph(edge for edge in graph.edges if set(edge) != {"g18", "g19"})
        levels = [plain_validity(edges, graph, level) for level in (1, 2, 3, 4)]
        rows.append([plain_validity(edges, relations, 1), *levels])
    return np.array(rows)


def plain_area(positives, negatives):
    return mannwhitneyu(positives, negatives).statistic / len(positives) / len(negatives)


@settings(max_examples=20)
@given(edge_lists)
def test_positives_are_the_scores_in_every_wired_pathway(edges):
    study = roc(scored(edges), null="random", draws=1)
    np.testing.assert_allclose(study.scores[list(MEASURES)], plain_scores(edges))


@given(scores, scores, scores)
def test_areas_and_curves_are_exact_with_ties(positives, some, more):
    ranking = _Ranking(np.array(positives))
    ranking.add(np.array(some))
    ranking.add(np.array(more))
    real, null = np.nan_to_num(positives), np.nan_to_num(some + more)
    assert ranking.area() == pytest.approx(plain_area(real, null))
    curve = ranking.curve()
    assert np.trapezoid(curve["tpr"], curve["fpr"]) == pytest.approx(ranking.area())
    for threshold, rule, fpr, tpr in curve.itertuples(index=False):
        limit = threshold + (1e-9 if rule == "above" else -1e-9)
        assert (fpr, tpr) == pytest.approx((np.mean(null > limit), np.mean(real > limit)))
    judged = [[x for x in side if x == x] for side in (positives, some + more)]
    expected = plain_area(*judged) if all(judged) else np.nan
    assert ranking.judged_area() == pytest.approx(expected, nan_ok=True)


def test_areas_agree_with_random_networks_from_networkx():
    real = nx.Graph(WIRED)
    drawn = (nx.gnm_random_graph(len(real), len(WIRED), seed) for seed in range(300))
    renamed = (nx.relabel_nodes(graph, dict(enumerate(real))) for graph in drawn)
    negatives = np.nan_to_num(np.concatenate([plain_scores(graph.edges) for graph in renamed]))
    positives = np.nan_to_num(plain_scores(WIRED))
    expected = [plain_area(*sides) for sides in zip(positives.T, negatives.T, strict=True)]
    areas = roc(scored(), null="random", draws=3000).to_dict()["auc"]
    assert list(areas.values()) == pytest.approx(expected, abs=0.02)


def test_json_has_one_shape_and_a_null_ignores_the_others():
    one, three = (roc(scored(), null=null, draws=20).to_dict() for null in ("degree", None))
    assert list(one) == list(three)
    assert list(one["auc"]) == ["classical", "1", "2", "3", "4"]
    assert list(three["nulls"]) == ["random", "scale-free", "degree"]
    assert three["auc"] == three["nulls"]["random"]["auc"]
    assert three["nulls"]["degree"] == one["nulls"]["degree"]


def test_an_own_reference_is_one_pathway():
    chain = list(pairwise(GENES))
    study = roc(gnv.score(chain, chain), null=["genes", "degree"], draws=20)
    assert len(study.scores) == 1
    assert (study.table[list(MEASURES)] == 1).all(axis=None)


def test_maps_without_relations_leave_classical_precision_at_chance(tmp_path):
    (tmp_path / "map.xml").write_text(
        '<pathway name="path:sce00001" org="sce"><entry id="1" name="sce:a sce:b" type="gene"/>'
        '<entry id="2" name="sce:c" type="gene"/><entry id="3" type="group">'
        '<component id="1"/><component id="2"/></entry></pathway>',
        encoding="utf-8",
    )
    study = roc(gnv.score([("a", "b")], tmp_path), null="random", draws=5).to_dict()
    assert study["auc"]["classical"] == 0.5
    assert study["nulls"]["random"]["auc_judged_only"]["classical"] is None


def test_memory_does_not_grow_with_draws():
    result, peaks = scored(), []
    for draws in (512, 8192):
        tracemalloc.start()
        roc(result, null="degree", draws=draws)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


@pytest.mark.parametrize("options", [{"null": "any"}, {"null": 3}, {"draws": 0}, {"seed": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(gnv.InputError, match=next(iter(options))):
        roc(scored(), **options)


@pytest.mark.parametrize(
    ("name", "areas"),
    [
        ("yeastnet-v2", [0.811, 0.882, 0.844, 0.813, 0.790]),
        ("sgd", [0.703, 0.825, 0.782, 0.748, 0.727]),
        ("biogrid-yeast", [0.610, 0.764, 0.760, 0.765, 0.761]),
    ],
)
def test_yeast_areas_match_a_second_implementation(data, name, areas):
    result = gnv.score(data / f"networks/{name}.csv", data / "kgml/sce-2020")
    study = roc(result, null="random", draws=100)
    assert list(study.to_dict()["auc"].values()) == pytest.approx(areas, abs=0.02)
