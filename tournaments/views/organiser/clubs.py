from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.clubs import ClubForm
from tournaments.forms.fields import showing_refusals
from tournaments.permissions import Permission
from tournaments.services.clubs import update_club
from tournaments.views.organiser.access import OrganiserRequest, get_club


@login_required
def settings(request: OrganiserRequest, pk: str) -> HttpResponse:
    club = get_club(request, pk, Permission.MANAGE_CLUB)
    form = ClubForm(request.POST or None, club=club)
    if form.is_valid():
        with showing_refusals(form):
            update_club(club, **form.cleaned_data, actor=request.user)
            messages.success(request, _("Settings saved."))
            return redirect("organiser:home")
    return render(request, "organiser/club_settings.html", {"club": club, "form": form})
