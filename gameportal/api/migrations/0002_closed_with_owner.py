from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("api", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="bot",
            name="is_closed_with_owner",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
