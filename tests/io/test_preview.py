import pytest

from genenetval_cy.io.read import preview, read_network
from tests.io.reading import CASES, pairs


@pytest.mark.parametrize(
    "file", sorted(set(CASES.iterdir()) - {CASES / "expected.tsv"}), ids=lambda file: file.name
)
def test_what_a_preview_shows_can_be_passed_back(file):
    shown = preview(file)
    assert shown.rows and all(len(row) == len(shown.headings) for row in shown.rows)
    if file.name == "gene_list.csv":
        assert (shown.option, shown.edges) == ("source_column", 0)
        return
    network = read_network(file)
    again = read_network(
        file,
        source_column=shown.source,
        target_column=shown.target,
        weight=shown.weight,
        order=shown.order,
        directed=shown.directed,
    )
    assert (pairs(again), again.weight, len(again)) == (pairs(network), network.weight, shown.edges)


def test_a_preview_follows_the_choices_and_counts_before_the_cut(tmp_path):
    (tmp_path / "net.txt").write_text("A B 3.5\nB C -7\n")
    shown = preview(tmp_path / "net.txt", source_column="column 2", directed=True, top=1)
    assert shown.headings == ["column 1", "column 2", "column 3"]
    assert shown.rows == [["A", "B", "3.5"], ["B", "C", "-7"]]
    assert (shown.source, shown.target, shown.directed, shown.edges) == (
        "column 2",
        "column 1",
        True,
        2,
    )
    assert shown.option == "order"
    assert "Cannot read" in preview(tmp_path / "absent.txt").error
