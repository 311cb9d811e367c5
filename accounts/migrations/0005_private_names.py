from typing import Any

import django.utils.timezone
from django.db import migrations, models


def keep_names_private(apps: Any, schema_editor: Any) -> None:
    """No form had said that strangers would see a guest's name."""
    guests = apps.get_model("accounts", "Player").objects.filter(user=None)
    guests.update(private_name=models.F("name"), name="")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_bots")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="private_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="player",
            name="seen_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="player",
            name="first_visit",
            field=models.CharField(max_length=64, null=True, unique=True),
        ),
        migrations.RunPython(keep_names_private, migrations.RunPython.noop),
    ]
