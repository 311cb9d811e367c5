"""`manage.py`, but slow work does not end until the test lets it."""

import time

from gameportal.settings import HOME


def stall(name, result):
    """Logs that it has begun, then waits for a file of that name."""
    print("stalled:", name, flush=True)
    while not (HOME / name).exists():
        time.sleep(0.02)
    return result


def patch():
    from django.contrib.auth import hashers

    from gameportal.display import exports
    from gameportal.matches import archive

    hashers.pbkdf2 = lambda *_, **__: stall("hashing", b"hash")
    read, batches = archive.read, exports._batches
    archive.read = lambda text: stall("reading", read(text))
    exports._batches = lambda ids: stall("writing", batches(ids))


if __name__ == "__main__":
    import django

    from gameportal.cli import main

    django.setup()
    patch()
    main()
