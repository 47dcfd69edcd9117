import pytest
from hypothesis import given

from genenetval_cy.errors import KeggError
from genenetval_cy.genes.organisms import Organism
from genenetval_cy.references import cache
from genenetval_cy.references.kegg.organisms import (
    find_organism,
    parse_genomes,
    search_organisms,
)
from tests.references.kegg.mutation import damaged
from tests.references.kegg.server import GENOMES


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("HSA", "hsa"),
        (" homo_sapiens ", "hsa"),
        ("Homo sapiens (human)", "hsa"),
        ("yeast", "sce"),
        ("S. cerevisiae", "sce"),
        ("E.coli", "eco"),
        ("rat", "rno"),
    ],
)
def test_model_organisms_need_no_request(kegg_server, text, code):
    assert find_organism(text).code == search_organisms(text)[0].code == code
    assert not kegg_server.requests


def test_other_organisms_come_from_one_list(kegg_server):
    found = [find_organism(text).code for text in ("zzb", "Exemplum fictum C", "made-up mould")]
    assert found == ["zzb", "zzc", "zzb"]
    assert find_organism("T09993").code == "rat"
    assert [each.code for each in search_organisms("exemplum", limit=2)] == ["zzb", "zzc"]
    assert kegg_server.requests == ["list/genome"]


@pytest.mark.parametrize(
    ("text", "offer"),
    [("humna", "hsa, Homo sapiens"), ("Exemplum fictum", "zzb, .*zzc, "), ("Mus muscalus", "mmu")],
)
def test_near_miss_gets_suggestions_and_is_never_guessed(kegg_server, text, offer):
    with pytest.raises(KeggError, match=f"Did you mean {offer}"):
        find_organism(text)


def test_name_of_two_organisms_is_refused(kegg_server):
    kegg_server.replies["list/genome"] += b"T09994\tzzd; Exemplum fictum D (made-up mould)\n"
    with pytest.raises(KeggError, match=r"several organisms: zzb.*zzd"):
        find_organism("made-up mould")


def test_offline(kegg_server):
    kegg_server.fail("list/genome", *["drop"] * 9)
    with pytest.raises(KeggError, match=r"Did you mean hsa.*connection failed"):
        find_organism("humna")
    assert search_organisms("humna")[0].code == "hsa"
    with pytest.raises(KeggError, match="Only model organisms"):
        search_organisms("exemplum")


def test_code_works_if_the_list_is_withdrawn(kegg_server):
    kegg_server.fail("list/genome", 400)
    assert find_organism("zzb").code == "zzb"


def test_damaged_list_is_fetched_again(kegg_server):
    cache.write_file(cache.folder("kegg") / "organisms.tsv", GENOMES[:50])
    assert search_organisms("mould")[0].code == "zzb"


def test_older_form_of_the_list():
    reply = b"gn:T01001\thsa, HUMAN, 9606; Homo sapiens (human)\r\n"
    assert parse_genomes(reply) == [Organism("hsa", "Homo sapiens", "human")]


@given(damaged(GENOMES))
def test_codes_are_always_safe_file_names(reply):
    assert all(each.code.isalpha() and each.spellings for each in parse_genomes(reply))
