"""The Cytoscape app: a Java shell that starts Python and shows the panel, and its installer."""
