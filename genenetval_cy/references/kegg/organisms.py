"""Finding an organism, with KEGG's long list for those that are not common."""

import re
from functools import lru_cache
from pathlib import Path

from genenetval_cy.errors import KeggError, SourceError
from genenetval_cy.genes.organisms import (
    MODEL_ORGANISMS,
    Organism,
    containing,
    hint,
    in_words,
    named,
    plain,
    similar,
    suggestions,
)
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references import cache
from genenetval_cy.references.downloader import ABSENT, Downloader
from genenetval_cy.references.kegg.download import SERVER, check_list

_CODE = re.compile(r"[a-z]{3,4}")
# Older replies have more after the code: "gn:T01001<TAB>hsa, HUMAN, 9606; Homo sapiens (human)".
_GENOME = re.compile(r"^(?:\w+:)?(T\d+)\t([a-z]{3,4})(?:,[^;\n]*)?; ([^\r\n]+)", re.MULTILINE)
_COMMON_NAME = re.compile(r"(.+?) \(([^()]+)\)(?: \([^()]+\))*")


def find_organism(text: str, *, ask_kegg: bool = True, progress: Progress = silent) -> Organism:
    """The one organism that `text` names.

    Args:
        text: A code, a Latin or common name, or an NCBI taxon id.
        ask_kegg: Whether KEGG's list may be downloaded for an organism not met before.
        progress: Told how that download is going.

    Returns:
        The organism. One that is known by its taxon id alone has that as its code.
    """
    wanted = plain(text)
    # Model organisms come first: "rat" and "pig" are also the shape of a code.
    if found := named(text, MODEL_ORGANISMS) or named(text, _listed()):
        return _only(text, found)
    if re.fullmatch(r"[1-9][0-9]{0,8}", wanted):
        return Organism(wanted, "", taxon=int(wanted))
    if is_code(wanted) and any(cache.folder(SERVER.name).glob(f"*-{wanted}.zip")):
        return Organism(wanted, "")
    unknown = f"'{text}' is not among the organisms known offline.{hint(text, _known())}"
    if not ask_kegg:
        raise SourceError(f"{unknown} Give a common organism's name, or an NCBI taxon id.")
    try:
        everything = _download_list(retry=True, progress=progress)
    except SourceError as error:
        raise KeggError(
            f"{unknown} {error} Check the name and your connection, or give a KEGG copy."
        ) from error
    if found := named(text, everything):
        return _only(text, found)
    if not everything and is_code(wanted):
        return Organism(wanted, "")  # KEGG has withdrawn a list before; a code works without it.
    raise KeggError(
        f"'{text}' is neither a KEGG organism nor an existing path.{hint(text, _known())} Give a "
        "code such as hsa, a Latin name or a common name."
    )


def search_organisms(
    text: str, *, limit: int = 20, ask_kegg: bool = True, progress: Progress = silent
) -> list[Organism]:
    """Organisms that fit what a user has typed so far.

    Args:
        text: Part of a name, or a taxon id. With none, the common organisms fit.
        limit: The most to return.
        ask_kegg: Whether KEGG's list may be downloaded if no known organism fits.
        progress: Told how that download is going.

    Returns:
        The organisms, best first.
    """
    if found := containing(text, _known()):
        return found[:limit]
    if text.strip().isdecimal():
        return [find_organism(text, ask_kegg=False)]
    if ask_kegg and not _listed():
        try:
            _download_list(retry=False, progress=progress)
        except SourceError as error:
            if not similar(text, MODEL_ORGANISMS):
                raise KeggError(f"{error} Only model organisms are known offline.") from error
    return suggestions(text, _known())[:limit]


def is_code(text: str) -> bool:
    """Returns whether text has the shape of KEGG's codes for organisms."""
    return _CODE.fullmatch(text) is not None


@lru_cache(maxsize=1)  # The panel searches at every keystroke.
def parse_genomes(reply: bytes) -> list[Organism]:
    r"""Returns the organisms of `list/genome`. Viruses have no code there, and are left out.

    >>> parse_genomes(b"T01001\thsa; Homo sapiens (human)\n")
    [Organism(code='hsa', latin_name='Homo sapiens', common_name='human')]
    """
    organisms = []
    for number, code, name in _GENOME.findall(reply.decode("utf-8", "replace")):
        parts = _COMMON_NAME.fullmatch(name)
        latin, common = parts.groups() if parts else (name, "")
        organisms.append(Organism(code, latin, common, (number,)))
    return organisms


def _list_path() -> Path:
    return cache.folder(SERVER.name) / "organisms.tsv"


def _listed() -> list[Organism]:
    return parse_genomes(cache.read_file(_list_path(), check_list))


def _known() -> list[Organism]:
    models = {organism.code for organism in MODEL_ORGANISMS}
    return [*MODEL_ORGANISMS, *(other for other in _listed() if other.code not in models)]


def _download_list(*, retry: bool, progress: Progress) -> list[Organism]:
    with Downloader("Downloading KEGG's list of organisms", progress) as downloader:
        reply = downloader.get(SERVER, "list/genome", check_list, absent=ABSENT, retry=retry)
    if reply:
        cache.write_file(_list_path(), reply)
    return parse_genomes(reply)


def _only(text: str, found: list[Organism]) -> Organism:
    if len(found) > 1:
        raise KeggError(f"'{text}' fits several organisms: {in_words(found)}. Give the code.")
    return found[0]
