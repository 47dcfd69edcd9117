import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import genenetval_cy as gnv
from benchmarks import planted
from genenetval_cy.validity.ranking import pathway_fit
from genenetval_cy.validity.scores import Counts

SMALL, LARGE = [150, 20, 20], [4000, 400, 550]


def fit(counts, possible=SMALL, judged=300):
    observed = Counts(np.array([[judged, 0, 0], counts]))
    return pathway_fit(observed, Counts(np.array([[100_000, 0, 0], possible])))[1]


@given(st.lists(st.integers(0, 20), min_size=3, max_size=3), st.sampled_from([SMALL, LARGE]))
def test_fit_is_the_largest_log_likelihood_ratio(counts, possible):
    weight = np.array([1, 4, 2.5])
    share = np.append(0, np.geomspace(1e-5, 0.999, 20_000))[:, None]
    ratio = 1 - share + share * 100_000 * weight / (weight @ possible)
    likelihood = np.log(ratio) @ counts + (300 - sum(counts)) * np.log(1 - share[:, 0])
    assert fit(counts, possible) == pytest.approx(likelihood.max(), abs=1e-3)


def test_fit_grows_with_wiring_share_and_specificity():
    assert (
        fit([0, 20, 0]) > fit([0, 0, 20]) > fit([20, 0, 0]) > fit([0, 1, 0]) > fit([0, 0, 0]) == 0
    )
    assert fit([10, 10, 10], SMALL) > fit([10, 10, 10], LARGE)
    assert np.isfinite(fit([0, 20, 0], judged=20))


def test_the_cell_cycle_comes_first_and_meiosis_near_it(data):
    order = gnv.score(data / "networks/cell-cycle.csv", data / "kgml/sce-2020").pathways.index
    assert order[0] == "sce04111"
    assert "sce04113" in order[1:3]


def test_planted_pathways_are_found(data):
    table = planted.run(data, trials=50)
    assert table["fit"].mean() >= planted.TARGET
    assert (table["fit"] > table["validity"] + 0.5).all()
