"""The panel by mouse and keyboard, in Chromium, against the stand-in Cytoscape."""

import os
import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

import genenetval_cy as gnv
from genenetval_cy import columns
from genenetval_cy.cytoscape.rest.tables import read_columns
from tests.cytoscape.helpers import eventually
from tests.cytoscape.standin.server import StandIn
from tests.panel.running import panel_process
from tests.references.kegg.kgml_text import chain, folder_of

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    program = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    standin = StandIn()
    with panel_process(standin.url, "--no-open", folder=tmp_path_factory.mktemp("work")) as (
        url,
        _,
    ):
        yield standin, url
    standin.stop()


@pytest.fixture
def standin(served):
    served[0].restart()
    return served[0]


@pytest.fixture
def page(browser, served, standin):
    page = browser.new_page(viewport={"width": 450, "height": 840})
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    page.goto(served[1])
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def example(page, standin):
    click(page, "Try the example")
    expect(page.locator("#validity")).to_have_text("0.77")
    return gnv.Cytoscape(standin.url).network()


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def type_path(page, path):
    page.get_by_label("Name or path").fill(str(path))
    page.keyboard.press("Enter")


def select_edge(network, source, target):
    read = network.read()
    ends = list(zip(read.nodes[read.source], read.nodes[read.target], strict=True))
    return network.select([int(read.edge_suids[ends.index((source, target))])])[0]


def column(network, name):
    return read_columns(network.rest, network.suid, "edge", [name])[name]


def test_a_file_is_validated_and_its_text_stays_text(page, standin, tmp_path):
    name = '<img src=x onerror="document.title=1">'
    file = tmp_path / "my réseau.tsv"
    file.write_text(f"source\ttarget\nA\tB\nA\tC\nA\tD\nA\t{name}\n", encoding="utf-8")
    click(page, "Open a network file…")
    type_path(page, tmp_path / "missing.csv")
    expect(page.locator("#dialog-error")).to_contain_text("does not exist")
    type_path(page, file)
    expect(page.locator("#dialog-body")).to_contain_text("4 edges")
    click(page, "Open")
    click(page, "KEGG copy")
    click(page, "Choose a folder, zip or KGML file…")
    type_path(page, folder_of(tmp_path / "maps", chain("ABCD")))
    expect(page.locator("#preview")).to_contain_text("Of 5 names: 4 matched")
    page.locator("#run").click()
    expect(page.locator("#validity")).to_have_text("0.60")

    network = gnv.Cytoscape(standin.url).network()
    assert column(network, columns.STATUS).tolist() == ["hit", "hit", "failure", "unjudged"]
    select_edge(network, "A", name)
    expect(page.locator("#why")).to_contain_text(f"{name} is on no map")
    assert page.locator("#why img").count() == 0


def test_the_bar_selects_and_the_level_recolours(page, example):
    page.locator("#bar span").nth(2).click()
    expect(page.locator("#why")).to_contain_text("6 edges selected")
    assert set(column(example, columns.STATUS)[example.selected_edges()]) == {"failure"}
    click(page, "1")
    expect(page.locator("#verdict")).to_contain_text("at level 1")
    assert (column(example, columns.STATUS) == "hit").sum() == 14
    expect(page.locator("#significance")).to_contain_text("from 999 rewired networks")


def test_an_edge_is_explained_curated_and_undone(page, example):
    edge = select_edge(example, "HK2", "G6PD")
    expect(page.locator("#why")).to_contain_text("HK2 and GPI share glucose-6-phosphate")
    expect(page.locator("#why")).to_contain_text("This path crosses pathways")
    page.get_by_label("Note").fill("=seen twice")
    click(page, "Reject")
    click(page, "Curate", "tab")
    expect(page.locator("#after-curation")).to_contain_text("Validity after curation: 0.76")
    assert example.decision(edge) == ("rejected", "=seen twice")

    click(page, "Undo: Reject 1 edge")
    expect(page.locator("#tally")).to_contain_text("38undecided")
    assert example.decision(edge) == ("undecided", "")
    click(page, "Show the path as a network")
    expect(page.locator("#network-size")).to_have_text("3 nodes, 3 edges")


def test_keys_step_through_the_failures(page, example):
    click(page, "Curate", "tab")
    page.get_by_label("Which edges").select_option("status:failure")
    click(page, "Next undecided")
    expect(page.locator("#why")).to_contain_text("candidate for new biology")
    page.keyboard.type("anrna")
    expect(page.locator("#tally")).to_contain_text("2accepted1rejected")
    decided = column(example, columns.DECISION).dropna()
    assert decided.tolist() == ["accepted", "rejected", "accepted"]
    assert set(column(example, columns.STATUS)[decided.index]) == {"failure"}


def test_a_note_stays_with_the_edge_it_was_typed_for(page, example):
    first = select_edge(example, "HK1", "GPI")
    expect(page.locator("#why h2")).to_have_text("HK1 – GPI")
    page.get_by_label("Note").fill("check this")
    second = select_edge(example, "RB1", "E2F1")
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_enabled()
    assert (example.decision(first)[1], example.decision(second)[1]) == ("check this", "")


