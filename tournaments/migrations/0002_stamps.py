from django.apps.registry import Apps
from django.db import migrations, models

import tournaments.models.ids


def keep_pending_work(apps: Apps, schema_editor: object) -> None:
    apps.get_model("tournaments", "Tournament").objects.update(ranking_version=models.F("version"))


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="stamp",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="edition",
            field=models.CharField(default=tournaments.models.ids.new_id, max_length=12),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ranking_version",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("ranking_version__gt", models.F("synced_version"))),
                fields=["pending_since"],
                name="pending_jobs",
            ),
        ),
        migrations.RunPython(keep_pending_work, migrations.RunPython.noop),
    ]
