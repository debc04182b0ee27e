from typing import Any

from django.db import migrations, models

RESCHEDULING = ("tournament-changed", "round-scheduled", "match-scheduled", "calendar-set")


def count(apps: Any, schema_editor: Any) -> None:
    """Phones hold entries that were numbered by counting these in the history."""
    for tournament in apps.get_model("tournaments", "Tournament").objects.all():
        tournament.times_rescheduled = tournament.audit.filter(action__in=RESCHEDULING).count()
        tournament.save(update_fields=["times_rescheduled"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0023_standings_encoder")]

    operations = [
        migrations.AddField(
            "tournament", "times_rescheduled", models.PositiveIntegerField(default=0)
        ),
        migrations.RunPython(count, migrations.RunPython.noop),
    ]
