import json

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import genenetval_cy as gnv
from genenetval_cy import columns
from tests.references.kegg.kgml_text import box, chain, folder_of, kgml

GENES = st.sampled_from([f"G{n}" for n in range(14)])
EDGES = st.lists(st.tuples(GENES, GENES), max_size=25).map(lambda edges: [("G0", "G1"), *edges])


def plain_levels(edges, graph):
    """The method read plainly: a distance, None for no path, or "unjudged"."""
    lengths = {gene: nx.single_source_shortest_path_length(graph, gene) for gene in graph}
    return [
        lengths[a].get(b) if a != b and a in graph and b in graph else "unjudged" for a, b in edges
    ]


def plain_scores(edges, graph, level):
    levels = plain_levels({tuple(sorted(edge)) for edge in edges}, graph)
    hits = [levels.count(i) for i in range(1, level + 1)]
    judged = len(levels) - levels.count("unjudged")
    cumulative = sum(count / i for i, count in enumerate(hits, start=1))
    validity = cumulative / (cumulative + judged - sum(hits)) if judged else None
    return judged, hits, judged - sum(hits), pytest.approx(validity)


def our_scores(result):
    return result.scores.judged, result.scores.hits, result.scores.failures, result.validity


@given(EDGES, EDGES, st.integers(1, 6))
def test_levels_and_scores_agree_with_networkx(edges, reference, level):
    graph = nx.Graph(edge for edge in reference if edge[0] != edge[1])
    result = gnv.score(edges, reference, level=level)
    assert our_scores(result) == plain_scores(edges, graph, level)
    for row, expected in zip(result.edges.itertuples(), plain_levels(edges, graph), strict=True):
        if expected == "unjudged":
            assert (row.status, pd.isna(row.level), pd.isna(row.score)) == (expected, True, True)
        elif expected is None:
            assert (row.status, pd.isna(row.level), row.score) == ("failure", True, 0)
        else:
            outcome = ("hit", 1 / expected) if expected <= level else ("failure", 0)
            assert (row.level, row.status, row.score) == (expected, *outcome)


@given(EDGES, st.lists(st.lists(GENES, min_size=2, max_size=9, unique=True), max_size=4))
def test_all_pathways_at_once_agree_with_networkx(tmp_path_factory, edges, routes):
    routes = [["G0", "G1"], *routes]
    maps = [chain(route, number=f"0000{n}") for n, route in enumerate(routes)]
    result = gnv.score(edges, folder_of(tmp_path_factory.mktemp("maps"), *maps))
    for n, route in enumerate(routes):
        judged, *rest = expected = plain_scores(edges, nx.path_graph(route), 2)
        assert our_scores(result.rescore(pathway=f"tst0000{n}")) == expected
        assert (f"tst0000{n}" in result.pathways.index) == bool(judged)
        if judged:
            row = result.pathways.loc[f"tst0000{n}"]
            assert [[row.hits_1, row.hits_2], row.failures, row.validity] == rest


@pytest.mark.parametrize(
    "graph",
    [
        nx.path_graph(62),
        nx.path_graph(64),
        nx.path_graph(400),
        nx.lollipop_graph(30, 300),
        nx.gnm_random_graph(700, 800, seed=1),
        nx.gnm_random_graph(300, 40_000, seed=1),
    ],
    ids=str,
)
def test_long_paths_and_larger_graphs_are_exact(graph):
    graph = nx.Graph((f"G{a}", f"G{b}") for a, b in graph.edges)
    edges = [(a, b) for a in list(graph)[::37] for b in graph]
    result = gnv.score(edges, graph, level=350)
    expected = [level if isinstance(level, int) else 0 for level in plain_levels(edges, graph)]
    assert result.edges.level.fillna(0).tolist() == expected
    assert our_scores(result) == plain_scores(edges, graph, 350)


def test_nothing_judged_is_undefined_not_zero():
    result = gnv.score([("A", "X")], [("A", "B")], draws=5)
    assert result.validity is None
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["global"]["validity"] is None
    assert "undefined" in result.summary()[0]


