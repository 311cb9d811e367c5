"""Static files, hashed and compressed at start-up so that there is no build step."""

import hashlib
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import HashedFilesMixin, ManifestStaticFilesStorage
from servestatic.storage import CompressedManifestStaticFilesStorage


class CollectedStorage(ManifestStaticFilesStorage):
    """Gives each file's hashed name, so a browser may keep it for ever."""

    def __init__(self) -> None:
        super().__init__(location=collected())


class _Builder(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Our modules import each other by their hashed names, so they may not do so in a circle."""

    def __init__(self, location: Path) -> None:
        # Django's own switch for this would take other libraries' comments for imports.
        _, imports = self._js_module_import_aggregation_patterns
        folders = {name.partition("/")[0] for name in _sources()} - {"admin", "django_htmx"}
        self.patterns = (
            *HashedFilesMixin.patterns,
            *((f"{name}/*.js", imports) for name in folders),
        )
        super().__init__(location=location)


@cache
def _sources() -> dict[str, tuple[Any, str]]:
    return {name: (storage, name) for f in get_finders() for name, storage in f.list([])}


@cache
def edition() -> str:
    """Changes with any static file."""
    digest = hashlib.sha256(b"hashed")
    for name, (storage, _) in sorted(_sources().items()):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()[:12]


def collected() -> Path:
    target: Path = settings.HOME / "static" / edition()
    if not target.exists():
        target.parent.mkdir(exist_ok=True)
        for outdated in target.parent.glob("[0-9a-f]*"):
            if outdated != target:
                shutil.rmtree(outdated, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(dir=target.parent))
        _build(draft)
        # Another process may have got there first.
        with suppress(OSError):
            draft.rename(target)
        shutil.rmtree(draft, ignore_errors=True)
    return target


def _build(directory: Path) -> None:
    builder = _Builder(directory)
    for name, (storage, _) in _sources().items():
        with storage.open(name) as source:
            builder.save(name, source)
    for _, _, outcome in builder.post_process(_sources()):
        if isinstance(outcome, Exception):
            raise outcome
