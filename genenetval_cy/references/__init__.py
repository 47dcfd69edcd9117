"""What networks are scored against: one model, and the sources that fill it."""
