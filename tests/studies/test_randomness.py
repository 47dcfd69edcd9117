import random
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings

import genenetval_cy as gnv
from genenetval_cy.studies import noise
from tests.studies.examples import WIRED, edge_lists, kegg, plain_validity, regulator_source, scored


@pytest.mark.parametrize(("pathway", "level"), [("global", 2), ("sce00001", 3)])
def test_mean_and_spread_match_networks_that_are_really_built(pathway, level):
    table = noise(scored(pathway=pathway, level=level), draws=1000).table
    rng, reference = random.Random(0), kegg().graph(pathway)
    real = [tuple(sorted(edge)) for edge in WIRED]
    possible = list(combinations(sorted({gene for edge in real for gene in edge}), 2))
    for row in table.iloc[[3, 7, 10]].itertuples():
        validities = []
        for _ in range(800):
            kept = rng.sample(real, len(real) - row.replaced)
            added = rng.sample([pair for pair in possible if pair not in kept], row.replaced)
            validities.append(plain_validity(kept + added, reference, level))
        assert row.mean == pytest.approx(np.nanmean(validities), abs=0.035)
        assert row.sd == pytest.approx(np.nanstd(validities), abs=0.025)


@settings(max_examples=20)
@given(edge_lists)
def test_the_ten_steps_start_from_the_network_itself(edges):
    result = scored(edges)
    table = noise(result, draws=3).table
    assert table["noise"].tolist() == [step / 10 for step in range(11)]
    assert table.loc[0, ["mean", "sd"]].tolist() == pytest.approx([result.validity, 0])
    assert table["replaced"].iloc[-1] == result.matching.pairs.count


def test_a_complete_network_cannot_change():
    study = noise(scored(list(combinations(["g0", "g1", "g2", "g5", "x0"], 2))), draws=20)
    assert study.table["mean"].nunique() == 1
    assert "says little about its wiring" in " ".join(study.summary())


def test_draws_that_judge_nothing_are_left_out():
    study = noise(scored(pathway="sce00003", level=1), draws=50)
    assert 0 < study.table["draws"].iloc[-1] < 50
    assert "not in the means" in study.summary()[-1]


def test_a_pathway_that_judges_nothing_is_refused():
    with pytest.raises(gnv.InputError, match="sce00003"):
        noise(scored(WIRED[:5], pathway="sce00003"))


def test_yeast_validity_falls_at_every_step(data):
    path, maps = data / "networks/biogrid-yeast.csv", data / "kgml/sce-2020"
    means = noise(gnv.score(path, maps, pathway="sce04111")).table["mean"]
    assert means.is_monotonic_decreasing
    assert means.iloc[-1] < 0.2 < 0.8 < means.iloc[0]


@pytest.mark.parametrize("source", ["pathways", "regulators"])
def test_noise_in_a_directed_network_joins_its_regulators_to_its_targets(source):
    edges = [("g0", "g1"), ("g0", "g5"), ("g1", "g2"), ("g5", "g0"), ("g6", "g7"), ("g6", "x0")]
    reference = kegg() if source == "pathways" else regulator_source(WIRED[:8])
    regulators, targets = ({edge[end] for edge in edges} for end in (0, 1))
    every = gnv.score(list(product(regulators, targets)), reference, directed=True)
    result = gnv.score(edges, reference, directed=True)
    end = noise(result, draws=1000).table.iloc[-1]
    share = every.scores.judged / every.matching.pairs.count
    assert end["judged"] == pytest.approx(share * result.matching.pairs.count, rel=0.03)
    assert end["mean"] == pytest.approx(every.validity, abs=0.04)
