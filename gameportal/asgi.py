"""`daphne gameportal.asgi:application` works, though `gameportal serve` sets more limits."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gameportal.settings")
django.setup(set_prefix=False)

from gameportal.config.connections import use_pool  # noqa: E402
from gameportal.server.application import application  # noqa: E402

use_pool()

__all__ = ["application"]
