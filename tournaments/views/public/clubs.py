from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.models import Club, Tournament
from tournaments.selectors.public import club_tournaments
from tournaments.views.public.caching import live_page
from tournaments.views.public.subjects import find_club


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    clubs = list(Club.objects.all())
    if len(clubs) == 1:
        return redirect("public:club", clubs[0].pk)
    return render(request, "public/home.html", {"clubs": clubs})


@live_page(find_club)
def club(request: HttpRequest, club: Club) -> TemplateResponse:
    tournaments = list(club_tournaments(club))
    headings = {
        Tournament.State.RUNNING: _("Being played now"),
        Tournament.State.DRAFT: _("Coming tournaments"),
        Tournament.State.FINISHED: _("Past tournaments"),
    }
    sections = {
        heading: own
        for state, heading in headings.items()
        if (own := [tournament for tournament in tournaments if tournament.state == state])
    }
    return TemplateResponse(request, "public/club.html", {"club": club, "sections": sections})
