"""Selecting edges, deciding on them, and adding suggested ones."""
