import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_classes"),
        ("gameportal", "0016_event_and_round"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="school_class",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="accounts.club",
            ),
        ),
    ]
