from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def keep_ratings(apps: Any, schema_editor: Any) -> None:
    """They stand as Briscola's until they have been worked out afresh, game by game."""
    by_game = apps.get_model("tournaments", "RatingByGame")
    rows = apps.get_model("tournaments", "Rating").objects.values()
    by_game.objects.bulk_create(by_game(game="briscola", **row) for row in rows)
    apps.get_model("tournaments", "RatingRun").objects.update(wanted="by-game")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0025_games")]

    operations = [
        migrations.AddField("evening", "weight", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField(
            "season",
            "adds_up",
            models.CharField(
                choices=[
                    ("placings", "Points for the place"),
                    ("scores", "The score in the standings, such as victory points"),
                ],
                default="placings",
                max_length=20,
                verbose_name="what an evening gives",
            ),
        ),
        migrations.AddField(
            "season",
            "best_evenings",
            models.PositiveSmallIntegerField(default=0, verbose_name="best evenings that count"),
        ),
        migrations.CreateModel(
            "RatingByGame",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        "tournaments.player", django.db.models.deletion.CASCADE, related_name="+"
                    ),
                ),
                ("game", models.TextField()),
                ("mean", models.FloatField()),
                ("deviation", models.FloatField()),
                ("record", models.JSONField()),
                ("titles", models.PositiveIntegerField(default=0)),
                ("cappotti_made", models.PositiveIntegerField()),
                ("cappotti_suffered", models.PositiveIntegerField()),
                ("history", models.JSONField()),
                ("partners", models.JSONField()),
                ("opponents", models.JSONField()),
            ],
        ),
        migrations.RunPython(keep_ratings, migrations.RunPython.noop),
        migrations.DeleteModel("Rating"),
        migrations.RenameModel("RatingByGame", "Rating"),
    ]
