from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gameportal", "0015_looking_and_position_version"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="event",
            field=models.CharField(blank=True, db_default="", default="", max_length=60),
        ),
        migrations.AddField(
            model_name="match",
            name="round",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
    ]
