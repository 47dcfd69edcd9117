"""Users' files, tables and graphs as one `Network`, and tables written back as files."""
