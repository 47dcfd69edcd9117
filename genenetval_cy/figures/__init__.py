"""How a scored network looks, with or without Cytoscape: styles, legends and positions."""
