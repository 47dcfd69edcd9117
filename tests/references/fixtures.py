"""A fixture that points the package at a stand-in for all five sources, and an empty cache."""

import pytest

from tests.references.replies import all_invented_replies
from tests.references.server import serving


@pytest.fixture
def source_server(tmp_path):
    with serving(all_invented_replies(), tmp_path / "caché folder") as server:
        yield server
