"""Downloading an organism, in steps that survive an interruption."""

import datetime
import gzip
import logging
import shutil
import time
from functools import partial
from pathlib import Path

from genenetval_cy.errors import KeggError
from genenetval_cy.progress import Progress
from genenetval_cy.references.kegg import cache, replies
from genenetval_cy.references.kegg.archive import write_zip
from genenetval_cy.references.kegg.copy import (
    COMPOUNDS,
    CONVERSIONS,
    GENES,
    CopyRecord,
    KeggCopy,
    content_hash,
)
from genenetval_cy.references.kegg.organisms import Organism
from genenetval_cy.references.kegg.service import Check, Service, Unavailable, kegg_url, ncbi_url

log = logging.getLogger(__name__)

TERMS = (
    "KEGG's API is for academic use only, and other use needs a licence: see "
    "https://www.kegg.jp/kegg/legal.html. The copy that is downloaded now is for your own use."
)
RESUME_SECONDS = 7 * 24 * 3600
"""An older partial download starts again, so that a copy does not mix releases."""
_PATHWAYS = "pathways.tsv"


def download_copy(organism: Organism, progress: Progress) -> KeggCopy:
    """Put a complete copy in the cache, or leave the old one. The caller holds its lock."""
    path = cache.copy_path(organism.code)
    if not any(path.parent.glob("*.zip")):
        log.info(TERMS)
    steps = path.with_suffix(".download")
    if cache.modified(steps / _PATHWAYS) < max(cache.modified(path), time.time() - RESUME_SECONDS):
        shutil.rmtree(steps, ignore_errors=True)
    try:
        with Service() as service:
            copy = _Download(organism, service, steps, progress).run()
    except Unavailable as error:
        raise KeggError(
            f"{error} Check your connection and run this again: the download will resume. To "
            "work offline, give a folder or zip of KGML files with --kegg."
        ) from error
    with cache.writing():
        for left_by_a_kill in path.parent.glob(f".{path.name}.*.partial"):
            left_by_a_kill.unlink()
        write_zip(path, copy.files(), overwrite=True, compress=False)
        cache.gene_info_path(organism.code).unlink(missing_ok=True)
    shutil.rmtree(steps, ignore_errors=True)
    return copy


def download_gene_info(name: str, progress: Progress) -> bytes:
    """One organism's gene_info.gz. If NCBI has none it packs no text, so that it can be kept."""
    url = ncbi_url(f"gene/DATA/GENE_INFO/{name}.gene_info.gz")
    report = partial(progress, "Downloading NCBI's gene names")
    try:
        with Service(partial(report, 0, 1)) as service:
            packed = service.fetch(url, replies.check_gene_info)
    except KeggError as error:
        raise KeggError(
            f"Ensembl ids need NCBI's gene_info file. {error} Check your connection and run this "
            "again, or give that file with --names."
        ) from error
    report(1, 1)
    return packed or gzip.compress(b"", mtime=0)


class _Download:
    """Each reply is kept in `steps` once it has passed its check, and not asked for again."""

    def __init__(
        self, organism: Organism, service: Service, steps: Path, progress: Progress
    ) -> None:
        self._organism, self._service = organism, service
        self._steps, self._progress = steps, progress
        self._done, self._total = 0, 1
        service.tick = self._report

    def run(self) -> KeggCopy:
        code = self._organism.code
        pathways = replies.pathway_ids(self._get(_PATHWAYS, f"list/pathway/{code}"))
        if not pathways:
            raise KeggError(f"KEGG lists no pathways for '{code}'. Check the organism's code.")
        self._total = len(pathways) + len(CONVERSIONS) + 4
        info = self._get_if_possible("info.txt", "info/kegg", replies.check_info)
        kgml = {pathway: self._get_map(pathway) for pathway in pathways}
        maps = {f"{pathway}.xml": content for pathway, content in kgml.items() if content}
        if not maps:
            raise KeggError(f"KEGG sent none of the maps of '{code}'. Try again later.")
        lists = self._get_lists()
        self._report()
        record = CopyRecord(
            source=kegg_url("").rstrip("/"),
            organism=code,
            organism_name=self._organism.name,
            date=datetime.date.today().isoformat(),
            release=replies.release(info),
            sha256=content_hash(maps.values()),
            skipped=tuple(pathway for pathway in pathways if not kgml[pathway]),
        )
        if record.skipped:
            log.info("Skipped, as KEGG has no map for them: %s.", ", ".join(record.skipped))
        return KeggCopy(maps, record, lists)

    def _get_map(self, pathway: str) -> bytes:
        check = partial(replies.check_map, pathway)
        return self._get(f"{pathway}.xml", f"get/{pathway}/kgml", check, absent=(404,))

    def _get_lists(self) -> dict[str, bytes]:
        code = self._organism.code
        lists = {GENES: self._get(GENES, f"list/{code}")}
        if not lists[GENES]:
            log.warning("KEGG sent no gene list for '%s'. For symbols, use --names.", code)
        for name in CONVERSIONS:
            lists[name] = self._get(name, f"conv/{code}/{Path(name).stem}")
        lists[COMPOUNDS] = self._get_if_possible(COMPOUNDS, "list/compound", replies.check_list)
        return lists

    def _get(
        self,
        name: str,
        request: str,
        check: Check = replies.check_list,
        absent: tuple[int, ...] = (400, 404),
    ) -> bytes:
        self._report()
        reply = cache.read_file(self._steps / name, check)
        if not reply:
            reply = self._service.fetch(kegg_url(request), check, absent=absent)
            if reply:  # What was missing is asked for again on resuming.
                cache.write_file(self._steps / name, reply)
        self._done += 1
        return reply

    def _get_if_possible(self, name: str, request: str, check: Check) -> bytes:
        """For replies that no score depends on."""
        try:
            return self._get(name, request, check)
        except Unavailable as error:
            log.warning("%s Going on without it, which changes no score.", error)
            self._done += 1
            return b""

    def _report(self) -> None:
        stage = f"Downloading KEGG for {self._organism.name or self._organism.code}"
        self._progress(stage, self._done, self._total)
