"""A stage's options move into one column, so that a new option or format needs no migration."""

from typing import Any

from django.db import migrations, models

COLUMNS = (
    *("seeding", "heads", "best_of", "games", "target", "groups", "rounds", "home_and_away"),
    *("tables_of_six", "third_place", "consolation", "second_final", "qualify", "qualify_extra"),
    *("final_best_of", "final_rounds", "ranking", "win_points", "draw_points", "bye_points"),
    "tiebreaks",
)


def gather(apps: Any, schema_editor: Any) -> None:
    stages = apps.get_model("tournaments", "Stage").objects
    for row in list(stages.values("pk", *COLUMNS)):
        stages.filter(pk=row.pop("pk")).update(options=row)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_stamps")]

    operations = [
        migrations.AddField("stage", "options", models.JSONField(default=dict)),
        migrations.AlterField("stage", "format", models.CharField(max_length=20)),
        migrations.RunPython(gather),
        *(migrations.RemoveField("stage", column) for column in COLUMNS),
    ]
