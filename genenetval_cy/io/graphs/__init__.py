"""Formats that list a graph's nodes and edges."""
