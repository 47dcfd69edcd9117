"""Networks as Cytoscape holds them: read, sent, tracked, related to each other and migrated."""
