from typing import Any

from django.db import migrations

REWORDED = {
    "%(name)s was banned, so your match has ended unrated.": (
        "Your opponent was banned, so your match has ended unrated."
    ),
    "%(name)s was banned, so you get back %(points)d points in %(game)s.": (
        "An opponent of yours broke the rules, so you get back %(points)d points in %(game)s."
    ),
}


def name_nobody(apps: Any, schema_editor: Any) -> None:
    for notice in apps.get_model("notices", "Notice").objects.filter(sentence__in=REWORDED):
        notice.sentence, notice.url = REWORDED[notice.sentence], notice.url and "/accounts/profile/"
        del notice.gaps["name"]
        notice.save()


class Migration(migrations.Migration):
    dependencies = [("notices", "0001_initial")]

    operations = [migrations.RunPython(name_nobody, migrations.RunPython.noop)]
