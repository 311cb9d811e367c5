from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_classes"),
        ("gameportal", "0017_classes"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="digest",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("imported", True)), fields=["digest"], name="match_digest"
            ),
        ),
    ]
