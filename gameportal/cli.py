"""The `gameportal` command, which is also `manage.py`."""

import gc
import os
import sys
from importlib import import_module, metadata
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from gameportal.core.home import data_directory


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print("Game Portal", metadata.version("gameportal"))
        return
    # Reading the settings would make the directory anew, with another secret key.
    if (
        sys.argv[1:2] == ["backup"]
        and not os.environ.get("DATABASE_URL")
        and not data_directory().exists()
    ):
        sys.exit(f"Error: there is no site to back up, since {data_directory()} does not exist.")
    # By default the collector runs every 700 objects, which slows both starting and serving.
    gc.set_threshold(20_000)
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gameportal.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        # A player's name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="replace")
    try:
        # Django would hide a wrong setting behind "Unknown command".
        import_module(settings)
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    except OperationalError as error:
        cause = str(error).partition("\n")[0]
        setting = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "GAMEPORTAL_HOME"
        sys.exit(f"Error: the database cannot be used (check {setting}): {cause}")
    except KeyboardInterrupt:
        sys.exit(130)
