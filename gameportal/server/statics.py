"""Static files, gathered and compressed at start-up so that there is no build step."""

import gzip
import hashlib
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders

_COMPRESSED = (".css", ".js", ".svg")


def collected() -> Path:
    """A directory in the data directory, named after its contents."""
    sources = {
        name: Path(storage.path(name)).read_bytes()
        for finder in get_finders()
        for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for name in sorted(sources):
        digest.update(name.encode() + sources[name])
    target: Path = settings.HOME / "static" / digest.hexdigest()[:12]
    if not target.exists():
        target.parent.mkdir(exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=target.parent))
        for name, content in sources.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
            if name.endswith(_COMPRESSED):
                (draft / f"{name}.gz").write_bytes(gzip.compress(content, 6))
        # Another process may have got there first.
        with suppress(OSError):
            draft.rename(target)
        shutil.rmtree(draft, ignore_errors=True)
    return target
