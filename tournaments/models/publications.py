"""Where a club's pages are published, and what has been put there.

These rows describe this installation's dealings with a web space, and hold its password. So
backups leave them out, and a restore leaves them as they are.
"""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.clubs import Club
from tournaments.models.ids import RandomIdModel

NOT_BACKED_UP = ("publication", "publishedfile")
USUAL_PORTS = {"sftp": 22, "ftps": 21}


class Publication(RandomIdModel):
    class Kind(models.TextChoices):
        SFTP = "sftp", _("A web space, by SFTP")
        FTPS = "ftps", _("A web space, by FTPS (FTP with TLS)")
        FOLDER = "folder", _("A folder on this computer")

    class Fault(models.TextChoices):
        UNREACHABLE = "unreachable"
        HANGS = "hangs"
        WRONG_KIND = "wrong-kind"
        PASSWORD = "password"
        UNKNOWN_KEY = "unknown-key"
        CHANGED_KEY = "changed-key"
        NO_FOLDER = "no-folder"
        FORBIDDEN = "forbidden"
        FULL = "full"
        OCCUPIED = "occupied"
        NOT_ALLOWED = "not-allowed"
        FAILED = "failed"

    # Without a constraint, since a restore may replace the clubs.
    club = models.OneToOneField(Club, models.CASCADE, db_constraint=False)
    kind = models.CharField(_("where to publish"), max_length=10, choices=Kind, default=Kind.SFTP)
    host = models.CharField(_("server"), max_length=253, blank=True)
    port = models.PositiveIntegerField(_("port"), null=True, blank=True)
    username = models.CharField(_("user name"), max_length=200, blank=True)
    sealed_password = models.TextField(blank=True)
    folder = models.CharField(_("folder"), max_length=500, blank=True)
    chosen_at_computer = models.BooleanField(default=False)
    # Fingerprints: of the server that is trusted, and of another that has answered in its place.
    host_key = models.CharField(max_length=100, blank=True)
    offered_key = models.CharField(max_length=100, blank=True)

    address = models.URLField(_("public address"), blank=True)
    in_codes = models.BooleanField(_("The QR codes for following point there"), default=False)
    language = models.CharField(
        _("language of the pages"), max_length=10, choices=settings.LANGUAGES, default="it"
    )
    withdrawing = models.BooleanField(default=False)  # its files go, and then this row does

    # The stamps of what is there: of the whole site, and of each section by its name.
    stamp = models.CharField(max_length=32, blank=True)
    sections = models.JSONField(default=dict)
    list_is_behind = models.BooleanField(default=False)
    succeeded_at = models.DateTimeField(null=True)
    fault = models.CharField(max_length=20, choices=Fault, blank=True)
    retry_at = models.DateTimeField(null=True)
    busy_until = models.DateTimeField(null=True)  # a job has it to itself

    @property
    def server(self) -> tuple[str, int]:
        return self.host, self.port or USUAL_PORTS.get(self.kind, 0)

    @property
    def account(self) -> tuple[object, ...]:
        """What a password is for."""
        return self.kind, self.server, self.username


class PublishedFile(models.Model):
    """It is recorded before it goes up, with no digest, so that no file is ever forgotten."""

    publication = models.ForeignKey(Publication, models.CASCADE, related_name="files")
    path = models.CharField(max_length=200)
    section = models.CharField(max_length=20)
    page = models.CharField(max_length=200)
    stamp = models.CharField(max_length=32)
    digest = models.CharField(max_length=32)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["publication", "path"], name="one_file_a_path")
        ]
        indexes = [models.Index(fields=["publication", "section"])]

    def __str__(self) -> str:
        return self.path
