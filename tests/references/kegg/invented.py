"""An invented organism in KEGG's and NCBI's formats. None of it is theirs."""

import pandas as pd

# id, symbol, aliases, Ensembl id. Genes from 900 on are on no map.
GENES = [
    ("101", "ALF1", ["FIRST", "SHARED"], "ENSG00000000101"),
    ("230", "BET2", ["SHARED", "OUT1", "gam3"], "ENSG00000000230"),
    ("350", "GAM3", ["OCT-11", "101"], "ENSG00000000350"),
    ("470", "NA", [], ""),
    ("580", "dl", [], ""),
    ("690", "Dl", [], ""),
    ("900", "OUT1", [], "ENSG00000000900"),
    ("43891", "OUT2", [], "ENSG00000000900"),
]
ON_MAPS = pd.Index([gene for gene, *_ in GENES[:6]])
LABELS = {gene: ", ".join([symbol, *aliases]) + "..." for gene, symbol, aliases, _ in GENES[:3]}

GENE_LIST = (
    "".join(
        f"hsa:{gene}\tCDS\t1:1..9\t{', '.join([symbol, *aliases])}; an invented protein\n"
        for gene, symbol, aliases, _ in GENES
    )
    + "hsa:990\tCDS\t2\tnameless protein, putative\n"
).encode()

GENE_INFO = (
    "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs" + "\tmore" * 10 + "\n"
    + "".join(
        f"9606\t{gene}\t{symbol}\t-\t{'|'.join(aliases) or '-'}\t"
        + (f"MIM:1|Ensembl:{ensembl}" if ensembl else "-")
        + "\t-" * 10 + "\n"
        for gene, symbol, aliases, ensembl in GENES
    )
    + "63221\t7001\tALF1" + "\t-" * 13 + "\n"
).encode()  # fmt: skip


def chain_map(pathway, genes):
    """KGML in which each gene activates the next."""
    code = pathway[:-5]
    entries = "".join(
        f'<entry id="{number}" name="{code}:{gene}" type="gene">'
        f'<graphics name="{LABELS.get(gene, "")}" x="{number}" y="1"/></entry>\n'
        for number, gene in enumerate(genes)
    )
    relations = "".join(
        f'<relation entry1="{number}" entry2="{number + 1}" type="PPrel">'
        '<subtype name="activation" value="--&gt;"/></relation>\n'
        for number in range(len(genes) - 1)
    )
    return (
        f'<?xml version="1.0"?>\n<pathway name="path:{pathway}" org="{code}" title="Invented">\n'
        f"{entries}{relations}</pathway>\n"
    ).encode()


def maps(code="hsa"):
    chains = {"00001": ["101", "230", "350"], "00002": ["350", "470"], "00003": ["580", "690"]}
    return {code + number: chain_map(code + number, genes) for number, genes in chains.items()}
