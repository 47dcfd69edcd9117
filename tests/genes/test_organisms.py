import pytest

from genenetval_cy.genes.organisms import MODEL_ORGANISMS, hint, model_organism


@pytest.mark.parametrize("organism", MODEL_ORGANISMS, ids=lambda each: each.code)
def test_each_name_means_its_organism(organism):
    names = (organism.code, organism.latin_name.upper(), organism.short_name, str(organism.taxon))
    assert {model_organism(name) for name in names} == {organism}


def test_a_slip_gets_a_hint():
    assert model_organism("humna") is None
    assert "hsa, Homo sapiens (human)" in hint("humna")
