from typing import Any

from django.db import migrations

from accounts import likeness, names


def claim_names(apps: Any, schema_editor: Any) -> None:
    users, claim = (
        apps.get_model("accounts", "User").objects,
        apps.get_model("accounts", "NameClaim"),
    )
    taken: set[str] = set()
    for pk, username in list(users.order_by("pk").values_list("pk", "username")):
        users.filter(pk=pk).update(name_key=names.key_of(username))
        marks = likeness.marks(username)
        claim.objects.bulk_create(claim(user_id=pk, mark=m, is_first=m not in taken) for m in marks)
        taken |= marks
    if taken:
        apps.get_model("jobs", "Job").objects.create(
            name="players.mark_namesakes", arguments=[None]
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_one_name_one_person"), ("jobs", "0001_initial")]
    operations = [migrations.RunPython(claim_names, migrations.RunPython.noop)]
