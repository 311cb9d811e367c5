from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("gameportal", "0008_gaps")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="is_public",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("is_public", True)),
                fields=["status", "-id"],
                name="match_public",
            ),
        ),
    ]
