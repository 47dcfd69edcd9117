"""Tables and sets of files, written whole or not at all."""
