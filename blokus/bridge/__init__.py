"""Puts a GTP engine on a site, through its API. It knows nothing of Django."""
