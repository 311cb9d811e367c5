"""Thin views: they read the request, call `gameportal.matches`, and render."""
