"""Where the portal keeps its data."""

import os
from pathlib import Path


def data_directory() -> Path:
    if chosen := os.environ.get("GAMEPORTAL_HOME"):
        return Path(chosen).expanduser().resolve()
    shared = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(shared) / "gameportal"
