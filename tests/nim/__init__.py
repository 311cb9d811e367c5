"""Nim with one heap: the smallest game that the portal can hold, and an example to copy."""
