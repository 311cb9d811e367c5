from typing import Any

from django.db import migrations
from django.db.models import CharField, OuterRef, Subquery
from django.db.models.functions import Cast


def keep_ranks_and_name_events(apps: Any, schema_editor: Any) -> None:
    finished = apps.get_model("tournaments", "Tournament").objects.filter(stage="over")
    finished.update(caps_unplayed_rounds=False)
    own = apps.get_model("tournaments", "Pairing").objects.filter(match=OuterRef("pk"))
    apps.get_model("gameportal", "Match").objects.exclude(pairing=None).update(
        event=Subquery(own.values("tournament__name")),
        round=Subquery(own.values(text=Cast("round", CharField()))),
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_return_games_and_waiting")]

    operations = [migrations.RunPython(keep_ranks_and_name_events, migrations.RunPython.noop)]
