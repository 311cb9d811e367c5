"""The front page, and the ways to find an opponent."""
