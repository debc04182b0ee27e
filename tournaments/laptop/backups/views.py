"""Downloading a backup, and going back to one."""

import shutil
import tempfile
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.core.management import CommandError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.laptop.backups import contents, finding, making, restoring, retractions, rows
from tournaments.laptop.backups.format import BackupError, read_label
from tournaments.laptop.backups.leftovers import UPLOADED
from tournaments.laptop.forms import BackupForm
from tournaments.web import notes, presence
from tournaments.web.files import attachment, replacing

A_PAGE = 10
SALT = "backup-to-restore"


@require_POST
def download(request: HttpRequest) -> HttpResponse:
    try:
        with making.explaining(_("make a backup")), tempfile.TemporaryDirectory() as folder:
            made_at = making.back_up(path := Path(folder, "backup.zip"))
            content = path.read_bytes()
    except CommandError as error:
        messages.error(request, str(error))
        return redirect("computer:home")
    with suppress(CommandError):
        making.note_backup(made_at)
    name = f"briscola-club-{making.local_time(made_at):%Y-%m-%d-%H%M}.zip"
    return attachment(name, content, "application/zip")


def restore(request: HttpRequest) -> HttpResponse:
    """Choose a backup, see what it holds, and agree."""
    form = BackupForm(request.POST, request.FILES) if request.FILES else BackupForm()
    try:
        with making.explaining(_("read the backup")):
            if path := _chosen(request, form):
                return _restore(request, path) if "sure" in request.POST else _ask(request, path)
    except CommandError as error:
        messages.error(request, _naming_the_upload(error, form))
    found = finding.backups_found(on_any_disk=True)
    backups_with_copies = [list(same) for _label, same in groupby(found, lambda one: one.label)]
    page = Paginator(backups_with_copies, A_PAGE).get_page(request.GET.get("page"))
    listed = [_row(copies) for copies in page]
    context = {"form": form, "found": listed, "page": page, "restored": notes.read(notes.RESTORED)}
    return render(request, "laptop/restore.html", context)


@require_safe
def restored(request: HttpRequest) -> HttpResponse:
    """What the last restore did not bring back, and the way back from it."""
    if not (last := notes.read(notes.RESTORED)):
        return redirect("computer:restore")
    with suppress(OSError):
        notes.write(notes.RESTORED, unseen=False)
    way_back = finding.folder() / (last["way_back"] or "none")
    context = {
        "made_at": making.local_time(datetime.fromisoformat(last["made_at"])),
        "held": retractions.in_words(last["held"]),
        "way_back": way_back.exists() and _sign(way_back),
    }
    return render(request, "laptop/restored.html", context)


def _chosen(request: HttpRequest, form: BackupForm) -> Path | None:
    if form.is_valid():
        path = settings.DATA_DIR / UPLOADED
        with replacing(path) as file:
            shutil.copyfileobj(form.cleaned_data["file"], file)
        return path
    with suppress(signing.BadSignature):
        return Path(signing.loads(request.POST.get("backup", ""), salt=SALT))
    return None


def _naming_the_upload(error: CommandError, form: BackupForm) -> str:
    """By the name that it was sent with, and not by where it is kept here."""
    name = form.cleaned_data["file"].name if form.is_valid() else UPLOADED
    return str(error).replace(str(settings.DATA_DIR / UPLOADED), name)


def _row(copies: list[finding.Found]) -> tuple[list[finding.Found], contents.Summary | None, str]:
    """The whole copies of one backup. This disk's is first, since a stick can be pulled."""
    whole = [one for one in copies if _readable_summary(one)]
    shown = sorted(whole or copies, key=lambda one: not one.is_here)
    return shown, _readable_summary(shown[0]), _sign(shown[0].path)


def _readable_summary(found: finding.Found) -> contents.Summary | None:
    with suppress(BackupError, OSError):
        return contents.summary(found)
    return None


def _ask(request: HttpRequest, path: Path) -> HttpResponse:
    context = {
        "summary": contents.summary(finding.Found(read_label(path), path)),
        "backup": _sign(path),
        "replaces": rows.has_data(),
        "results_now": contents.results_now(),
    }
    return render(request, "laptop/restore_summary.html", context)


def _restore(request: HttpRequest, path: Path) -> HttpResponse:
    restoring.restore(path, replace=True)
    (settings.DATA_DIR / UPLOADED).unlink(missing_ok=True)
    if not notes.read(notes.RESTORED).get("unseen"):
        messages.success(request, _("The backup is restored."))
    return redirect("computer:enter", presence.entry_pass())  # a restore signs everyone out


def _sign(path: Path) -> str:
    return signing.dumps(str(path), salt=SALT)
