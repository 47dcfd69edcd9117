import numpy as np
import pytest
from lxml import etree
from PIL import Image, ImageColor
from pypdf import PdfReader

import genenetval_cy as gnv
from genenetval_cy.cytoscape.rest.drawn import CAMERA
from genenetval_cy.figures.classes import edge_classes
from genenetval_cy.figures.styles import load_style
from tests.cytoscape import figures
from tests.cytoscape.figures import view_of

example = figures.example


def camera(network):
    settings = view_of(network).settings()
    return [settings[key] for key in CAMERA]


def test_a_png_has_its_size_every_colour_and_a_margin_and_the_view_comes_back(example, tmp_path):
    selected = example.select(edge_class="level-1")
    view_of(example).look_at(5000, 5000, 4)
    image = Image.open(example.export(tmp_path / "é 1.PNG", width_mm=127, dpi=400))
    assert image.width == 2000
    assert image.info["dpi"] == pytest.approx((400, 400), abs=0.01)
    colours = {colour for _, colour in image.getcolors(2**24)}
    assert {ImageColor.getrgb(each.colour) for each in edge_classes(example.result)} <= colours
    selection = load_style("levels").defaults["EDGE_STROKE_SELECTED_PAINT"]
    assert ImageColor.getrgb(selection) not in colours
    rows, across = np.nonzero((np.asarray(image) < 255).any(axis=2))
    margins = [rows.min(), across.min(), image.height - rows.max(), image.width - across.max()]
    assert all(25 < margin < 60 for margin in margins)
    assert (camera(example), example.selected_edges()) == ([5000, 5000, 4], selected)
    assert not example.has_legend


def test_svg_and_pdf_have_the_size_of_the_png_and_the_legend_adds_height(example, tmp_path):
    png = Image.open(example.export(tmp_path / "f.png", width_mm=127, dpi=72))
    svg = etree.parse(example.export(tmp_path / "f.svg", width_mm=127)).getroot()
    (page,) = PdfReader(example.export(tmp_path / "f.pdf", width_mm=127)).pages
    svg_size = [72 * float(svg.get(side).removesuffix("in")) for side in ("width", "height")]
    assert svg_size == pytest.approx(png.size, abs=2)
    assert [page.mediabox.width, page.mediabox.height] == pytest.approx(png.size, abs=2)
    bare = Image.open(example.export(tmp_path / "bare.png", width_mm=127, dpi=72, legend=False))
    assert bare.height < png.height - 20


def test_names_stay_text_in_an_svg(cytoscape_url, tmp_path):
    result = gnv.score([("HK1", "GPI"), ("GPI", "<script>&")], gnv.example_pathways())
    svg = etree.parse(gnv.Cytoscape(cytoscape_url).push(result).export(tmp_path / "f.svg"))
    assert not svg.xpath("//*[local-name() = 'script']")


def test_bad_requests_are_refused_and_no_file_is_overwritten(example, tmp_path):
    (tmp_path / "f.png").write_text("mine")
    with pytest.raises(gnv.OutputError, match="already exists"):
        example.export(tmp_path / "f.png")
    for options in ({"dpi": 0}, {"width_mm": float("nan")}, {"width_mm": 2000, "dpi": 2400}):
        with pytest.raises(gnv.InputError):
            example.export(tmp_path / "f.png", overwrite=True, **options)
    with pytest.raises(gnv.InputError, match="format"):
        example.export(tmp_path / "f.bmp")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.fixture
def on_standin(standin):
    return gnv.Cytoscape(standin.url).push(gnv.score([("HK1", "GPI")], gnv.example_pathways()))


def test_a_failure_midway_puts_the_view_back_and_writes_nothing(standin, on_standin, tmp_path):
    before = camera(on_standin)
    standin.fault = lambda request: "500" if request.path.endswith(".svg") else None
    with pytest.raises(gnv.CytoscapeError):
        on_standin.export(tmp_path / "f.svg")
    assert (camera(on_standin), on_standin.has_legend) == (before, False)
    assert not list(tmp_path.iterdir())


def test_a_cytoscape_on_another_computer_still_gives_a_pdf(standin, on_standin, tmp_path, caplog):
    standin.fault = lambda request: "500" if request.path.endswith("export pdf") else None
    assert len(PdfReader(on_standin.export(tmp_path / "f.pdf")).pages) == 1
    assert "embedding" in caplog.text
