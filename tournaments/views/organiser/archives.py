from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.files.downloads import attachment
from tournaments.forms.archives import ArchiveForm
from tournaments.forms.fields import showing_refusals
from tournaments.models import Club, Tournament
from tournaments.services.archives import export_tournament, import_tournament
from tournaments.views.organiser.access import OrganiserRequest


def download(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    return attachment(*export_tournament(tournament))


def upload(request: OrganiserRequest, club: Club) -> HttpResponse:
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        with showing_refusals(form):
            tournament = import_tournament(club, form.content(), actor=request.user)
            messages.success(request, _("Tournament imported."))
            return redirect("organiser:desk", tournament.pk)
    return render(request, "organiser/tournament_import.html", {"club": club, "form": form})
