import pandas as pd
import pytest

import genenetval_cy as gnv
from genenetval_cy.errors import InputError
from genenetval_cy.io.read import read_network
from genenetval_cy.io.writing.csv_files import write_csv
from genenetval_cy.report.cx2 import render_cx2
from tests.io.reading import EDGES, PAIRS, lines, pairs, read, weights

IDS = [("7157", "1017"), ("1017", "595"), ("595", "1019"), ("7157", "4193")]
TF_TARGETS = [(f"TF{n // 6}X", f"YAL{n:03}W") for n in range(18)]


@pytest.mark.parametrize("edges", [PAIRS, IDS, TF_TARGETS], ids=["symbols", "ids", "bipartite"])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{a},pp,{b}"),
        ("", "{a},touches,{b}"),
        ("", "{a},{b},touches"),
        ("", "{a},-1,{b}"),
        ("", "{n},{a},{b}"),
        ("", "{id},{a},{b},0.5"),
        ("target,regulator", "{b},{a}"),
        ("gene_a,gene_b,source", "{a},{b},BioGRID"),
        ("TF,target,source,kind", "{a},{b},TRRUST,TF"),
        ("count1,count2,node1,node2", "{n},3,{a},{b}"),
        ("Interaction ID,first,second", "EBI-{id},{a},{b}"),
    ],
)
def test_the_columns_of_genes_are_found(tmp_path, edges, header, row):
    rows = [row.format(a=a, b=b, n=n, id=90_000 + 7 * n) for n, (a, b) in enumerate(edges)]
    assert pairs(read(tmp_path, "\n".join([header, *rows, ""]))) == edges


def test_the_user_can_choose_the_columns(tmp_path):
    text = "source,target,alias,mi,pvalue\nA,B,X,0.5,0.01\nB,C,Y,0.7,0.2\n"
    network = read(tmp_path, text, source_column="ALIAS", target_column="1", weight="pvalue", top=1)
    assert pairs(network) == [("X", "A")]
    assert pairs(read(tmp_path, text, target_column="alias")) == [("A", "X"), ("B", "Y")]
    with pytest.raises(InputError, match=r"no column 'gene'\. Choose from: source, target"):
        read(tmp_path, text, source_column="gene")
    with pytest.raises(InputError, match="holds no gene names"):
        read(tmp_path, text, source_column="mi")


@pytest.mark.parametrize("header", ["", "TF,target,label\n", "from,to,weight\n"])
def test_zeros_are_not_edges(tmp_path, header):
    network = read(tmp_path, header + "G1,G2,1\nG1,G3,0\nG2,G4,1\n")
    assert pairs(network) == [("G1", "G2"), ("G2", "G4")]
    assert "G3" not in network.nodes
    assert "Left out 1 of 3 rows, which have a weight of 0." in network.notes


@pytest.mark.parametrize("heading", ["pvalue", "known"])
def test_other_zeros_are_edges(tmp_path, heading):
    assert len(read(tmp_path, f"from,to,{heading}\nA,B,0\nB,C,1\n")) == 2


def test_rows_without_a_name_are_counted(tmp_path):
    network = read(tmp_path, lines([*EDGES, ("TDH1", "", 0.1), ("", "", "")]))
    assert pairs(network) == PAIRS
    assert "Left out 1 of 6 rows, which lack a gene name." in network.notes


@pytest.mark.parametrize(
    ("text", "directed"),
    [
        ("TF,target\nA,B\n", True),
        ("protein1,protein2\nA,B\n", False),
        ("fromNode,toNode,direction\nA,B,undirected\n", False),
        ("source,target,correlation\nA,B,0.5\n", False),
        ("A,B,0.5\nB,A,0.25\n", True),
        ("A,B,0.5\nB,A,0.5\n", False),
    ],
)
def test_direction(tmp_path, text, directed):
    assert read(tmp_path, text).directed is directed
    assert read(tmp_path, text, directed=not directed).directed is not directed


def test_a_table_of_names_is_not_a_network(tmp_path):
    with pytest.raises(InputError, match="no two columns of genes"):
        read(tmp_path, lines((f"G{n}", f"YAL{n:03}W") for n in range(150)))


@pytest.mark.parametrize("own", [{}, {"score": [0.0, 0.7, 0.2]}])
def test_our_own_edge_table_reads_back(tmp_path, own):
    edges = [("=A1", "B"), ("B", "-C"), ("@D", "NA")]
    frame = pd.DataFrame(edges, columns=["source", "target"]).assign(note=["+x", "y", "z"], **own)
    result = gnv.score(frame, gnv.load_reference(edges[:2]))
    again = read_network(write_csv(result.edge_table(evidence=True), tmp_path / "edges.csv"))
    assert pairs(again) == pairs(result.network)
    assert again.edge_columns["note"].tolist() == result.edges["note"].tolist()
    assert (weights(again) if again.weight else None) == ([0.7, 0.2] if own else None)


@pytest.mark.parametrize("directed", [False, True])
def test_our_own_cx2_reads_back(tmp_path, directed):
    result = gnv.score(EDGES, gnv.load_reference(PAIRS[:3]), directed=directed)
    again = read(tmp_path, render_cx2(result), "network.cx2")
    assert sorted(
        (*pair, w) for pair, w in zip(pairs(again), weights(again), strict=True)
    ) == sorted(EDGES)
    assert again.directed is directed
    assert again.positions.shape == (5, 2)


@pytest.mark.parametrize(
    ("rest", "weight"), [("pp,22909821", None), ("pp,0,0.5", None), ("pp,0.5", "column 4")]
)
def test_without_a_header_a_weight_is_taken_only_if_it_is_plain(tmp_path, rest, weight):
    assert read(tmp_path, f"AATF,BAX,{rest}\nBAX,ABL1,{rest}\n").weight == weight
