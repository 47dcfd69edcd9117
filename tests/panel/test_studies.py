"""The Studies tab."""

import threading
from dataclasses import replace

import pandas as pd
from playwright.sync_api import expect

import genenetval_cy as gnv
from genenetval_cy import columns, studies
from tests.panel.user import column, delete
from tests.small_example import example_network, example_pathways


def test_the_slider_hides_weaker_edges_and_its_readout_follows(user, example):
    user.tab("Studies")
    user.click("Run")
    user.page.get_by_role("slider").fill("9")
    user.sees("#hiding", "hides the weaker edges")
    user.sees("#readout", "0.815: 10 edges")
    assert column(example, columns.HIDDEN).sum() == 28
    user.tab("Validate")
    user.sees("#verdict", "10 of 10 judged")
    user.tab("Genes")
    user.field("Search regulators").fill("PKM")
    user.sees_rows("regulator", 1)
    user.row("regulator", 1).click()
    user.sees("#card-title", "PKM")
    user.sees("#card-badge", "2 neighbours")
    user.tab("Studies")
    user.click("Show all edges")
    user.sees("#readout", "38 edges")
    assert not column(example, columns.HIDDEN).any()

    user.page.get_by_role("slider").fill("9")
    user.click("Create network at this cut-off")
    user.sees("#network-size", " 10 edges")
    user.sees("#result", "0.815")
    user.sees("#back", "Example network")


def test_a_weight_column_added_after_validating_is_offered(user, example):
    user.tab("Studies")
    user.click("Run")
    user.sees("#readout", "weight at least")
    edges = example.tables.edges
    example.rest.post(
        f"networks/{example.suid}/tables/defaultedge/columns", {"name": "pvalue", "type": "Double"}
    )
    edges.put(
        [{"SUID": int(suid), "pvalue": 1 / (2 + row)} for row, suid in enumerate(edges.suids())]
    )
    user.comes_back()
    user.field("Weight").select_option("pvalue")
    user.sees("#readout", "pvalue at most")
    user.tab("Edges")
    expect(user.row("edge", 1)).to_contain_text("TALDO1ENO1")


def test_networks_are_compared_by_their_own_names_and_their_consensus_opens(
    user, example, tmp_path
):
    part = gnv.read_network(example_network(), top=10)
    probes = pd.Index([f"probe_{number}_at" for number in range(len(part.nodes))])
    pd.DataFrame({"probe": probes, "gene": part.nodes}).to_csv(tmp_path / "n.csv", index=False)
    rival = replace(part, nodes=probes, name="A_rival_with_a_long_name_" * 3)
    user.cytoscape.push(gnv.score(rival, example_pathways(), names=tmp_path / "n.csv"))
    doomed = user.cytoscape.push(replace(part, name="Doomed"))
    example.make_current()
    user.sees("#network-name", "Example network")
    user.tab("Studies")
    user.click("Compare")
    for name in (rival.name, "Doomed"):
        user.field(name).check()
    user.tab("Edges")
    user.tab("Studies")
    delete(doomed)
    user.comes_back()
    expect(user.field("Doomed")).to_be_hidden()
    expect(user.field(rival.name)).to_be_checked()
    user.click("Run")
    user.sees("#study table >> nth=1", "in both10")
    assert user.page.locator("#studies").evaluate("tab => tab.scrollWidth <= tab.clientWidth")
    user.click("Create consensus network")
    user.sees("#network-size", " 10 edges")
    user.sees("#validity", "1.00")


def test_a_study_is_saved(user, example, tmp_path):
    user.tab("Studies")
    user.click("ROC")
    user.click("Run")
    user.click("Save tables and plots…")
    user.type_path(tmp_path / "roc")
    user.sees("#message", "Saved in")
    assert (tmp_path / "roc" / "roc.csv").exists()


def test_one_study_does_not_cancel_another(user, example, monkeypatch):
    released, noise = threading.Event(), studies.noise

    def slow(result, progress):
        released.wait(30)
        return noise(result, draws=5, progress=progress)

    monkeypatch.setattr(studies, "noise", slow)
    user.tab("Studies")
    user.click("Noise")
    user.click("Run")
    user.click("Cut-off")
    user.click("Run")
    user.sees("#readout", "38 edges")
    released.set()
    user.click("Noise")
    expect(user.page.locator("#study img")).to_be_visible()
