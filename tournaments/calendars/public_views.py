"""The calendar as a sheet to print."""

from django.http import HttpRequest
from django.template.response import TemplateResponse

from tournaments.calendars.selectors import calendar_stages
from tournaments.models import Tournament
from tournaments.results.rounds import rounds_of_play
from tournaments.web.live.pages import live_page
from tournaments.web.subjects import find_tournament


@live_page(find_tournament)
def printed(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    calendars = [
        (stage, rounds_of_play(tournament, list(stage.drawn_rounds.filter(published=True))))
        for stage in calendar_stages(tournament)
        if stage.drawn_rounds.filter(published=True).exists()
    ]
    context = {
        "tournament": tournament,
        "calendars": calendars,
        "several_stages": tournament.stages.count() > 1,
    }
    return TemplateResponse(request, "calendars/printed.html", context)
