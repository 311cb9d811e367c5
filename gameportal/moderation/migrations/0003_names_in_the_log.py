from typing import Any

from django.db import migrations


def forget_old_names(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("admin", "LogEntry").objects.filter(content_type__app_label="accounts")
    for model, column in (("user", "username"), ("player", "name")):
        about = entries.filter(content_type__model=model)
        for pk in set(about.values_list("object_id", flat=True)):
            row = apps.get_model("accounts", model).objects.filter(pk=pk)
            name = row.values_list(column, flat=True).first()
            about.filter(object_id=pk).update(object_repr=name or f"#{pk}")


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("moderation", "0002_reports_outlive_players"),
    ]

    operations = [migrations.RunPython(forget_old_names, migrations.RunPython.noop)]
