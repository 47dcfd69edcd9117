"""Matched names, results and snapshots: the public face of `validity`."""
