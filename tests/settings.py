"""The real settings, kept away from the data and services of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import isolate

isolate(os.environ)
os.environ["GAMEPORTAL_HOME"] = tempfile.mkdtemp(prefix="gameportal-")
atexit.register(shutil.rmtree, os.environ["GAMEPORTAL_HOME"], ignore_errors=True)
if database := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = database

from tests.support.quick_settings import *  # noqa: E402, F403

# The proof that a game is one app and one line: tests/contract runs on it too.
INSTALLED_APPS.insert(INSTALLED_APPS.index("cardbattle") + 1, "tests.nim")  # noqa: F405

# Real servers hash their static files. Here that would cost each process a second.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
