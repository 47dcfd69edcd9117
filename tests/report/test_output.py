import json

import numpy as np
import pandas as pd
import pytest
from lxml import html

import genenetval_cy as gnv
from genenetval_cy import columns
from genenetval_cy.errors import Cancelled
from genenetval_cy.figures.classes import edge_classes
from genenetval_cy.report import output
from genenetval_cy.report.cx2 import render_cx2
from genenetval_cy.report.figure import make_figure
from genenetval_cy.report.html import render_report, summary_html
from genenetval_cy.report.output import write_outputs

HOSTILE = '"><script>alert(1)</script>'


@pytest.fixture(scope="module")
def result():
    return gnv.score(gnv.example_network(), gnv.example_pathways())


def aspects(result):
    return {name: items for part in json.loads(render_cx2(result)) for name, items in part.items()}


def text_of(page):
    return " ".join(html.fromstring(page).text_content().split())


def test_the_files_agree_with_the_result_across_chunks(result, tmp_path, monkeypatch):
    monkeypatch.setattr(output, "_EDGES_AT_ONCE", 7)
    assert all(path.stat().st_size for path in write_outputs(result, tmp_path))
    edges = pd.read_csv(tmp_path / "edges.csv")
    for column in ("source", "target", "weight", "status", "score"):
        pd.testing.assert_series_equal(edges[column], result.edges[column])
    pd.testing.assert_series_equal(edges["evidence"], result.evidence["evidence"])
    assert edges["pathways"][0].split("|") == result.evidence["pathways"][0]
    assert pd.read_csv(tmp_path / "pathways.csv")["id"].tolist() == result.pathways.index.tolist()
    assert pd.read_csv(tmp_path / "genes.csv")["match"].tolist() == result.genes["match"].tolist()
    assert json.loads((tmp_path / "result.json").read_bytes())["validity"] == result.validity


def test_cancelling_writes_nothing(result, tmp_path):
    def cancel(*progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        write_outputs(result, tmp_path, progress=cancel)
    assert not list(tmp_path.rglob("*.csv"))


def test_cx2_declares_everything_that_it_uses(result):
    cx = aspects(result)
    assert cx["CXVersion"] == "2.0"
    assert cx["status"][0]["success"]
    assert all(len(cx[each["name"]]) == each["elementCount"] for each in cx["metaData"])
    declared = cx["attributeDeclarations"][0]
    types = {"string": str, "double": float, "integer": int, "list_of_string": list}
    for kind in ("node", "edge"):
        for element in cx[f"{kind}s"]:
            for name, value in element["v"].items():
                assert isinstance(value, types[declared[f"{kind}s"][name]["d"]])
        for mapping in cx["visualProperties"][0][f"{kind}Mapping"].values():
            column = declared[f"{kind}s"][mapping["definition"]["attribute"]]
            assert column["d"] == mapping["definition"]["type"]
    names = {node["id"]: node["v"]["name"] for node in cx["nodes"]}
    ends = [[names[edge["s"]], names[edge["t"]]] for edge in cx["edges"]]
    assert ends == result.edges[["source", "target"]].to_numpy().tolist()


def test_cx2_and_the_report_have_the_styles_colours_and_legend(result):
    cx, page = aspects(result), html.fromstring(render_report(result))
    ranges = cx["visualProperties"][0]["edgeMapping"]["EDGE_LINE_COLOR"]["definition"]["map"]
    colour_at = {stretch.get("max"): stretch.get("maxVPValue") for stretch in ranges}
    for each in edge_classes(result):
        (layer,) = page.xpath(f"//svg/g[@class='{each.key}']")
        assert (layer.get("stroke"), len(layer)) == (each.colour, each.count)
        entry = f"{each.label} ({each.count})"
        assert entry in page.text_content()
        assert any(note.endswith(entry) for note in cx["networkAttributes"][0]["__Annotations"])
        if each.score_range:
            assert colour_at[each.score_range[1]] == each.colour


@pytest.mark.parametrize("directed", [True, False])
def test_only_directed_networks_have_arrows(directed):
    result = gnv.score([("HK1", "GPI")], gnv.example_pathways(), directed=directed)
    edge = aspects(result)["visualProperties"][0]["default"]["edge"]
    assert edge["EDGE_TARGET_ARROW_SHAPE"] == ("triangle" if directed else "none")
    assert ("marker-end" in render_report(result)) == directed


def test_the_example_is_not_called_kegg(result):
    text = text_of(render_report(result))
    assert "This is an example" in text
    assert "Kanehisa" not in text
    assert "HIF1A, MYC" in text


def test_users_text_stays_text_and_nothing_is_loaded(tmp_path):
    edges = pd.DataFrame(
        {
            "source": ["HK1", HOSTILE, "=1+1", "GPI"],
            "target": ["GPI", "GPI", "HK1", "GPI"],
            "id": [1, 2, 3, 4],
            "ratio": [np.inf, np.nan, 1, 2],
            columns.DECISION: ["accepted", HOSTILE, None, None],
        }
    )
    network = gnv.read_network(edges, source_column="source", target_column="target")
    object.__setattr__(network, "name", HOSTILE)
    result = gnv.score(network, gnv.example_pathways())
    for page in (render_report(result), summary_html(result)):
        assert not html.fromstring(page).xpath("//script | //*[@src or @href]")
        assert HOSTILE in text_of(page)
    write_outputs(result, tmp_path)
    assert "'=1+1" in pd.read_csv(tmp_path / "genes.csv")["name"].tolist()
    first = aspects(result)["edges"][0]["v"]
    assert (first["input_id"], first[columns.DECISION], "ratio" in first) == (1, "accepted", False)


def test_nothing_judged_and_a_reference_of_ones_own(tmp_path):
    reference = gnv.load_reference([("A", "B"), ("C", "D")])
    write_outputs(gnv.score([("A", "X"), ("C", "Y")], reference), tmp_path)
    text = text_of((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert "Validity is undefined" in text
    assert "KEGG" not in text


def test_a_large_network_is_drawn_as_a_stated_part(result):
    judged = make_figure(result, max_edges=35, max_nodes=99)
    assert judged.part == "the 32 judged edges, out of 38 edges in all"
    assert judged.shown.validity == result.validity
    cut = make_figure(result, max_edges=35, max_nodes=10)
    kept = len(cut.shown.network)
    assert cut.part.startswith(f"the strongest {kept} judged edges")
    assert len(cut.shown.network.nodes) in (9, 10)
    assert cut.shown.edges["weight"].tolist() == result.edges["weight"][:kept].tolist()


def test_the_report_of_a_real_network(data):
    network, kegg = data / "networks" / "cell-cycle.csv", gnv.load_kegg(data / "kgml" / "sce-2020")
    text = text_of(render_report(gnv.score(network, kegg, draws=19)))
    for fact in ("0.68", "sce04111", "116 KEGG pathway maps", "Kanehisa", "Benjamini"):
        assert fact in text
    assert kegg.provenance()["sha256"][:16] in text
