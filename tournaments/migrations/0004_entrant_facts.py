from typing import Any

from django.db import migrations, models


def copy_from_history(apps: Any, schema_editor: Any) -> None:
    entrants = apps.get_model("tournaments", "Entrant").objects
    history = apps.get_model("tournaments", "AuditEntry").objects.order_by("id")
    for entry in history.filter(action__in=["link-renewed", "players-replaced"]):
        for entrant in entrants.filter(pk__in=entry.details.get("entrants") or []):
            if entry.action == "link-renewed":
                entrant.link_renewed = True
            else:
                entrant.former_players += entry.details.get("before") or []
            entrant.save()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_stage_options")]

    operations = [
        migrations.AddField(
            "entrant", "link_renewed", models.BooleanField(default=False, editable=False)
        ),
        migrations.AddField(
            "entrant", "former_players", models.JSONField(default=list, editable=False)
        ),
        migrations.RunPython(copy_from_history, migrations.RunPython.noop),
    ]
