"""Styles, layouts, legends and exports of a view."""
