from itertools import groupby
from typing import Any

from django.core.validators import MinValueValidator
from django.db import migrations, models


def number_entrants(apps: Any, schema_editor: Any) -> None:
    entrants = apps.get_model("tournaments", "Entrant").objects
    listed = list(entrants.order_by("tournament_id", "position", "id").only("tournament"))
    for _tournament, field in groupby(listed, key=lambda entrant: entrant.tournament_id):
        for number, entrant in enumerate(field, 1):
            entrant.number = number
    entrants.bulk_update(listed, ["number"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_adjustments")]

    operations = [
        migrations.AddField(
            "tournament",
            "fee",
            models.DecimalField(
                "entry fee",
                max_digits=6,
                decimal_places=2,
                null=True,
                blank=True,
                validators=[MinValueValidator(0)],
            ),
        ),
        migrations.AddField(
            "tournament",
            "place_prizes",
            models.JSONField("prizes by place", default=list, blank=True),
        ),
        migrations.AlterField(
            "tournament", "prizes", models.TextField("other prizes", max_length=2000, blank=True)
        ),
        migrations.AddField("match", "called_at", models.DateTimeField(null=True)),
        migrations.AddField(
            "entrant",
            "number",
            models.PositiveSmallIntegerField("number", default=0),
            preserve_default=False,
        ),
        migrations.RunPython(number_entrants, migrations.RunPython.noop),
        migrations.AddConstraint(
            "entrant",
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant_a_number"),
        ),
    ]
