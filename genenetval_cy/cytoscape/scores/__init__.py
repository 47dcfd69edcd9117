"""A network's scores: computed, written to its columns, and kept true of it."""
