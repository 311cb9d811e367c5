from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="shown_on",
            field=models.DateField(null=True),
        ),
    ]
