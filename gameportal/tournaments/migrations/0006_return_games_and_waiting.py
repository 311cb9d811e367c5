from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gameportal", "0016_event_and_round"),
        ("tournaments", "0005_admits_latecomers"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="pairing",
            options={
                "ordering": ["round", "board", "leg"],
                "verbose_name": "pairing",
                "verbose_name_plural": "pairings",
            },
        ),
        migrations.RemoveConstraint(
            model_name="pairing",
            name="board_once",
        ),
        migrations.AddField(
            model_name="pairing",
            name="leg",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="tournament",
            name="caps_unplayed_rounds",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="games_per_round",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="tournament",
            name="gives_up_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="clock",
            field=models.CharField(blank=True, max_length=16, verbose_name="clock"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("played", "Every round has been played."),
                    ("finished", "The organiser finished the tournament."),
                    ("too_few", "Fewer than two players were left to pair."),
                    (
                        "all_met",
                        "No further round can be paired without a repeated game or a second bye.",
                    ),
                    ("absent", "Too many players stayed away for another round to be paired."),
                    ("abandoned", "The organiser did not come back."),
                ],
                max_length=16,
                verbose_name="ending",
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "board", "leg"), name="game_once"
            ),
        ),
    ]
