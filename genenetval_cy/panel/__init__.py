"""The panel: a loopback server, and the page that Cytoscape docks."""
