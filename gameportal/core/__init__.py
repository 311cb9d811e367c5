"""Plain Python that every game shares. Nothing here imports Django."""
