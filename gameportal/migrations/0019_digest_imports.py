import json
from hashlib import sha256
from typing import Any

from django.db import migrations


def digest_imports(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("gameportal", "Match").objects
    for name in ("blokus.BlokusMatch", "cardbattle.CardMatch"):
        imports = apps.get_model(name).objects.filter(imported=True).values_list("pk", "state")
        digests = [
            (pk, sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:16])
            for pk, state in imports.iterator()
        ]
        for pk, digest in digests:
            matches.filter(pk=pk).update(digest=digest)


class Migration(migrations.Migration):
    dependencies = [
        ("gameportal", "0018_import_digest"),
        ("blokus", "0001_initial"),
        ("cardbattle", "0001_initial"),
    ]

    operations = [migrations.RunPython(digest_imports, migrations.RunPython.noop)]
