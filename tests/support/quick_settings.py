"""The real settings, but a sign-up does not take half a second."""

import os

from gameportal.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Nothing leaves the machine.
PUSH_HOSTS = os.environ.get("TEST_PUSH_HOST", "").split()
