import pytest


@pytest.fixture(autouse=True)
def configuration(tmp_path, monkeypatch):
    """Cytoscape's configuration folder, in a home whose name has a space and an accent."""
    folder = tmp_path / "Zoë's home" / "CytoscapeConfiguration"
    monkeypatch.setenv("GENENETVAL_CYTOSCAPE_CONFIGURATION", str(folder))
    return folder
