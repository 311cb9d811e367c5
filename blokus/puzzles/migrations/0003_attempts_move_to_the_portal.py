from typing import Any

from django.db import migrations
from django.db.models import F


def hand_over(apps: Any, schema_editor: Any) -> None:
    attempt, day = (apps.get_model("learning", name) for name in ("Attempt", "SolvingDay"))
    tried = apps.get_model("puzzles", "Attempt").objects.order_by("pk")
    rows = tried.values("player_id", "slipped", "is_solved", "shown_on", key=F("puzzle"))
    attempt.objects.bulk_create(
        (attempt(game="blokus", kind="puzzle", **row) for row in rows), batch_size=500
    )
    days = apps.get_model("puzzles", "SolvingDay").objects.values("player_id", "day")
    day.objects.bulk_create((day(**row) for row in days), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0002_attempt_shown_on"), ("learning", "0001_initial")]

    operations = [
        migrations.RunPython(hand_over),
        migrations.DeleteModel(name="Attempt"),
        migrations.DeleteModel(name="SolvingDay"),
    ]
