"""Endings to play and win."""
