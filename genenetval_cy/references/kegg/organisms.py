"""KEGG's organisms, by code, Latin name or common name."""

import difflib
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from genenetval_cy.errors import KeggError
from genenetval_cy.references.kegg.cache import copy_path, kegg_folder, read_file, write_file
from genenetval_cy.references.kegg.copy import CopyRecord, read_record
from genenetval_cy.references.kegg.replies import check_list


@dataclass(frozen=True)
class Organism:
    code: str
    latin_name: str
    common_name: str = ""
    other_names: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def name(self) -> str:
        return f"{self.latin_name} ({self.common_name})" if self.common_name else self.latin_name

    @cached_property
    def spellings(self) -> list[str]:
        """What a user may type for it, such as "S. cerevisiae", in comparable form."""
        short = re.sub(r"^(\w)\w+ ", r"\1 ", self.latin_name)
        names = (self.code, self.latin_name, short, self.common_name, self.name, *self.other_names)
        return [_plain(name) for name in names if name]


MODEL_ORGANISMS = (
    Organism("hsa", "Homo sapiens", "human"),
    Organism("mmu", "Mus musculus", "mouse", ("house mouse",)),
    Organism("sce", "Saccharomyces cerevisiae", "budding yeast", ("yeast", "baker's yeast")),
    Organism("rno", "Rattus norvegicus", "rat"),
    Organism("dme", "Drosophila melanogaster", "fruit fly", ("fly", "drosophila")),
    Organism("cel", "Caenorhabditis elegans", "nematode", ("worm",)),
    Organism("dre", "Danio rerio", "zebrafish"),
    Organism("ath", "Arabidopsis thaliana", "thale cress", ("arabidopsis",)),
    Organism("eco", "Escherichia coli K-12 MG1655", "", ("Escherichia coli", "E. coli", "ecoli")),
    Organism("spo", "Schizosaccharomyces pombe", "fission yeast"),
    Organism("gga", "Gallus gallus", "chicken"),
    Organism("ssc", "Sus scrofa", "pig"),
    Organism("bta", "Bos taurus", "cow", ("cattle",)),
    Organism("cfa", "Canis lupus familiaris", "dog", ("Canis familiaris",)),
    Organism("xtr", "Xenopus tropicalis", "tropical clawed frog"),
    Organism("osa", "Oryza sativa japonica", "Japanese rice", ("rice", "Oryza sativa")),
    Organism("zma", "Zea mays", "maize", ("corn",)),
    Organism("bsu", "Bacillus subtilis subsp. subtilis 168", "", ("Bacillus subtilis",)),
)

_CODE = re.compile(r"[a-z]{3,4}")
# Older replies have more after the code: "gn:T01001<TAB>hsa, HUMAN, 9606; Homo sapiens (human)".
_GENOME = re.compile(r"^(?:\w+:)?(T\d+)\t([a-z]{3,4})(?:,[^;\n]*)?; ([^\r\n]+)", re.MULTILINE)
_COMMON_NAME = re.compile(r"(.+?) \(([^()]+)\)(?: \([^()]+\))*")


def find_organism(text: str) -> Organism:
    """The one organism that `text` names. KEGG is asked only about one not met before."""
    wanted = _plain(text)
    # Model organisms come first: "rat" and "pig" are also the shape of a code.
    if found := _named(wanted, MODEL_ORGANISMS) or _named(wanted, _listed()):
        return _only(text, found)
    if _CODE.fullmatch(wanted) and copy_path(wanted).exists():
        return Organism(wanted, "")
    try:
        everything = _download_list(retry=True)
    except KeggError as error:
        raise KeggError(
            f"'{text}' is not among the organisms known offline.{_hint(text, _known())} {error} "
            "Check the name and your connection, or give a KEGG copy with --kegg."
        ) from error
    if found := _named(wanted, everything):
        return _only(text, found)
    if not everything and _CODE.fullmatch(wanted):
        return Organism(wanted, "")  # KEGG has withdrawn a list before; a code works without it.
    raise KeggError(
        f"'{text}' is neither a KEGG organism nor an existing path.{_hint(text, _known())} Give a "
        "code such as hsa, a Latin name or a common name."
    )


