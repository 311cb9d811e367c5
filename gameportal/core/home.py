"""Where the portal keeps its data."""

import os
from pathlib import Path

from platformdirs import user_data_path
from platformdirs.unix import Unix


def data_directory() -> Path:
    if chosen := os.environ.get("GAMEPORTAL_HOME"):
        return Path(chosen).expanduser().resolve()
    # A site on macOS or Windows may have been made in Linux's place.
    if (existing := Unix("gameportal").user_data_path).exists():
        return existing
    return user_data_path("gameportal", appauthor=False)
