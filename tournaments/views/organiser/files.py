"""Lists in, with a preview, and spreadsheets out."""

from collections.abc import Callable, Sized
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import ngettext

from tournaments.forms.fields import showing_refusals
from tournaments.forms.imports import ImportForm
from tournaments.selectors.attendance import late_entry
from tournaments.selectors.entrants import team_size
from tournaments.selectors.exports import export
from tournaments.services import import_plans as plans
from tournaments.services import imports
from tournaments.views.organiser.access import OrganiserRequest, get_club, get_tournament


@login_required
def import_entrants(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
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
        return redirect("organiser:entrants", pk)
    context = {"tournament": tournament, "form": form, "late": late_entry(tournament)}
    return render(request, "organiser/entrant_paste.html", context)


@login_required
def import_players(request: OrganiserRequest, pk: str) -> HttpResponse:
    club = get_club(request, pk)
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
        return redirect("organiser:players", pk)
    return render(request, "organiser/player_import.html", {"club": club, "form": form})


@login_required
def download(request: OrganiserRequest, pk: str, subject: str, extension: str) -> HttpResponse:
    file = export(get_tournament(request, pk), subject, extension, private=True)
    headers = {"Content-Disposition": content_disposition_header(True, file.filename)}
    return HttpResponse(file.content, file.media_type, headers=headers)


def _save(form: ImportForm, importer: Callable[[plans.Source], Sized]) -> int | None:
    """How many were added, or None while the preview is still to be shown."""
    if form.is_valid() and form.confirmed and form.plan and not form.plan.reasons:
        with showing_refusals(form):
            return len(importer(form.source))
    return None
