from pathlib import Path

ROOT = Path(__file__).parents[2]
PASSWORD = "corner-to-corner"
_SETTINGS = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "EMAIL_", "ALLOWED_HOSTS", "GAMEPORTAL_")


def isolate(environment):
    """Drops the portal's settings, and shares one compiled engine between all test processes."""
    for name in [name for name in environment if name.startswith(_SETTINGS)]:
        del environment[name]
    # The tests start hundreds of processes, and each would compile the project again.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment["NUMBA_CACHE_DIR"] = str(ROOT / ".cache" / "engine")
    return environment
