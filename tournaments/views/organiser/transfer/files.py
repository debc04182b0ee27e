"""Lists and whole tournaments coming in, and spreadsheets and tournaments going out."""

from collections.abc import Callable, Sized
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.files.downloads import attachment
from tournaments.forms.fields import showing_refusals
from tournaments.forms.transfer.archives import ArchiveForm
from tournaments.forms.transfer.imports import ImportForm
from tournaments.models import Club, Tournament
from tournaments.selectors.play.attendance import late_entry
from tournaments.selectors.setup.entrants import team_size
from tournaments.selectors.transfer.archives import copies_of
from tournaments.selectors.transfer.exports import export
from tournaments.services.transfer import import_plans as plans
from tournaments.services.transfer import imports
from tournaments.services.transfer.archives import export_tournament, import_tournament
from tournaments.services.transfer.import_rows import Source
from tournaments.views.organiser.access import OrganiserRequest


def import_entrants(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    form = ImportForm(
        request.POST or None,
        request.FILES or None,
        size=team_size(tournament),
        columns=plans.ENTRANT_COLUMNS,
        planner=partial(plans.plan_entrants, tournament),
    )
    count = _save(form, partial(imports.import_entrants, tournament, actor=request.user))
    if count is not None:
        done = ngettext("%(count)d entrant added.", "%(count)d entrants added.", count)
        messages.success(request, done % {"count": count})
        return redirect("organiser:entrants", tournament.pk)
    context = {"tournament": tournament, "form": form, "late": late_entry(tournament)}
    return render(request, "organiser/entrant_paste.html", context)


def import_players(request: OrganiserRequest, club: Club) -> HttpResponse:
    form = ImportForm(
        request.POST or None,
        request.FILES or None,
        size=1,
        columns=plans.PLAYER_COLUMNS,
        planner=partial(plans.plan_players, club),
    )
    count = _save(form, partial(imports.import_players, club, actor=request.user))
    if count is not None:
        done = ngettext("%(count)d player added.", "%(count)d players added.", count)
        messages.success(request, done % {"count": count})
        return redirect("organiser:players", club.pk)
    return render(request, "organiser/player_import.html", {"club": club, "form": form})


def download_table(
    request: OrganiserRequest, tournament: Tournament, subject: str, extension: str
) -> HttpResponse:
    return attachment(*export(tournament, subject, extension, private=True))


def download_archive(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    return attachment(*export_tournament(tournament))


def upload_archive(request: OrganiserRequest, club: Club) -> HttpResponse:
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        with showing_refusals(form):
            tournament = import_tournament(club, form.content(), actor=request.user)
            messages.success(request, _("Tournament imported."))
            if earlier := copies_of(tournament).live().first():
                warning = _(
                    "The club already has this tournament, as “%(name)s”. Ratings, honours and "
                    "a season count it once. Move the copy that you do not need to the bin."
                )
                messages.warning(request, warning % {"name": earlier.name})
            return redirect("organiser:desk", tournament.pk)
    return render(request, "organiser/tournament_import.html", {"club": club, "form": form})


def _save(form: ImportForm, importer: Callable[[Source], Sized]) -> int | None:
    """How many were added, or None while the preview is still to be shown."""
    if form.is_valid() and form.confirmed and form.plan and not form.plan.reasons:
        with showing_refusals(form):
            return len(importer(form.source))
    return None
