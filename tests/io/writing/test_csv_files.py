import csv

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genenetval_cy.errors import OutputError
from genenetval_cy.io.writing.csv_files import write_csv


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_formulas_become_text_and_numbers_stay(tmp_path):
    cells = ["=1+1", "@SUM(A1)", "-2+3", "+cmd", "\t=x", "-0.5", "+1e-3", "-", "TNFα", None]  # noqa: RUF001
    frame = pd.DataFrame({"=name": cells, "weight": -0.5})
    header, *rows = rows_of(write_csv(frame, tmp_path / "é dir" / "t.csv"))
    assert header == ["'=name", "weight"]
    assert [row[0] for row in rows] == [f"'{cell}" for cell in cells[:5]] + cells[5:-1] + [""]
    assert {row[1] for row in rows} == {"-0.5"}


def test_lists_mixed_columns_and_a_named_index(tmp_path):
    table = {"list": [["=a", "b"], []], "mixed": [1, "=x"], "kind": pd.Categorical(["=c", None])}
    frame = pd.DataFrame(table, index=pd.Index(["p", "q"], name="id"))
    assert rows_of(write_csv(frame, tmp_path / "t.csv")) == [
        ["id", "list", "mixed", "kind"],
        ["p", "'=a|b", "1", "'=c"],
        ["q", "", "'=x", ""],
    ]


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), max_size=5))
def test_any_text_comes_back_with_at_most_an_apostrophe(tmp_path, cells):
    frame = pd.DataFrame({"text": pd.array(cells, dtype="str"), "n": 1})
    read = [row[0] for row in rows_of(write_csv(frame, tmp_path / "t.csv", overwrite=True))[1:]]
    assert all(back in (cell, "'" + cell) for back, cell in zip(read, cells, strict=True))
    assert not any(back.startswith(("=", "@")) for back in read)


def test_excel_is_told_that_the_text_is_utf_8(tmp_path):
    written = write_csv(pd.DataFrame({"path": ["A → B"]}), tmp_path / "t.csv").read_bytes()
    assert written == '\ufeff"path"\n"A → B"\n'.encode()


def test_a_file_is_not_overwritten_unasked(tmp_path):
    (tmp_path / "t.csv").write_text("mine")
    with pytest.raises(OutputError, match="already exists"):
        write_csv(pd.DataFrame({"a": [1]}), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text() == "mine"
