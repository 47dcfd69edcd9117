"""References, matched names and results: the public face of `validity`."""
