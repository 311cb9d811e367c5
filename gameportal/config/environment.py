"""Reads the environment for `settings.py`. A wrong value is an error that names its variable."""

import hashlib
import os
import re
import secrets
import tempfile
import warnings
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
import idna
from django.core.exceptions import ImproperlyConfigured

from gameportal.core.home import data_directory
from gameportal.core.limits import Limits


def home() -> Path:
    directory = data_directory()
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"GAMEPORTAL_HOME cannot be created: {error}") from error
    return directory


def secret_key(directory: Path) -> str:
    if given := os.environ.get("SECRET_KEY"):
        return given
    path = directory / "secret-key"
    try:
        if not path.exists():
            # Linked into place, so that processes which start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=directory) as draft:
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                with suppress(FileExistsError):
                    path.hardlink_to(draft.name)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"GAMEPORTAL_HOME cannot be used: {error}") from error


def url(name: str, *schemes: str) -> SplitResult | None:
    """The message never repeats the value, which may hold a password."""
    if not (text := os.environ.get(name)):
        return None
    try:
        parts = urlsplit(text)
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(f"{name} has a malformed host or port.") from None
    if parts.scheme not in schemes or "://" not in text:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}")
    return parts


def site_address(name: str) -> SplitResult | None:
    """As a browser writes it in `Origin`: in lower case, and without the scheme's usual port."""
    if not (parts := url(name, "http", "https")):
        return None
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ImproperlyConfigured(
            f"{name} may have no path after the host: the site needs a domain or a port of its own."
        )
    if not parts.hostname or parts.username is not None:
        raise ImproperlyConfigured(f"{name} must name a host, and no user: https://example.org")
    usual = ":443" if parts.scheme == "https" else ":80"
    host, colon, port = parts.netloc.lower().removesuffix(usual).partition(":")
    return parts._replace(netloc=as_sent(name, host) + colon + port)


def as_sent(name: str, host: str) -> str:
    """A browser asks for peña.example as xn--pea-8ma.example."""
    try:
        return ".".join(
            label if label.isascii() else idna.encode(label, uts46=True).decode()
            for label in host.split(".")
        )
    except idna.IDNAError as error:
        raise ImproperlyConfigured(f"{name} has a host that no browser could ask for.") from error


def line(name: str, default: str) -> str:
    return " ".join(os.environ.get(name, "").split()) or default


def mail_address(name: str) -> str:
    if (address := line(name, "")) and not re.fullmatch(r"[^@\s<>]+@[^@\s<>]+", address):
        raise ImproperlyConfigured(f"{name} must be an e-mail address.")
    return address


def choice(name: str, *allowed: str) -> str:
    """The first is the default."""
    if (value := line(name, allowed[0]).lower()) not in allowed:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(allowed)}.")
    return value


def database(directory: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3"}
    if url("DATABASE_URL", "postgres", "postgresql", "sqlite"):
        with warnings.catch_warnings(action="ignore"):
            config = environ.Env.db_url_config(os.environ["DATABASE_URL"])
    else:
        config["NAME"] = directory / "portal.sqlite3"
    # So that a server which has vanished from the network is given up in half a minute.
    options: dict[str, Any] = {
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 25_000,
    }
    if config["ENGINE"].endswith("sqlite3"):
        config["ENGINE"] = "gameportal.config.sqlite"
        # SQLite has no row locks, so a transaction takes the one write lock as it begins.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Each connection has a cache of its own, which any other's write empties.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-256",
        }
    return config | {"OPTIONS": options | config.get("OPTIONS", {})}


def redis_prefix(redis_url: str, key: str, database_name: object) -> str:
    """The same in every process of a site. Pub/Sub ignores the number of Redis's database, and a
    copy that was restored from a backup has the same key."""
    site = f"{urlsplit(redis_url).path.strip('/') or 0} {key} {database_name}"
    return f"gameportal-{hashlib.sha256(site.encode()).hexdigest()[:12]}"


def email(directory: Path) -> dict[str, Any]:
    if url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl"):
        return dict(environ.Env.email_url_config(os.environ["EMAIL_URL"]))
    return {
        "EMAIL_BACKEND": "django.core.mail.backends.filebased.EmailBackend",
        "EMAIL_FILE_PATH": directory / "mail",
    }


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def flag(name: str) -> bool:
    value = os.environ.get(name, "").lower()
    if value not in ("", "0", "false", "1", "true"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0.")
    return value in ("1", "true")


def count(name: str, default: int) -> int:
    return _count(name, os.environ[name]) if os.environ.get(name) else default


def limits() -> Limits:
    known = [field.name for field in fields(Limits)]
    chosen = {}
    for item in words("GAMEPORTAL_LIMITS"):
        name, _, value = item.partition("=")
        if name not in known:
            raise ImproperlyConfigured(
                f"GAMEPORTAL_LIMITS has no “{name}”. Choose from {', '.join(known)}."
            )
        chosen[name] = _count(f"{name} in GAMEPORTAL_LIMITS", value)
    return Limits(**chosen)


def _count(name: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise ImproperlyConfigured(f"{name} must be a whole number above 0.")
    return int(text)
