import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_classes"),
        ("tournaments", "0007_keep_ranks_and_name_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tournaments",
                to="accounts.club",
            ),
        ),
    ]
