"""A fixture that points the package at a stand-in KEGG and an empty cache."""

import pytest

from tests.references.kegg.server import invented_replies
from tests.references.server import serving


@pytest.fixture
def kegg_server(tmp_path):
    with serving(invented_replies(), tmp_path / "caché folder") as server:
        yield server
