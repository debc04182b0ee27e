from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.clubs import ClubForm
from tournaments.forms.fields import showing_refusals
from tournaments.models import Club
from tournaments.services.clubs import update_club
from tournaments.views.organiser.access import OrganiserRequest


def settings(request: OrganiserRequest, club: Club) -> HttpResponse:
    form = ClubForm(request.POST or None, club=club)
    if form.is_valid():
        with showing_refusals(form):
            update_club(club, **form.cleaned_data, actor=request.user)
            messages.success(request, _("Settings saved."))
            return redirect("organiser:home")
    return render(request, "organiser/club_settings.html", {"club": club, "form": form})
