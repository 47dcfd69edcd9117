"""Score inferred gene networks against KEGG pathways, and see the answer in Cytoscape."""

__version__ = "1.0.0"
