"""A stand-in CyREST server. Every module here is an area, whose routes are served."""
