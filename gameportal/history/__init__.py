"""Finished matches: finding, exporting and importing them."""
