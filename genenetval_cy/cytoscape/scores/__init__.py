"""Networks read from Cytoscape, and their scores written back."""
