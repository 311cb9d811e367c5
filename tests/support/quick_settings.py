"""The real settings, but a sign-up does not take half a second."""

from gameportal.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
