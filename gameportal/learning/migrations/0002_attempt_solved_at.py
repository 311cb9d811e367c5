from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="solved_at",
            field=models.DateTimeField(null=True),
        ),
    ]
