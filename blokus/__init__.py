"""Blokus Duo."""
