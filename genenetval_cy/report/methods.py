"""A methods paragraph for a paper, with what a reader needs to repeat the analysis."""

from genenetval_cy import __version__
from genenetval_cy.scoring import wording
from genenetval_cy.scoring.result import Result

_PAPER = (
    "Gómez-Vela F, Díaz-Díaz N (2014). Gene network biological validity based on gene-gene "
    "interaction relevance. The Scientific World Journal 2014:540679. doi:10.1155/2014/540679"
)
_KEGG = (
    "Kanehisa M, Goto S (2000). KEGG: Kyoto Encyclopedia of Genes and Genomes. "
    "Nucleic Acids Research 28(1):27–30. doi:10.1093/nar/28.1.27"
)
_CYTOSCAPE = (
    "Shannon P, Markiel A, Ozier O, et al. (2003). Cytoscape: a software environment for "
    "integrated models of biomolecular interaction networks. Genome Research 13(11):2498–2504. "
    "doi:10.1101/gr.1239303"
)


def methods(result: Result) -> str:
    network, level = result.network, result.level
    sentences = [
        f"The network “{network.name}” ({wording.count(len(network.nodes), 'node')}, "
        f"{wording.count(result.matching.pairs.count, 'distinct gene pair')}) was scored with "
        f"GeneNetVal for Cytoscape {__version__}, which applies the measure of Gómez-Vela and "
        "Díaz-Díaz (2014) and draws networks for Cytoscape (Shannon et al. 2003).",
        _reference(result),
        "Edge direction was ignored, and a pair was judged only if both genes were linked to "
        f"some gene in the reference ({wording.count(result.scores.judged, 'pair')}).",
        f"A judged pair whose genes were d steps apart there, with d at most {level}, was a hit "
        "of weight 1/d; any other was a failure.",
        "Validity, the summed weight of the hits divided by that sum plus the number of "
        f"failures, was {wording.number(result.validity)}.",
        *wording.curation(result),
        *_chance(result),
    ]
    return " ".join(sentences)


def citations(result: Result) -> list[str]:
    return [_PAPER, *([_KEGG] if uses_kegg(result) else []), _CYTOSCAPE]


def uses_kegg(result: Result) -> bool:
    record = result.reference.provenance()
    return "maps" in record and not record["example"]


def _reference(result: Result) -> str:
    record = result.reference.provenance()
    if record.get("example"):
        return f"The reference was {result.reference_name}, an example made for demonstration."
    if not uses_kegg(result):
        return f"The reference was the network {result.reference_name}."
    facts = [
        record["organism_name"] or (record["organism"] and f"organism {record['organism']}"),
        record["release"] and f"release {record['release']}",
        record["date"] and f"downloaded {record['date']}",
        f"content SHA-256 {record['sha256'][:16]}",
    ]
    maps = (
        f"{wording.count(record['maps'], 'KEGG pathway map')} (Kanehisa and Goto 2000; "
        f"{', '.join(filter(None, facts))})"
    )
    if result.pathway:
        return f"The reference was the gene network of {result.reference_name}, among {maps}."
    return f"The reference was the union of the gene networks converted from {maps}."


def _chance(result: Result) -> list[str]:
    if result.validity is None:
        return []
    chance, options = result.chance, result.options
    sentences = [
        f"Expected validity was {wording.number(chance.any_genes)} for random pairs of the "
        f"reference's genes, and {wording.number(chance.rewired)} for the network rewired with "
        f"each gene's degree kept (seed {options.seed})."
    ]
    if result.scores.p_value is not None:
        sentences.append(
            f"Against {options.draws:,} {wording.NULL_WORDS[options.null]}, the empirical p-value "
            f"was {result.scores.p_value:.2g}."
        )
        if len(result.pathways):
            sentences.append("Pathway p-values were adjusted by the Benjamini–Hochberg method.")
    return sentences
