"""What KEGG's and NCBI's replies must look like before they are kept."""

import re

from genenetval_cy.errors import KeggError
from genenetval_cy.references.kegg.archive import unpack_gene_info

_ROW = re.compile(rb"[^\s<]+\t")
_PATHWAY = re.compile(rb"^(?:path:)?([a-z]+\d{5})\t", re.MULTILINE)
_RELEASE = re.compile(rb"Release ([ -~]+)")


def check_list(reply: bytes) -> None:
    """Lists are lines of an id, a tab and text. One that was cut has no final line end."""
    if not reply.endswith(b"\n") or not all(map(_ROW.match, filter(None, reply.splitlines()))):
        raise KeggError("The reply is not a whole KEGG list.")


def check_info(reply: bytes) -> None:
    if reply.lstrip().startswith(b"<") or not reply.endswith(b"\n"):
        raise KeggError("The reply is not KEGG's description of itself.")


def check_map(pathway: str, reply: bytes) -> None:
    from genenetval_cy.references.kegg.kgml import parse_kgml  # A run from the cache needs no lxml.

    if parse_kgml(reply, f"{pathway}.xml").id != pathway:
        raise KeggError(f"The reply is not the map {pathway}.")


def check_gene_info(reply: bytes) -> None:
    text = unpack_gene_info(reply)
    if text and b"GeneID" not in text[:1000]:
        raise KeggError("The reply is not a gene_info file.")


def pathway_ids(reply: bytes) -> list[str]:
    r"""The pathways of `list/pathway/<organism>`, in either of its forms.

    >>> pathway_ids(b"path:hsa00020\tCitrate cycle\nhsa00010\tGlycolysis\n")
    ['hsa00010', 'hsa00020']
    """
    return sorted({pathway.decode() for pathway in _PATHWAY.findall(reply)})


def release(reply: bytes) -> str:
    r"""The release that `info/kegg` states, if it does.

    >>> release(b"kegg   Release 77.0+/03-07, Mar 16\n")
    '77.0+/03-07, Mar 16'
    """
    found = _RELEASE.search(reply)
    return found[1].decode().strip() if found else ""
