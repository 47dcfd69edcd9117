"""CyREST: the client, and a network's tables and view. Every URL is in this folder."""
