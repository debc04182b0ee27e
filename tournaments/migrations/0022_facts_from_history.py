from typing import Any

from django.db import migrations, models

from tournaments.history.recovering import recover_facts


def recover(apps: Any, schema_editor: Any) -> None:
    for tournament in apps.get_model("tournaments", "Tournament").objects.all():
        recover_facts(tournament)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0021_list_answers")]

    operations = [
        migrations.AddField("tournament", "list_ordered", models.BooleanField(default=False)),
        migrations.AddField("slot", "dismissed_version", models.PositiveIntegerField(null=True)),
        migrations.RunPython(recover, migrations.RunPython.noop),
    ]
