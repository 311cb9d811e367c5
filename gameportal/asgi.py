"""`daphne gameportal.asgi:application` works, though `gameportal serve` sets more limits."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gameportal.settings")
django.setup(set_prefix=False)

from gameportal.server.application import application  # noqa: E402

__all__ = ["application"]
