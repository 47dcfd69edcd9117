"""What KEGG and NCBI answer, by path, for the stand-in server."""

import csv
import gzip

from tests.references.kegg import invented

HUMAN_GENE_INFO = "gene/DATA/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz"
GENOMES = (
    b"T01001\thsa; Homo sapiens (human)\n"
    b"T00005\tsce; Saccharomyces cerevisiae (budding yeast)\n"
    b"T09991\tzzb; Exemplum fictum B (made-up mould)\n"
    b"T09992\tzzc; Exemplum fictum C\n"
    b"T09993\trat; Exemplum tertium\n"
    b"T49999\tInvented virus\n"
)


def organism_replies(code, maps, *, without_map=()):
    """The pathway list and KGML of one organism; `maps` is KGML by pathway id."""
    listing = "".join(f"{name}\tA pathway - An organism\n" for name in [*maps, *without_map])
    replies = {f"get/{name}/kgml": kgml for name, kgml in maps.items()}
    return {f"list/pathway/{code}": listing.encode(), "list/genome": GENOMES, **replies}


def invented_replies():
    return {
        **organism_replies("hsa", invented.maps(), without_map=["hsa00099"]),
        **organism_replies("zzb", invented.maps("zzb")),
        "info/kegg": b"kegg             Release 1.0+/01-02, Jan 26\n",
        "list/hsa": invented.GENE_LIST,
        "list/compound": b"C90001\tExamplose; Example sugar\ncpd:C90002\tFictol\n",
        "conv/hsa/ncbi-geneid": b"ncbi-geneid:101\thsa:101\n",
        "conv/hsa/ncbi-proteinid": b"ncbi-proteinid:NP_000101\thsa:101\n",
        "conv/hsa/uniprot": b"up:P00101\thsa:101\nup:P00230\thsa:230\nup:P00230\thsa:350\n",
        HUMAN_GENE_INFO: gzip.compress(invented.GENE_INFO),
    }


def real_replies(data):
    """The real maps and human gene list. Yeast's lists are made from its gene_info."""
    replies = {
        "info/kegg": (data / "kegg-replies/info_kegg_2016.txt").read_bytes(),
        "list/hsa": (data / "kegg-replies/list_hsa_4col_2024.tsv").read_bytes(),
        HUMAN_GENE_INFO: (data / "names/Homo_sapiens.gene_info.gz").read_bytes(),
    }
    for code, folder in (("hsa", "hsa-2026"), ("sce", "sce-2020")):
        files = sorted((data / "kgml" / folder).iterdir())
        replies |= organism_replies(code, {file.stem: file.read_bytes() for file in files})
    genes, numbers = [], []
    with gzip.open(data / "names/Saccharomyces_cerevisiae.gene_info.gz", "rt") as stream:
        for row in csv.reader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row[0] == "559292" and row[3] != "-":
                names = [name for name in [row[2], *row[4].split("|")] if name not in ("-", row[3])]
                symbols = ", ".join(names) + "; " if names else ""
                genes.append(f"sce:{row[3]}\tCDS\t{row[6]}\t{symbols}a protein\n")
                numbers.append(f"ncbi-geneid:{row[1]}\tsce:{row[3]}\n")
    replies["list/sce"] = "".join(genes).encode()
    replies["conv/sce/ncbi-geneid"] = "".join(numbers).encode()
    return replies
