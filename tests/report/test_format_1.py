"""format_1/ holds what release 1.0 wrote for its example. Every later release must open it."""

from pathlib import Path

import pytest

import genenetval_cy as gnv
from tests.io.reading import pairs, weights
from tests.small_example import example_network, example_pathways

STORED = Path(__file__).parent / "format_1"


@pytest.mark.parametrize("file", ["edges.csv", "network.cx2"])
def test_the_network_opens_whole_and_scores_the_same(file, tmp_path):
    network, original = gnv.read_network(STORED / file), example_network()
    assert (pairs(network), weights(network)) == (pairs(original), weights(original))
    result = gnv.score(network, example_pathways())
    assert (result.scores.judged, result.scores.hits, result.scores.failures) == (32, [14, 12], 6)
    assert not any(name.startswith("input_") for name in result.edges)
    gnv.write_outputs(result, tmp_path)
    assert pairs(gnv.read_network(tmp_path / file)) == pairs(original)


def test_the_cx2_keeps_its_layout_and_has_no_direction():
    network = gnv.read_network(STORED / "network.cx2")
    assert (network.positions.shape, network.directed) == ((30, 2), False)
