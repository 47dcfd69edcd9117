import pytest

from genenetval_cy.errors import InputError
from tests.io.reading import pairs, read


@pytest.mark.parametrize("name", ["net.SIF", "net.txt"])
def test_several_targets_and_lone_nodes(tmp_path, name):
    network = read(tmp_path, "A pp B  C\r\n\r\nD\r\nC pd NA\r\n", name)
    assert pairs(network) == [("A", "B"), ("A", "C"), ("C", "NA")]
    assert network.edge_columns["interaction"].tolist() == ["pp", "pp", "pd"]
    assert set(network.nodes) == {"A", "B", "C", "D", "NA"}


def test_tabs_allow_spaces_in_names(tmp_path):
    text = "source\tinteraction\ttarget\ncyclin B\tinteracts with\tCDK1\n"
    assert pairs(read(tmp_path, text, "net.sif")) == [("cyclin B", "CDK1")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A pp B\nB pp", "Line 2 .* no target"),
        ("A B 0.5\n", "weights"),
        ("A B pp\n", "plain table"),
    ],
)
def test_what_is_not_sif_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, "net.sif")


def test_a_title_is_not_an_edge(tmp_path):
    text = "My yeast network\nA pp B\nB pp C\n"
    assert pairs(read(tmp_path, text, "net.sif")) == [("A", "B"), ("B", "C")]


def test_only_edges_with_a_direction_get_arrows(tmp_path):
    network = read(tmp_path, "A pp B\nB pd C\nC pp D\n", "net.sif")
    assert (network.directed, network.arrows.tolist()) == (True, [False, True, False])
    assert network.take([0, 2]).arrows.tolist() == [False, False]
    assert not read(tmp_path, "source,interaction,target\nA,pp,B\n").directed
