"""Turns matches into words and HTML, for views and consumers alike."""
