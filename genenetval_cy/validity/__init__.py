"""Distances, scores, chance and ranking, on arrays alone."""
