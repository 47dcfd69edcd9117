"""WikiPathways: its download, and the conversion of its GPML."""
