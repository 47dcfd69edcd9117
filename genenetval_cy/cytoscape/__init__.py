"""The bridge to a running Cytoscape. Its public face is in `desktop` and `open_network`."""
