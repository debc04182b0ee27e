"""Typing or pasting the placings of a tournament that has no matches."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.lists.forms import ImportForm
from tournaments.lists.plans import ENTRANT_COLUMNS
from tournaments.lists.rows import Plan, Source
from tournaments.models import Stage, Tournament
from tournaments.placings.lists import import_placings, plan_placings
from tournaments.placings.selectors import given_places, placings_stage
from tournaments.play.entrant_cards import entrant_cards, team_size
from tournaments.web.forms import showing_refusals
from tournaments.web.views import OrganiserRequest


def placings(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    if (stage := placings_stage(tournament)) is None:
        messages.error(request, _("This tournament's placings come from its matches."))
        return redirect("organiser:desk", tournament.pk)
    planner = partial(plan_placings, tournament)
    form = PlacingsForm(request.POST or None, request.FILES or None, stage, planner)
    if form.is_confirmed():
        with showing_refusals(form):
            import_placings(tournament, form.source, actor=request.user)
            return redirect("organiser:desk", tournament.pk)
    return render(request, "placings/placings.html", {"tournament": tournament, "form": form})


class PlacingsForm(ImportForm):
    def __init__(
        self, data: Any, files: Any, stage: Stage, planner: Callable[[Source], Plan]
    ) -> None:
        size = team_size(stage.tournament)
        super().__init__(data, files, size=size, columns=ENTRANT_COLUMNS, planner=planner)
        self.fields.pop("alone", None)
        text, example = self.fields["text"], " / ".join(["Rossi", "Bianchi", "Verdi"][:size])
        text.label, text.initial = _("The placings, best first"), _as_text(stage)
        text.help_text = _(
            "One on each line, such as “1. %(players)s”. Give the same number to those who share "
            "a place. Names that are not entered yet will be."
        ) % {"players": example}


def _as_text(stage: Stage) -> str:
    cards, lines = entrant_cards(stage.tournament), list[str]()
    for place in given_places(stage):
        rank = len(lines) + 1
        for card in map(cards.__getitem__, place):
            team = f"{card.team_name}: " if card.team_name else ""
            lines.append(f"{rank}. {team}{card.player_names}")
    return "\n".join(lines)
