import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_private_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=accounts.models.new_club_code,
                        max_length=16,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                ("name", models.CharField(max_length=50, verbose_name="name")),
                ("is_class", models.BooleanField(default=False, verbose_name="class")),
                (
                    "invitation",
                    models.CharField(default=accounts.models.new_key, max_length=24, unique=True),
                ),
                ("season_began_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                (
                    "leader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="led_clubs",
                        to="accounts.player",
                        verbose_name="organiser",
                    ),
                ),
                ("members", models.ManyToManyField(related_name="clubs", to="accounts.player")),
            ],
            options={
                "verbose_name": "class or club",
                "verbose_name_plural": "classes and clubs",
            },
        ),
        migrations.AddField(
            model_name="player",
            name="school_class",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pupils",
                to="accounts.club",
            ),
        ),
    ]
