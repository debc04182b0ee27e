import django.db.models.deletion
from django.db import migrations, models

import tournaments.models.ids


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0016_old_keys"),
    ]

    operations = [
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=tournaments.models.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("sftp", "A web space, by SFTP"),
                            ("ftps", "A web space, by FTPS (FTP with TLS)"),
                            ("folder", "A folder on this computer"),
                        ],
                        default="sftp",
                        max_length=10,
                        verbose_name="where to publish",
                    ),
                ),
                ("host", models.CharField(blank=True, max_length=253, verbose_name="server")),
                ("port", models.PositiveIntegerField(blank=True, null=True, verbose_name="port")),
                (
                    "username",
                    models.CharField(blank=True, max_length=200, verbose_name="user name"),
                ),
                ("sealed_password", models.TextField(blank=True)),
                ("folder", models.CharField(blank=True, max_length=500, verbose_name="folder")),
                ("chosen_at_computer", models.BooleanField(default=False)),
                ("host_key", models.CharField(blank=True, max_length=100)),
                ("offered_key", models.CharField(blank=True, max_length=100)),
                ("address", models.URLField(blank=True, verbose_name="public address")),
                (
                    "in_codes",
                    models.BooleanField(
                        default=False, verbose_name="The QR codes for following point there"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("it", "Italiano")],
                        default="it",
                        max_length=10,
                        verbose_name="language of the pages",
                    ),
                ),
                ("withdrawing", models.BooleanField(default=False)),
                ("stamp", models.CharField(blank=True, max_length=32)),
                ("sections", models.JSONField(default=dict)),
                ("list_is_behind", models.BooleanField(default=False)),
                ("succeeded_at", models.DateTimeField(null=True)),
                (
                    "fault",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unreachable", "Unreachable"),
                            ("hangs", "Hangs"),
                            ("wrong-kind", "Wrong Kind"),
                            ("password", "Password"),
                            ("unknown-key", "Unknown Key"),
                            ("changed-key", "Changed Key"),
                            ("no-folder", "No Folder"),
                            ("forbidden", "Forbidden"),
                            ("full", "Full"),
                            ("occupied", "Occupied"),
                            ("not-allowed", "Not Allowed"),
                            ("failed", "Failed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("retry_at", models.DateTimeField(null=True)),
                ("busy_until", models.DateTimeField(null=True)),
                (
                    "club",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="tournaments.club",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PublishedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.CharField(max_length=200)),
                ("section", models.CharField(max_length=20)),
                ("page", models.CharField(max_length=200)),
                ("stamp", models.CharField(max_length=32)),
                ("digest", models.CharField(max_length=32)),
                (
                    "publication",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="tournaments.publication",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["publication", "section"], name="tournaments_publica_9b2c33_idx"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("publication", "path"), name="one_file_a_path")
                ],
            },
        ),
    ]
