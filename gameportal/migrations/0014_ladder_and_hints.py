from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gameportal", "0013_drop_cache_table"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="hint_is_shown",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="seat",
            name="level",
            field=models.FloatField(null=True, verbose_name="level"),
        ),
    ]
