from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def find_entrants(apps: Any, schema_editor: Any) -> None:
    """An approved sign-up belongs to the entrant in which all its players are, or have been."""
    entrants = apps.get_model("tournaments", "Entrant").objects
    for sign_up in apps.get_model("tournaments", "Registration").objects.filter(state="approved"):
        theirs = entrants.filter(
            tournament=sign_up.tournament_id, members__player__in=sign_up.player_ids
        )
        for entrant in theirs:
            ever = {*entrant.members.values_list("player", flat=True), *entrant.former_players}
            if ever.issuperset(sign_up.player_ids):
                sign_up.entrant = entrant
                sign_up.save(update_fields=["entrant"])


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0013_last_submission"),
    ]

    operations = [
        migrations.AddField(
            model_name="registration",
            name="entrant",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sign_ups",
                to="tournaments.entrant",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="clock_round",
            field=models.CharField(blank=True, editable=False, max_length=12),
        ),
        migrations.AlterField(
            model_name="registration",
            name="state",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("approved", "Approved"),
                    ("declined", "Declined"),
                    ("cancelled", "Cancelled"),
                ],
                default="waiting",
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="MergedEntrant",
            fields=[
                ("id", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("link_key", models.CharField(max_length=32)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merged",
                        to="tournaments.entrant",
                    ),
                ),
            ],
        ),
        migrations.RunPython(find_entrants, migrations.RunPython.noop),
    ]
