import pytest
from hypothesis import given
from hypothesis import strategies as st

from genenetval_cy.errors import InputError
from tests.io.reading import PAIRS, lines, pairs, read

ORFS = [(f"YAL{n:03}W", f"YBR{n // 2:03}C") for n in range(30)]
IDS = [("7157", "1017"), ("1017", "595"), ("595", "1019")]
MOUSE = [("Dab2", "Mrc1"), ("Actb", "Mrc1")]
LOWER = [(a.lower(), b.lower()) for a, b in PAIRS]


@pytest.mark.parametrize(
    ("header", "body"),
    [
        (("Gene1", "Gene2"), MOUSE),
        (("GENEA", "GENEB"), PAIRS),
        (("V1", "V2"), PAIRS),
        (("from", "to"), LOWER),
        (("TF", "TARGET"), PAIRS),
        (("Quelle", "Ziel"), PAIRS),
        (("a", "b"), PAIRS),
        (("left side", "right side"), MOUSE),
        (("ALPHA", "OMEGA"), ORFS),
        (("ID1", "ID2"), ORFS),
        (("HEAD", "TAIL"), IDS),
        (("0", "1"), PAIRS),
        (("起点", "终点"), PAIRS),
    ],
)
def test_a_header_is_not_an_edge(tmp_path, header, body):
    assert pairs(read(tmp_path, lines([header, *body]))) == body


@pytest.mark.parametrize(
    "rows",
    [
        [("A", "B"), ("C", "D")],
        [("a", "b")],
        [("gene1", "gene2"), ("gene3", "gene4")],
        [("geneA", "geneB"), ("geneB", "geneC")],
        [("EGFR", "KRAS"), *PAIRS],
        [("SRC", "TF"), *PAIRS],
        [("ID1", "ID2"), ("ID2", "SMAD4")],
        [("C1orf43", "C9orf72"), *PAIRS],
        [("Gapdh", "Myc"), *MOUSE],
        [("egfr", "kras"), *LOWER],
        [("hxk1", "pgi1"), *PAIRS],
        [("TP53", "4193"), *IDS],
        [("0", "1"), ("1", "2")],
        [("1-Mar", "HXK2"), *PAIRS],
    ],
)
def test_a_first_edge_is_not_a_header(tmp_path, rows):
    assert pairs(read(tmp_path, lines(rows))) == rows


def test_headings_that_are_also_genes_are_not_guessed(tmp_path):
    text = lines([("ID1", "ID2"), *PAIRS])
    with pytest.raises(InputError, match="headings or two genes"):
        read(tmp_path, text)
    assert pairs(read(tmp_path, text, source_column="id1")) == PAIRS


SYMBOLS = st.from_regex(r"[B-H][A-Z]{2}[0-9]{1,2}", fullmatch=True)


@given(
    st.lists(st.tuples(SYMBOLS, SYMBOLS), min_size=1, max_size=8),
    st.sampled_from([[], [("node1", "node2")], [("Erstes", "Zweites")]]),
    st.sampled_from(",;\t "),
)
def test_any_list_of_symbols_reads_back(tmp_path, edges, header, separator):
    assert pairs(read(tmp_path, lines(header + edges, separator))) == edges
