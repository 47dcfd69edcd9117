from pathlib import Path

import pytest

from genenetval_cy import storage
from genenetval_cy.errors import OutputError


@pytest.fixture
def held(monkeypatch):
    """Make the next renames fail as they do on Windows while a virus scanner reads the file."""
    refusals, rename = [], Path.replace

    def replace(new, final):
        if refusals:
            raise refusals.pop()
        return rename(new, final)

    monkeypatch.setattr(storage, "_HELD_PAUSES", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", replace)
    return lambda times: refusals.extend([PermissionError(13, "Access is denied")] * times)


def write(path, text):
    with storage.atomic_path(path) as partial:
        partial.write_text(text)


def test_a_file_that_is_briefly_held_is_still_replaced(tmp_path, held):
    held(3)
    write(tmp_path / "file", "new")
    assert (tmp_path / "file").read_text() == "new"


def test_a_file_that_stays_held_is_left_as_it_was(tmp_path, held):
    write(tmp_path / "file", "old")
    held(4)
    with pytest.raises(OutputError, match="open elsewhere"):
        write(tmp_path / "file", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
