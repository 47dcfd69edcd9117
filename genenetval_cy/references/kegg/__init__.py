"""KEGG: getting a copy, reading its maps, and converting them to gene networks."""
