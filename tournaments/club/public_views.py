from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.club.selectors import in_play_first, with_entrant_counts
from tournaments.models import Club, Tournament
from tournaments.names.matching import alphabetical
from tournaments.web.live.pages import live_first_page
from tournaments.web.subjects import find_club
from tournaments.web.veils import all_veiled
from tournaments.web.views import page_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    clubs = sorted(Club.objects.all(), key=alphabetical)
    if len(clubs) == 1:
        return redirect("public:club", clubs[0].pk)
    return render(request, "club/public/home.html", {"clubs": clubs})


@live_first_page(find_club)
def club(request: HttpRequest, club: Club) -> TemplateResponse:
    page = page_of(request, in_play_first(club.tournaments.listed()))
    tournaments = all_veiled(
        with_entrant_counts(page.object_list, Q(entrants__withdrawn=False)), club
    )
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
    context = {"club": club, "sections": sections, "page": page}
    return TemplateResponse(request, "club/public/club.html", context)
