"""Files that look like something else."""

import numpy as np
import pandas as pd
import pytest

import genenetval_cy as gnv

IDS = [("7157", "4193"), ("4193", "1026"), ("472", "7157")]


def pairs(network):
    return list(zip(network.nodes[network.source], network.nodes[network.target], strict=True))


@pytest.mark.parametrize("rows", [2, 3])
@pytest.mark.parametrize("weight", [(), (0.5,)])
def test_a_short_list_with_pandas_numbering_is_no_matrix(tmp_path, rows, weight):
    pd.DataFrame([edge + weight for edge in IDS[:rows]]).to_csv(tmp_path / "n.csv")
    assert pairs(gnv.read_network(tmp_path / "n.csv")) == IDS[:rows]


@pytest.mark.parametrize("samples", [["count"], ["control", "treated"]])
def test_counts_beside_gene_ids_are_no_network(tmp_path, samples):
    counts = np.random.default_rng(0).integers(900, size=(300, len(samples)))
    pd.DataFrame(counts, pd.RangeIndex(5, 905, 3, name="gene"), samples).to_csv(tmp_path / "e.csv")
    with pytest.raises(gnv.InputError, match="--source-column"):
        gnv.read_network(tmp_path / "e.csv")


@pytest.mark.parametrize(
    "numbers",
    [
        {"spearman_p": [0.5, 0.001], "spearman_r": [0.1, 0.9]},
        {"cor_p": [0.5, 0.001]},
        {"importance_rank": [2, 1]},
        {"rank correlation": [0.1, 0.9]},
    ],
    ids=str,
)
def test_the_top_edge_is_the_best_one(numbers):
    table = pd.DataFrame({"from": ["A", "B"], "to": ["B", "C"], **numbers})
    assert pairs(gnv.read_network(table, top=1)) == [("B", "C")]


@pytest.mark.parametrize("ending", ["xlsx", "csv"])
def test_a_stacked_matrix_keeps_every_row(tmp_path, ending):
    genes = ["TP53", "MDM2", "ATM"]
    stacked, file = pd.DataFrame(0.5, genes, genes).stack(), tmp_path / f"s.{ending}"
    if ending == "xlsx":
        stacked.rename_axis(["from", "to"]).to_excel(file)  # Merges the first column's cells.
    else:
        stacked.reset_index().to_csv(file, index=False)
    network = gnv.read_network(file)
    assert pairs(network) == list(stacked.index)
    assert not any("Left out" in note for note in network.notes)


@pytest.mark.parametrize("saved", ["excel", "index", "row names", "spare separator"])
def test_a_name_table_as_people_save_it(tmp_path, saved):
    table = pd.DataFrame({"probe": ["p1", "p2", "p3"], "gene": ["TP53", "MDM2", "ATM"]})
    file = tmp_path / ("names.xlsx" if saved == "excel" else "names.csv")
    if saved == "excel":
        table.to_excel(file, index=False)
    elif saved == "spare separator":
        file.write_text(table.to_csv(index=False, lineterminator="\n").replace("\n", ",\n"))
    else:
        table.to_csv(file, index_label=False if saved == "row names" else None)
    assert gnv.score([("p1", "p2")], [("TP53", "MDM2")], names=file).validity == 1


def test_another_organisms_gene_in_biogrid_stays_unknown(data):
    file = data / "user-files" / "BIOGRID-GENE-111808-4.4.214.tab3.txt"
    names = data / "kegg-replies" / "list_hsa_4col_2024.tsv"
    result = gnv.score(file, data / "kgml" / "hsa-2026", names=names)
    genes = result.genes.set_axis(result.network.nodes)
    assert genes.loc[["43740578", "16330", "5870"], "gene"].fillna("").tolist() == ["", "", "5870"]
