import gzip
import json

import networkx as nx
import pytest

from genenetval_cy import columns
from genenetval_cy.errors import InputError
from genenetval_cy.io.read import read_network
from tests.io.formats import CX, GRAPHML, GRAPHS
from tests.io.reading import EDGES, PAIRS, pairs, read, weights


@pytest.mark.parametrize("extension", GRAPHS)
def test_order_orientation_columns_and_positions_are_kept(tmp_path, extension):
    network = read(tmp_path, gzip.compress(GRAPHS[extension].encode()), f"net.{extension}.gz")
    assert (network.name, network.directed) == ("net", False)
    assert pairs(network) == [("PGI1", "HXK1"), ("PFK1", "PGI1"), ("PGI1", "HXK1")]
    assert weights(network) == [0.5, 0.25, 0.75]
    assert list(network.nodes) == ["HXK1", "PGI1", "PFK1", "NA"]
    assert network.node_columns.to_dict("list") == {"size": [3, 3, 3, 3]}
    assert network.positions.tolist() == [[1, 2], [3, 4], [5, 6], [7, 8]]


@pytest.mark.parametrize("extension", GRAPHS)
def test_a_cut_file_is_refused(tmp_path, extension):
    with pytest.raises(InputError, match="cut short"):
        read(tmp_path, GRAPHS[extension][:-30], f"net.{extension}")


def save_cyjs(graph, path):
    path.write_text(json.dumps(nx.cytoscape_data(graph)), encoding="utf-8")


@pytest.mark.parametrize("save", [None, nx.write_graphml, nx.write_gml, save_cyjs])
def test_networkx_graphs_and_their_files(tmp_path, save):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(EDGES)
    graph.nodes["HXK1"]["essential"] = "no"
    if save:
        save(graph, tmp_path / "net")
    network = read_network(tmp_path / "net" if save else graph)
    assert (pairs(network), network.directed) == (PAIRS, True)
    assert weights(network) == [edge[2] for edge in EDGES]
    assert network.node_columns["essential"].dropna().tolist() == ["no"]


def test_our_score_is_not_a_weight():
    assert read_network(nx.Graph([("A", "B", {columns.SCORE: 0.5})])).weight is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GRAPHML.replace('target="11"', 'target="99"'), "node '99', which is not listed"),
        ('<?xml version="1.0"?><pathway/>', "KEGG map"),
        ('{"name": "x"}', "not cyjs"),
        (json.dumps([*CX, {"cySubNetworks": [{}, {}]}]), "several networks"),
        (json.dumps([*CX, {"status": [{"success": False}]}]), "export failed"),
        (json.dumps(CX[:1]), "no edges"),
    ],
)
def test_other_documents_are_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize("save", [nx.write_gexf, nx.write_pajek])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_gexf_and_pajek(tmp_path, save, kind):
    graph = kind()
    graph.add_weighted_edges_from(EDGES)
    save(graph, tmp_path / "net")
    network = read_network(tmp_path / "net")
    assert (pairs(network), network.directed) == (PAIRS, graph.is_directed())
    assert weights(network) == [edge[2] for edge in EDGES]


@pytest.mark.parametrize(
    ("links", "directed"), [("*Arcslist\n1 2 3\n", True), ("*Arcs\n*Edges\n1 2\n1 3\n", False)]
)
def test_pajeks_own_ways_to_list_edges(tmp_path, links, directed):
    network = read(tmp_path, '*Vertices 3\n1 "A"\n2 "B"\n3 "C"\n' + links)
    assert (pairs(network), network.directed) == ([("A", "B"), ("A", "C")], directed)
