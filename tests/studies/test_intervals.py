import numpy as np
import pytest
from scipy.stats import beta

from genenetval_cy.studies.intervals import validity_interval
from genenetval_cy.validity.scores import Counts


def test_level_one_gives_jeffreys_interval():
    (low,), (high,) = validity_interval(Counts(np.array([[30, 10]])), 0)
    assert (low, high) == pytest.approx(beta(10.5, 30.5).interval(0.95), abs=0.005)


def test_all_hits_leave_doubt_and_nothing_judged_is_undefined():
    low, high = validity_interval(Counts(np.array([[0, 3, 0], [0, 0, 0]])), 0)
    assert low[0] < 0.6 and high[0] == 1
    assert np.isnan([low[1], high[1]]).all()


def test_about_95_in_100_intervals_hold_the_truth():
    counts = np.random.default_rng(0).multinomial(40, [0.5, 0.2, 0.3], 400)
    low, high = validity_interval(Counts(counts), 0)
    truth = 0.35 / 0.85
    assert 0.92 < np.mean((low <= truth) & (truth <= high)) < 0.98
