"""Positions as pictures. Nothing here imports Django."""