def test_typing_in_cybrowser_leaves_nothing_selected_to_delete(browser, served, example):
    with browser.new_page(user_agent="Mozilla/5.0 CyBrowser/1.3") as docked:
        docked.goto(served[1])
        edge = select_edge(example, "HK1", "GPI")
        docked.get_by_label("Note").fill("typed")
        assert eventually(lambda: example.selected_edges() == [])
        expect(docked.locator("#why h2")).to_have_text("HK1 – GPI")
        docked.keyboard.press("Enter")
        assert eventually(lambda: example.selected_edges() == [edge])
        assert eventually(lambda: example.decision(edge) == ("undecided", "typed"))


def test_decisions_are_exported_and_a_curated_network_is_labelled(page, example, tmp_path):
    example.decide("rejected", example.select(status="failure"))
    click(page, "Curate", "tab")
    (tmp_path / "d.csv").write_text("precious")
    for answer in ("Cancel", "Replace"):
        assert (tmp_path / "d.csv").read_text() == "precious"
        click(page, "Export…")
        type_path(page, tmp_path / "d.csv")
        expect(page.locator("#dialog-title")).to_have_text("Replace?")
        click(page, answer)
    expect(page.locator("#message")).to_contain_text("Saved")
    assert pd.read_csv(tmp_path / "d.csv").decision.tolist() == ["rejected"] * 6

    click(page, "Create curated network")
    click(page, "Validate", "tab")
    expect(page.locator("#network-size")).to_contain_text("32 edges")
    expect(page.locator("#validity-label")).to_have_text("after curation")


def test_a_suggestion_is_added_and_never_counts(page, example):
    click(page, "Curate", "tab")
    page.get_by_text("Links that your network lacks").click()
    page.get_by_label("MDM2 → TP53").check()
    click(page, "Add chosen")
    expect(page.locator("#tally")).to_contain_text("1suggested")
    expect(page.locator("#out-of-date")).to_be_hidden()
    assert example.score(gnv.example_pathways()).scores.judged == 32


def test_a_pathway_is_scored_against_and_opened(page, example):
    click(page, "Pathways", "tab")
    click(page, "Validity")
    expect(page.locator("#pathway-rows tr").first).to_contain_text("Pentose")
    page.get_by_label("Search pathways").fill("glyco")
    expect(page.locator("#pathway-rows tr")).to_have_count(1)
    click(page, "Glycolysis")
    click(page, "Open with my hits")
    expect(page.locator("#network-name")).to_contain_text("Glycolysis")
    assert example.summary().pathway == "example1"
    expect(page.get_by_role("button", name="PNG…")).to_be_visible()
    expect(page.locator("#run")).to_be_hidden()
    click(page, "Back to my network")
    expect(page.locator("#network-name")).to_have_text("Example network")


def test_the_slider_hides_weaker_edges_and_shows_them_again(page, example):
    click(page, "Studies", "tab")
    click(page, "Run")
    page.get_by_role("slider").fill("9")
    expect(page.get_by_role("button", name="Show all edges")).to_be_visible()
    assert column(example, columns.HIDDEN).sum() == 28
    click(page, "Show all edges")
    expect(page.get_by_role("button", name="Show all edges")).to_be_hidden()
    assert not column(example, columns.HIDDEN).any()


def test_open_networks_are_compared(page, example):
    example.cytoscape.push(gnv.read_network(gnv.example_network(), top=10))
    expect(page.locator("#network-size")).to_contain_text("10 edges")
    click(page, "Open network")
    page.locator("#kind-network button").click()
    page.locator("#run").click()
    expect(page.locator("#validity")).to_have_text("1.00")
    click(page, "Studies", "tab")
    click(page, "Compare")
    page.locator("#rivals input").check()
    click(page, "Run")
    expect(page.locator("#study tr")).to_have_count(3)
    click(page, "Noise")
    click(page, "Run")
    expect(page.locator("#study img")).to_be_visible()


def test_a_figure_is_styled_and_exported(page, example, tmp_path):
    click(page, "Figure", "tab")
    click(page, "Greyscale")
    click(page, "SVG…")
    type_path(page, tmp_path / "figure")
    expect(page.locator("#message")).to_contain_text("Saved")
    assert example.style == "print"
    assert "<svg" in (tmp_path / "figure.svg").read_text(encoding="utf-8")


def test_removing_asks_before_decisions_are_lost(page, example):
    example.decide("accepted", example.select(status="hit"))
    page.get_by_text("Reference and gene names").click()
    click(page, "Remove GeneNetVal")
    expect(page.locator("#dialog-body")).to_contain_text("26 decisions")
    assert example.summary() is not None
    click(page, "Remove")
    expect(page.locator("#result")).to_be_hidden()
    assert column(example, columns.DECISION).isna().all()


def test_the_panel_follows_edits_other_programs_and_restarts(page, example, standin):
    example.score(gnv.example_pathways(), level=3)
    expect(page.locator("#verdict")).to_contain_text("at level 3")

    edge = select_edge(example, "HK1", "GPI")
    example.rest.command(
        "network delete", network="current", edgeList=f"SUID:{edge}", nodeList="SUID:0"
    )
    click(page, "Validate again")
    expect(page.locator("#verdict")).to_contain_text("of 31 judged")
    expect(page.locator("#out-of-date")).to_be_hidden()

    standin.stop()
    expect(page.locator("#disconnected")).to_be_visible()
    standin.restart()
    expect(page.locator("#no-network")).to_be_visible()
