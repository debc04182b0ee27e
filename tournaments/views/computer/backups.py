"""Downloading a backup, and going back to one."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.core.management import CommandError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.computer import backups, finding, presence, restoring, rows
from tournaments.files.backups import replacing
from tournaments.files.downloads import attachment
from tournaments.forms.computer import BackupForm

MOST_LISTED = 30
SALT = "backup-to-restore"


@require_POST
def download(request: HttpRequest) -> HttpResponse:
    try:
        with backups.explaining(_("make a backup")), tempfile.TemporaryDirectory() as folder:
            made_at = backups.back_up(path := Path(folder, "backup.zip"))
            content = path.read_bytes()
    except CommandError as error:
        messages.error(request, str(error))
        return redirect("computer:home")
    with suppress(CommandError):
        backups.note_backup(made_at)
    name = f"briscola-club-{backups.local_time(made_at):%Y-%m-%d-%H%M}.zip"
    return attachment(name, content, "application/zip")


def restore(request: HttpRequest) -> HttpResponse:
    """Choose a backup, see what it holds, and agree."""
    form = BackupForm(request.POST, request.FILES) if request.FILES else BackupForm()
    try:
        with backups.explaining(_("read the backup")):
            if path := _chosen(request, form):
                return _restore(request, path) if "sure" in request.POST else _ask(request, path)
    except CommandError as error:
        messages.error(request, str(error))
    found = finding.backups_found(on_any_disk=True)[:MOST_LISTED]
    listed = [(one, backups.local_time(one.made_at), _sign(one.path)) for one in found]
    return render(request, "computer/restore.html", {"form": form, "found": listed})


def _chosen(request: HttpRequest, form: BackupForm) -> Path | None:
    if form.is_valid():
        path = settings.DATA_DIR / "uploaded.zip"
        with replacing(path) as file:
            shutil.copyfileobj(form.cleaned_data["file"], file)
        return path
    with suppress(signing.BadSignature):
        return Path(signing.loads(request.POST.get("backup", ""), salt=SALT))
    return None


def _ask(request: HttpRequest, path: Path) -> HttpResponse:
    summary = finding.summary(path)
    context = {
        "summary": summary,
        "made_at": backups.local_time(summary.made_at),
        "backup": _sign(path),
        "replaces": rows.has_data(),
    }
    return render(request, "computer/restore_summary.html", context)


def _restore(request: HttpRequest, path: Path) -> HttpResponse:
    restoring.restore(path, replace=True)
    (settings.DATA_DIR / "uploaded.zip").unlink(missing_ok=True)
    messages.success(request, _("The backup is restored."))
    return redirect("computer:enter", presence.entry_pass())  # a restore signs everyone out


def _sign(path: Path) -> str:
    return signing.dumps(str(path), salt=SALT)
