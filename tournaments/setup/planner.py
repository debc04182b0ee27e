"""The planner's form, and its proposals in the reader's language."""

from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA, CARD_GAMES, OTHER
from tournaments.formats.planner import Evening, Proposal, remedies
from tournaments.formats.schemes import Length
from tournaments.models import Tournament
from tournaments.models.tournaments import game_titles
from tournaments.play.stages import MOST_ENTRANTS
from tournaments.play.words.formats import FORMAT_WORDS
from tournaments.play.words.games import words_of
from tournaments.play.words.matches import best_of
from tournaments.setup.services import check_seating
from tournaments.web.forms import ConditionalForm, showing_refusals

MOST_TABLES = 2000
MOST_HOURS = 48


def planned_games() -> dict[str, Any]:
    """Those whose length is known."""
    return {name: title for name, title in game_titles().items() if name != OTHER.name}


class EveningForm(ConditionalForm):
    game = forms.ChoiceField(label=capfirst(_("game")), choices=planned_games, required=False)
    variant = forms.ChoiceField(
        label=capfirst(_("played in")),
        choices=Tournament.Variant.choices,
        initial=Tournament.Variant.PAIRS,
    )
    alone = forms.BooleanField(label=_("People come alone and change partner"), required=False)
    entrants = forms.IntegerField(
        label=_("Entrants"),
        help_text=_("A fixed pair or team counts as one."),
        min_value=2,
        max_value=MOST_ENTRANTS,
    )
    tables = forms.IntegerField(label=_("Tables in the room"), min_value=1, max_value=MOST_TABLES)
    hours = forms.FloatField(
        label=_("Hours available"), initial=3, min_value=0.5, max_value=MOST_HOURS
    )
    start = forms.TimeField(
        label=_("Play starts at"),
        initial=time(21),
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )

    def __init__(self, data: Any = None, latest_game: str | None = None) -> None:
        super().__init__(data, initial={"game": latest_game})
        self.show_when("alone", self["variant"], [Tournament.Variant.PAIRS])

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        given["game"] = given.get("game") or BRISCOLA.name
        if "variant" in given:
            with showing_refusals(self):
                check_seating(CARD_GAMES[given["game"]], given["variant"])

    def details(self) -> dict[str, Any]:
        """For the tournament that a proposal becomes."""
        details = {name: self.cleaned_data[name] for name in ("game", "variant", "tables")}
        game = CARD_GAMES[details["game"]]
        details["name"] = gettext("%(game)s tournament") % {"game": words_of(game).name}
        if game is BRISCOLA:
            details["hands_in"] = Tournament.HandsIn.GAMES_WON
        return details | {"game_target": game.usual_target}

    def evening(self) -> Evening:
        given = self.cleaned_data
        minutes, alone = round(given["hours"] * 60), given.get("alone", False)
        return Evening(
            given["variant"], given["entrants"], given["tables"], minutes, alone, given["game"]
        )

    def starts_at(self, zone: ZoneInfo) -> datetime:
        """The planner asks for no day, so it is today."""
        return datetime.combine(timezone.localdate(timezone=zone), self.cleaned_data["start"], zone)


def in_words(proposal: Proposal, start: time | None) -> dict[str, Any]:
    length = timedelta(minutes=proposal.minutes)
    return {
        "scheme": proposal.scheme.kind,
        "name": FORMAT_WORDS[proposal.scheme.kind].name,
        "description": describe(proposal),
        "minutes": proposal.minutes,
        "duration": duration(proposal.minutes),
        "finish": start and (datetime.combine(date.min, start) + length).time(),
        "fewest_matches": proposal.scheme.fewest_matches,
        "stages": proposal.stages,
    }


def describe(proposal: Proposal) -> str:
    first = {name: n for name, n in proposal.scheme.stages[0].items() if isinstance(n, int)}
    parts = []
    carried = (int(stage["rounds"]) for stage in proposal.scheme.stages if "carry_over" in stage)
    if rounds := first.get("rounds", 0) + sum(carried):
        parts.append(ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds})
    if each := first.get("matches_each"):
        opponents = ngettext("%(count)s opponent each", "%(count)s opponents each", each)
        parts.append(opponents % {"count": each})
    if "groups" in first:
        parts.append(gettext("%(groups)d groups, the top %(qualify)d of each go through") % first)
    elif "qualify" in first:
        parts.append(gettext("the top %(qualify)d go through") % first)
    return " · ".join([*parts, _length(proposal.scheme.length)])


def duration(minutes: int) -> str:
    parts = {"hours": minutes // 60, "minutes": minutes % 60}
    if not parts["hours"]:
        return gettext("%(minutes)d min") % parts
    return (
        gettext("%(hours)d h %(minutes)d min") if parts["minutes"] else gettext("%(hours)d h")
    ) % parts


def advice(evening: Evening) -> list[str]:
    """For an evening that nothing fits: changes that are each enough."""
    if evening.entrants < (size := evening.entrants_at_a_table):
        return [gettext("Find at least %(count)d entrants, to fill one table.") % {"count": size}]
    found = remedies(evening)
    lines = [gettext("Allow at least %(time)s.") % {"time": duration(found.minutes)}]
    if found.tables:
        lines.append(gettext("Set out at least %(count)d tables.") % {"count": found.tables})
    if found.entrants:
        lines.append(gettext("Take no more than %(count)d entrants.") % {"count": found.entrants})
    return lines


def _length(length: Length) -> str:
    if length.fixed:
        return gettext("%(games)d games at each table") % {"games": length.games}
    if length.games == 1:
        return gettext("matches of a single game")
    # xgettext: no-python-format
    return gettext("matches are best of %(games)d") % best_of(length.games)
