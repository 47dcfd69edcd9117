"""The panel: a loopback server, and the page that the app shows in Cytoscape."""
