import datetime
import sys

import pytest

from genenetval_cy.errors import GeneNetValError, InputError
from tests.io.formats import workbook
from tests.io.reading import EDGES, PAIRS, pairs, read, weights


def test_the_sheet_of_edges_is_found(tmp_path):
    content = workbook(
        genes=[("name", "alias"), ("HXK1", "YFR053C"), ("PGI1", "YBR196C")],
        edges=[("Table S2",), (), (None, "TF", "target", "score"), *((None, *e) for e in EDGES)],
    )
    network = read(tmp_path, content, "net.xlsx")
    assert (pairs(network), weights(network)) == (PAIRS, [edge[2] for edge in EDGES])
    assert "'edges'" in network.notes[0]


def test_numbers_and_dates_stay_recognisable(tmp_path):
    rows = [("source", "target"), (7157, datetime.datetime(2024, 3, 1)), ("007", "NA")]
    assert pairs(read(tmp_path, workbook(edges=rows))) == [("7157", "2024-03-01"), ("007", "NA")]


def test_a_cut_workbook_is_refused(tmp_path):
    with pytest.raises(InputError, match="Excel workbook"):
        read(tmp_path, workbook(edges=EDGES)[:-50], "net.xlsx")


def test_a_library_that_does_not_load_is_not_the_workbooks_fault(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(GeneNetValError, match="library that reads Excel") as error:
        read(tmp_path, workbook(edges=EDGES), "net.xlsx")
    assert not isinstance(error.value, InputError)
