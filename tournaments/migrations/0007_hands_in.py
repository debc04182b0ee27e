from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_season_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="all_pass",
            field=models.CharField(
                choices=[
                    ("redealt", "If all pass, the cards are dealt again"),
                    (
                        "doubled",
                        "If all pass, the cards are dealt again and that deal counts double",
                    ),
                    ("counted", "If all pass, the deal counts, at 0 for everyone"),
                ],
                default="redealt",
                max_length=20,
                verbose_name="a deal on which all pass",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="hands_in",
            field=models.CharField(
                choices=[
                    ("games-won", "Games won, such as 2-1"),
                    ("card-points", "Each game's card points"),
                    ("free-scores", "Each game's score, in marks or at another card game"),
                ],
                default="card-points",
                max_length=20,
                verbose_name="what the tables hand in",
            ),
        ),
    ]
