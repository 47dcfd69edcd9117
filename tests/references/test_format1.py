"""The files in format1/ were written by commit 4db9fe9, and are never to be written again.

example.zip is its `example_pathways().save()`. cache/ is its download of the invented "human"
of `kegg.invented`, with the record giving KEGG's address, as in a user's cache.
"""

import shutil
from pathlib import Path

import pytest

import genenetval_cy as gnv
from genenetval_cy.references.registry import offered, reopen
from genenetval_cy.references.transfer import Connection
from tests.small_example import example_network

STORED = Path(__file__).with_name("format1")
CACHED = {
    "name": "KEGG (hsa)",
    "source": "https://rest.kegg.jp",
    "organism": "hsa",
    "organism_name": "Homo sapiens (human)",
    "date": "2027-01-02",
    "release": "1.0+/01-02, Jan 26",
    "sha256": "88ddab9c4d5758e1e710e138968672e5015258cd86902e05c9b9fe4f4c9e3ec3",
    "skipped": ("hsa00099",),
    "maps": 3,
    "example": False,
}


@pytest.fixture
def old_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(Connection, "start", lambda *_, **__: pytest.fail("a download was begun"))
    monkeypatch.setenv("GENENETVAL_CACHE", str(shutil.copytree(STORED / "cache", tmp_path / "c")))
    monkeypatch.delenv("GENENETVAL_KEGG_URL")


def test_saved_zip_gives_the_same_result():
    result = gnv.score(example_network(), STORED / "example.zip")
    assert (result.scores.judged, result.scores.hits) == (32, [14, 12])
    assert result.validity == pytest.approx(10 / 13)
    assert result.reference.provenance()["sha256"].startswith("6f45ff58042ef2a5")


def test_cache_opens_whole_with_no_download(old_cache):
    result = gnv.score([("ENSG00000000101", "ENSG00000000350")], "human")
    assert result.edges.level[0] == 2
    assert result.reference.provenance().items() >= CACHED.items()
    assert result.reference.compound_names["C90001"] == "Examplose"
    assert offered("human", directed=False)[0].cached
    assert offered("made-up mould", directed=False)[0].name == "kegg"


def test_stored_scoring_finds_its_copy(old_cache):
    assert reopen(CACHED).provenance()["sha256"] == CACHED["sha256"]
