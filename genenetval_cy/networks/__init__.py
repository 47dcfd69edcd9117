"""Users' networks as one edge table, and their gene names as KEGG ids."""
