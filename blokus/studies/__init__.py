"""The analysis board, whose trees are kept as studies."""
