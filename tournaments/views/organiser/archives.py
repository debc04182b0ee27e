from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.forms.archives import ArchiveForm
from tournaments.forms.fields import showing_refusals
from tournaments.services.archives import export_tournament, import_tournament
from tournaments.views.organiser.access import OrganiserRequest, get_club, get_tournament


@login_required
@require_safe
def download(request: OrganiserRequest, pk: str) -> HttpResponse:
    name, content = export_tournament(get_tournament(request, pk))
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type="application/json", headers=headers)


@login_required
def upload(request: OrganiserRequest, pk: str) -> HttpResponse:
    club = get_club(request, pk)
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        with showing_refusals(form):
            tournament = import_tournament(club, form.content(), actor=request.user)
            messages.success(request, _("Tournament imported."))
            return redirect("organiser:desk", tournament.pk)
    return render(request, "organiser/tournament_import.html", {"club": club, "form": form})
