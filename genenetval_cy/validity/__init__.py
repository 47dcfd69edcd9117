"""Distances, scores, chance, ranking and evidence. Arrays in, tables out; no I/O."""