def test_two_names_of_one_gene_are_one_gene(tmp_path):
    result = gnv.score(
        [("A", "B"), ("tst:A", "B"), ("A", "tst:A")], folder_of(tmp_path, chain("AB"))
    )
    assert result.scores.judged == result.matching.pairs.count == 1
    assert result.edges.status.tolist() == ["hit", "hit", "unjudged"]


def test_suggested_edges_never_count():
    table = pd.DataFrame(
        {"source": list("AA"), "target": list("BD"), columns.SUGGESTED: [True, None]}
    )
    result = gnv.score(table, nx.path_graph("ABCD"))
    assert (result.validity, result.edges.status.tolist()) == (0, ["unjudged", "failure"])


def test_a_users_column_named_like_ours_is_kept():
    table = pd.DataFrame({"source": ["A"], "target": ["B"], "status": ["mine"]})
    row = gnv.score(table, [("A", "B")]).edges.iloc[0]
    assert (row.input_status, row.status) == ("mine", "hit")


def test_the_best_node_column_is_used_unless_one_is_named():
    graph = nx.Graph([("n1", "n2")])
    nx.set_node_attributes(graph, {"n1": "A", "n2": "B"}, "display name")
    assert gnv.score(graph, [("A", "B")]).matching.name_column == "display name"
    with pytest.raises(gnv.InputError, match="no gene in common"):
        gnv.score(graph, [("A", "B")], name_column="name")


def test_a_reference_and_a_network_meet_through_a_name_table(tmp_path):
    table = tmp_path / "names.tsv"
    table.write_text("G1\tCDC28\nG2\tCLN1\nG3\tCLN2\n")
    for network, reference in [("G1 G3", "CDC28 CLN1 CLN2"), ("CDC28 CLN2", "G1 G2 G3")]:
        result = gnv.score([network.split()], nx.path_graph(reference.split()), names=table)
        assert result.scores.hits == [0, 1]


def test_overview_maps_come_last_in_either_order(tmp_path):
    maps = chain("ABCD", number="01100"), chain("AB", number="00001"), chain("ACBD", number="00002")
    result = gnv.score(nx.path_graph("ABCD"), folder_of(tmp_path, *maps), rank_by="validity")
    assert (
        result.pathways.index[-1] == result.rescore(rank_by="fit").pathways.index[-1] == "tst01100"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": 0}, "level is 0"),
        ({"level": 1.5}, "whole number"),
        ({"draws": -1}, "draws"),
        ({"null": "other"}, "degree, genes"),
        ({"pathway": "tst00011"}, "Did you mean tst0000"),
        ({"pathway": "tst00002"}, "links no genes"),
        ({"name_column": "symbol"}, "no node column"),
    ],
)
def test_bad_options_name_their_cause(tmp_path, options, message):
    maps = folder_of(tmp_path, chain("AB"), kgml(box("C"), number="00002"))
    with pytest.raises(gnv.InputError, match=message):
        gnv.score([("A", "B")], maps, **options)


def test_a_reference_past_the_limit_is_refused():
    with pytest.raises(gnv.InputError, match="limit is 40,000"):
        gnv.load_reference([(f"A{n}", f"B{n}") for n in range(20_001)])


def test_every_expected_score_is_reproduced(data):
    expected = pd.read_csv(data / "expected" / "scores.tsv", sep="\t", dtype={"hits": str})
    for (network, copy), rows in expected.groupby(["network", "kgml"]):
        first = gnv.score(data / "networks" / f"{network}.csv", data / "kgml" / copy)
        for row in rows.itertuples():
            hits = [int(count) for count in row.hits.split(",")]
            validity = pytest.approx(row.validity, abs=1e-6)
            result = first.rescore(level=row.level, pathway=row.pathway)
            assert our_scores(result) == (row.judged, hits, row.failures, validity), row
