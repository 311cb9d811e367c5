from typing import Any

from django.db import migrations


def add_jobs(apps: Any, schema_editor: Any) -> None:
    for review in apps.get_model("blokus", "Review").objects.exclude(due_at=None):
        apps.get_model("jobs", "Job").objects.create(
            name="blokus.review",
            arguments=[review.match_id],
            key=review.match.code,
            player_id=review.requested_by_id,
        )


class Migration(migrations.Migration):
    dependencies = [("blokus", "0001_initial"), ("jobs", "0001_initial")]
    operations = [
        migrations.RunPython(add_jobs, migrations.RunPython.noop),
        migrations.RemoveField("review", "due_at"),
    ]
