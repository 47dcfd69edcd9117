from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.stats import hypergeom

import genenetval_cy as gnv
from benchmarks.inferred import NAMES
from benchmarks.real_data import HUMAN
from tests.references.kegg.invented import chain_map
from tests.studies.examples import GENES, WIRED, edge_lists, kegg, scored

ON_MAP = {"sce00001": GENES[:10], "sce00002": GENES[8:18], "sce00003": GENES[18:]}


def maps(folder, chains, disease=()):
    for pathway, genes in chains.items():
        (folder / f"{pathway}.xml").write_bytes(chain_map(pathway, genes))
    loaded = gnv.load_kegg(folder)
    prepared = replace(loaded.prepared, is_disease=loaded.graph_ids.isin(disease))
    return replace(loaded, prepared=prepared)


@settings(max_examples=20)
@given(edge_lists)
def test_enrichment_is_scipys_among_all_genes_on_maps(edges):
    ours = {gene for edge in edges for gene in edge} & set(GENES)
    for row in scored(edges).pathways.itertuples():
        inside = ours & set(ON_MAP[row.Index])
        assert (row.genes, sorted(row.gene_names)) == (len(inside), sorted(inside))
        chance = hypergeom(len(kegg().genes), len(ON_MAP[row.Index]), len(ours))
        assert row.expected_genes == pytest.approx(chance.mean())
        assert row.enrichment_p == pytest.approx(chance.sf(len(inside) - 1))


def test_a_background_narrows_the_genes_that_could_have_been_listed():
    result = scored(WIRED[:6])
    assert result.pathway_summary()[0].startswith("One pathway is significant by its genes")
    # The network's own genes count as measured, and a name that is no gene does not.
    narrowed = result.rescore(background=[*GENES[5:12], "nonsense"])
    assert narrowed.pathways.loc["sce00001", "enrichment_p"] == pytest.approx(
        hypergeom.sf(6, 12, 10, 7)
    )
    assert narrowed.pathway_summary()[0].startswith("No pathway is significant by its genes")


def test_a_background_of_unknown_names_is_refused():
    with pytest.raises(gnv.InputError, match="No gene of the background") as refusal:
        _ = scored().rescore(background=["nonsense"]).pathways
    assert refusal.value.option == "background"


def test_wiring_and_genes_are_told_apart(tmp_path):
    genes = [f"n{number}" for number in range(60)]
    reference = maps(tmp_path, {"sce00001": genes[:30], "sce00002": genes[30:]})
    whole, half = (gnv.score(list(pairwise(part)), reference) for part in (genes, genes[:30]))
    assert "has not been tested" in whole.pathway_summary()[1]
    assert whole.rescore(draws=99).pathway_summary()[0] == (
        "2 pathways are significant by their wiring, and no pathway is significant by its genes "
        "(q ≤ 0.05)."
    )
    assert "holds 50% of the genes on maps" in half.pathway_summary()[0]


def test_a_rich_pathway_with_no_edge_to_judge_is_named():
    result = scored([(gene, "x0") for gene in GENES[18:]])
    assert result.pathways.empty
    assert "with no edge to judge" in result.pathway_summary()[-1]


def test_pathways_on_the_same_genes_fold_and_never_into_a_disease(tmp_path):
    chains = {
        "sce00001": [*GENES[:6], "a", "b", "c"],
        "sce00002": GENES[:6],
        "sce00003": [*GENES[1:6], "d", "e", "f", "h", "i"],
        "sce00004": GENES[5:12],
    }
    table = gnv.score(WIRED[:11], maps(tmp_path, chains, disease=["sce00002"])).pathways
    assert table["disease"].sum() == 1 and table.index.get_loc("sce00002") < table.index.get_loc(
        "sce00001"
    )
    assert table["folded_into"].dropna().to_dict() == {
        "sce00002": "sce00001",
        "sce00003": "sce00001",
    }


def test_a_source_with_no_pathways_says_so():
    result = gnv.score(WIRED, WIRED)
    assert result.pathways.empty and result.pathway_summary() == ["network has no pathways."]


def test_the_breast_module_has_no_significant_pathway(data):
    module = data / "user-files/wgcna_CytoscapeInput-edges-brown.txt"
    result = gnv.score(module, data / HUMAN, names=data / NAMES, draws=99)
    assert result.pathway_summary()[0].startswith("No pathway is significant")
    assert "KRT18" in result.pathways.loc["hsa04915", "gene_names"]
    assert np.mean(result.pathways["folded_into"].notna()) > 0.3
