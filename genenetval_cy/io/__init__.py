"""Users' files, tables and graphs as one `Network`."""