def search_organisms(text: str, *, limit: int = 20) -> list[Organism]:
    """Organisms that fit `text`, best first. KEGG's list is fetched if no known one does."""
    if found := _containing(text, _known()):
        return found[:limit]
    if not _listed():
        try:
            _download_list(retry=False)
        except KeggError as error:
            if not _similar(text, MODEL_ORGANISMS):
                raise KeggError(f"{error} Only model organisms are known offline.") from error
    return _suggestions(text, _known())[:limit]


def cached_organisms() -> list[CopyRecord]:
    """The record of each complete download, by organism code."""
    records = []
    for path in sorted(kegg_folder().glob(copy_path("*").name)):
        with suppress(KeggError):  # A damaged copy is reported by the run that needs it.
            records.append(read_record(path))
    return records


@lru_cache(maxsize=1)  # The panel searches at every keystroke.
def parse_genomes(reply: bytes) -> list[Organism]:
    r"""The organisms of `list/genome`. Viruses have no code there, and are left out.

    >>> parse_genomes(b"T01001\thsa; Homo sapiens (human)\n")
    [Organism(code='hsa', latin_name='Homo sapiens', common_name='human')]
    """
    organisms = []
    for number, code, name in _GENOME.findall(reply.decode("utf-8", "replace")):
        parts = _COMMON_NAME.fullmatch(name)
        latin, common = parts.groups() if parts else (name, "")
        organisms.append(Organism(code, latin, common, (number,)))
    return organisms


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[._]", " ", text.casefold()).split())


def _listed() -> list[Organism]:
    return parse_genomes(read_file(kegg_folder() / "organisms.tsv", check_list))


def _known() -> list[Organism]:
    models = {organism.code for organism in MODEL_ORGANISMS}
    return [*MODEL_ORGANISMS, *(other for other in _listed() if other.code not in models)]


def _download_list(*, retry: bool) -> list[Organism]:
    from genenetval_cy.references.kegg.service import (  # requests is slow to import.
        Service,
        kegg_url,
    )

    with Service() as service:
        reply = service.fetch(kegg_url("list/genome"), check_list, retry=retry)
    if reply:
        write_file(kegg_folder() / "organisms.tsv", reply)
    return parse_genomes(reply)


def _named(wanted: str, organisms: Iterable[Organism]) -> list[Organism]:
    found = [organism for organism in organisms if wanted in organism.spellings]
    return [organism for organism in found if organism.code == wanted] or found


def _only(text: str, found: list[Organism]) -> Organism:
    if len(found) > 1:
        raise KeggError(f"'{text}' fits several organisms: {_in_words(found)}. Give the code.")
    return found[0]


def _containing(text: str, organisms: Iterable[Organism]) -> list[Organism]:
    wanted = _plain(text)
    found = [each for each in organisms if any(wanted in name for name in each.spellings)]
    return sorted(found, key=lambda organism: wanted not in organism.spellings)


def _similar(text: str, organisms: Iterable[Organism]) -> list[Organism]:
    by_name = {name: each for each in reversed(list(organisms)) for name in each.spellings}
    close = difflib.get_close_matches(_plain(text)[:100], by_name, n=10, cutoff=0.66)
    found = dict.fromkeys(by_name[name] for name in close)
    return sorted(found, key=lambda organism: organism not in MODEL_ORGANISMS)


def _suggestions(text: str, organisms: list[Organism]) -> list[Organism]:
    return _containing(text, organisms) or _similar(text, organisms)


def _hint(text: str, organisms: list[Organism]) -> str:
    found = _suggestions(text, organisms)
    return f" Did you mean {_in_words(found)}?" if found else ""


def _in_words(organisms: list[Organism]) -> str:
    shown = "; ".join(f"{organism.code}, {organism.name}" for organism in organisms[:5])
    return shown + (f"; or {len(organisms) - 5:,} more" if len(organisms) > 5 else "")
