"""Blocks and reports for players, and the admin for whoever deals with them."""
