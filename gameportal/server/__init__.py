"""The web process: daphne, and what sits between it and Django."""
