import hashlib
from typing import Any

from django.db import migrations, models


def end_old_keys(apps: Any, schema_editor: Any) -> None:
    """Links that work today go on working, and removed members' tokens stop for good."""
    links = apps.get_model("tournaments", "OneTimeLink").objects
    for link in links.exclude(user=None).select_related("user"):
        link.password_digest = hashlib.sha256(link.user.password.encode()).hexdigest()
        link.save(update_fields=["password_digest"])
    removals = apps.get_model("tournaments", "AuditEntry").objects.filter(action="member-removed")
    tokens = apps.get_model("tournaments", "ApiToken").objects
    for removal in removals:
        member = removal.details.get("member")
        outside = tokens.filter(user=member).exclude(user__memberships__club=removal.club_id)
        for token in outside:
            token.barred_clubs.append(removal.club_id)
            token.save(update_fields=["barred_clubs"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0015_names")]

    operations = [
        migrations.AddField("apitoken", "barred_clubs", models.JSONField(default=list)),
        migrations.AddField(
            "onetimelink", "password_digest", models.CharField(max_length=64, blank=True)
        ),
        migrations.AddIndex(
            "ratingrun",
            models.Index(
                fields=["overdue_at"],
                condition=~models.Q(wanted=models.F("stamp")),
                name="pending_ratings",
            ),
        ),
        migrations.RunPython(end_old_keys),
    ]
