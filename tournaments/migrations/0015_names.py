from itertools import groupby
from typing import Any

from django.db import migrations, models

from tournaments.names.short import ShortNames


def give_short_names(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("tournaments", "Player").objects
    listed = list(players.order_by("club_id", "-anonymous", "id"))
    for _club, own in groupby(listed, key=lambda player: player.club_id):
        short_names = ShortNames([])
        for player in own:
            player.short_name = short_names.give(player.name)
    players.bulk_update(listed, ["short_name"], batch_size=200)


def find_copies(apps: Any, schema_editor: Any) -> None:
    """An imported entrant keeps the id that it had, so copies share their entrants' ids."""
    tournaments = apps.get_model("tournaments", "Tournament").objects
    entrants = apps.get_model("tournaments", "Entrant").objects
    imports = apps.get_model("tournaments", "AuditEntry").objects.filter(
        action="tournament-imported"
    )
    last_import = dict(imports.order_by("id").values_list("tournament", "id"))
    first_with: dict[tuple[str, str], str] = {}
    for pk, club in sorted(
        tournaments.values_list("pk", "club"), key=lambda row: last_import.get(row[0], 0)
    ):
        ids = entrants.filter(tournament=pk).values_list("original_id", "pk")
        lots = [(club, original or own) for original, own in ids]
        origin = next((first_with[lot] for lot in lots if lot in first_with), "")
        first_with |= dict.fromkeys(lots, origin or pk)
        if origin:
            arrival = tournaments.filter(origin=origin).count() + 1
            tournaments.filter(pk=pk).update(origin=origin, arrival=arrival)
            runs = apps.get_model("tournaments", "RatingRun").objects
            runs.filter(club=club).update(stamp="")  # so that it is rated again


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0014_door")]

    operations = [
        migrations.AddField(
            "player",
            "surname_first",
            models.BooleanField(
                "The surname is written first",
                default=False,
                help_text="As in “Rossi Mario”. Short names then hide the right word.",
            ),
        ),
        migrations.AddField(
            "player",
            "short_name",
            models.TextField(editable=False, default=""),
            preserve_default=False,
        ),
        migrations.AddField(
            "player", "former_names", models.JSONField(default=list, editable=False)
        ),
        migrations.AddField("entrantplayer", "stands_in", models.BooleanField(default=False)),
        migrations.RemoveConstraint("entrantplayer", "one_entry_a_player"),
        migrations.AddConstraint(
            "entrantplayer",
            models.UniqueConstraint(
                fields=("tournament", "player"),
                condition=models.Q(stands_in=False),
                name="one_own_entry_a_player",
            ),
        ),
        migrations.AddField("tournament", "reopened", models.BooleanField(default=False)),
        migrations.AddField("tournament", "origin", models.CharField(max_length=12, blank=True)),
        migrations.AddField("tournament", "arrival", models.PositiveIntegerField(default=0)),
        migrations.RunPython(give_short_names),
        migrations.RunPython(find_copies),
    ]
