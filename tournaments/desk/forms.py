"""Penalties, ties, swaps, line-ups and dates, as the organiser types them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.desk.selectors import NamedTie
from tournaments.models import Entrant, Match, MergedPlayer, Round, Stage, Tournament
from tournaments.models.clubs import NAME_LENGTH
from tournaments.models.ids import new_id
from tournaments.models.stages import REASON_LENGTH
from tournaments.names.matching import same_name
from tournaments.names.printable import printable
from tournaments.play.entrant_cards import cards_by_name
from tournaments.play.matches.cards import MatchCard
from tournaments.play.ranking.ties import LOT, PLAY_OFF
from tournaments.players.forms import choice_of, if_in_doubt
from tournaments.players.services import PlayerChoice
from tournaments.setup.scheduling import is_to_be_arranged, start_of
from tournaments.web.forms import PointsField, WallClockField, to_instant, to_wall_clock

PENALTY, BONUS = "penalty", "bonus"


class AdjustmentForm(forms.Form):
    """The sign is a choice, since a phone's number pad has no minus."""

    kind = forms.ChoiceField(
        label=_("What is it?"),
        choices=[(PENALTY, _("A penalty: take points away")), (BONUS, _("A bonus: add points"))],
        initial=PENALTY,
        widget=forms.RadioSelect,
    )
    points = PointsField(label=_("How many points"))
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("Everyone sees it, in the standings."),
        max_length=REASON_LENGTH,
    )
    key = forms.CharField(initial=new_id, required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, stages: Sequence[Stage]) -> None:
        super().__init__(data)
        if any(stage.tournament.lowest_wins for stage in stages):  # a penalty may add points
            kinds = [(PENALTY, _("A penalty")), (BONUS, _("A bonus"))]
            self.fields["kind"].choices = kinds  # type: ignore[attr-defined]
        numbers = [stage.number for stage in reversed(stages)]
        self.fields["stage"] = forms.TypedChoiceField(
            label=_("Stage"),
            coerce=int,
            choices=[(n, gettext("Stage %(number)s") % {"number": n}) for n in numbers],
            initial=max(numbers, default=None),
            widget=forms.Select if len(numbers) > 1 else forms.HiddenInput,
        )

    def clean(self) -> None:
        if self.cleaned_data.get("kind") == BONUS and self.cleaned_data.get("points", 0) < 0:
            self.add_error("points", gettext("A bonus cannot be below zero. Is it a penalty?"))

    def adjustment(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        sign = 1 if given.pop("kind") == BONUS else -1
        return given | {"points": sign * abs(given["points"])}


class TieForm(forms.Form):
    """The order in which a play-off ended, or a request for a lot."""

    method = forms.ChoiceField(choices=[(PLAY_OFF, PLAY_OFF), (LOT, LOT)])

    def __init__(self, data: Any = None, *, tie: NamedTie) -> None:
        super().__init__(data, auto_id=f"{tie.entrants[0].id}-%s")
        self.tie = tie
        choices = [("", "—"), *((card.id, card.name) for card in tie.entrants)]
        for place in range(1, len(tie.entrants) + 1):
            label = gettext("Place %(number)d") % {"number": place}
            self.fields[f"place{place}"] = forms.ChoiceField(
                label=label, choices=choices, required=False
            )

    @property
    def places(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "method"]

    def clean(self) -> dict[str, Any]:
        tied = [card.id for card in self.tie.entrants]
        if self.cleaned_data.get("method") == LOT:
            return {**self.cleaned_data, "order": tied}
        order = [self.cleaned_data.get(field.name) for field in self.places]
        unplaced = [pk for pk in tied if pk not in order]
        if len(unplaced) > 1 or (unplaced and "" not in order):
            raise forms.ValidationError(gettext("Give each of them a different place."))
        return {**self.cleaned_data, "order": [pk or unplaced[0] for pk in order]}


class SwapForm(forms.Form):
    first = forms.ChoiceField(label=gettext_lazy("Swap"))
    second = forms.ChoiceField(label=gettext_lazy("with"))

    def __init__(self, data: Any = None, *, tournament: Tournament) -> None:
        super().__init__(data)
        self.tournament = tournament
        cards = cards_by_name(tournament)
        for field in self.fields.values():
            field.choices = [("", "—"), *((card.id, card.name) for card in cards)]  # type: ignore[attr-defined]

    def choice(self) -> str:
        """Names this swap, so that agreeing to it does not also agree to another."""
        return " ".join(self.cleaned_data.values())

    def entrants(self) -> list[Entrant]:
        return [self.tournament.entrants.get(pk=pk) for pk in self.cleaned_data.values()]


class LineupForm(forms.Form):
    """A box for each seat. A name that is left as it is stays the same person."""

    def __init__(self, data: Any, *, card: MatchCard) -> None:
        super().__init__(data)
        self.card, self.names = card, card.seat_names
        teams = [[player.id for player in side.entrants[0].players] for side in card.sides]
        result = card.match.result
        ids = result.seats if result else [pk for turn in zip(*teams, strict=True) for pk in turn]
        merged = dict(MergedPlayer.objects.filter(pk__in=ids).values_list("pk", "player"))
        self.ids = [merged.get(pk, pk) for pk in ids]
        for seat, name in enumerate(self.names):
            self.initial[f"seat_{seat}"] = name
            self.fields[f"seat_{seat}"] = forms.CharField(
                label=gettext("Player %(number)d") % {"number": seat // len(teams) + 1},
                max_length=NAME_LENGTH,
                widget=forms.TextInput({"list": "known-players", "autocomplete": "off"}),
            )
            typed = printable(self.data.get(f"seat_{seat}", ""))
            is_changed = typed and not same_name(typed, name)
            if is_changed and (question := if_in_doubt(card.match.stage.tournament.club, typed)):
                self.fields[f"who_{seat}"] = question

    def teams(self) -> list[tuple[str, list[forms.BoundField]]]:
        sides = self.card.sides
        return [
            (
                side.name,
                [one for one in self if int(one.name.split("_")[1]) % len(sides) == side.number],
            )
            for side in sides
        ]

    def lineup(self) -> list[list[PlayerChoice]]:
        choices = []
        for seat, (pk, name) in enumerate(zip(self.ids, self.names, strict=True)):
            typed, who = self.cleaned_data[f"seat_{seat}"], self.cleaned_data.get(f"who_{seat}", "")
            choices.append(choice_of(typed, pk if same_name(typed, name) else who))
        return [choices[side.number :: len(self.card.sides)] for side in self.card.sides]


class ScheduleForm(forms.Form):
    starts_at = WallClockField(
        label=gettext_lazy("Date and time"),
        help_text=gettext_lazy("In local time. Leave it empty for no date of its own."),
        required=False,
    )

    to_be_arranged = forms.BooleanField(
        label=gettext_lazy("Put off, to a day that is still to be arranged"), required=False
    )

    def __init__(self, data: Any = None, *, subject: Round | Match) -> None:
        self.zone = subject.stage.tournament.zone
        start = start_of(subject) if isinstance(subject, Round) else subject.starts_at
        put_off = is_to_be_arranged(subject)
        shown = None if put_off else to_wall_clock(start, self.zone)
        super().__init__(data, initial={"starts_at": shown, "to_be_arranged": put_off})
        if isinstance(subject, Round):
            self.fields["starts_at"].help_text = gettext_lazy(
                "Its matches move with it, and keep any hours of their own."
            )
        else:
            self.fields |= forms.fields_for_model(Match, ["venue"])
            self.initial["venue"] = subject.venue

    def clean_to_be_arranged(self) -> bool:
        """A date for what was put off is enough: nobody has to remember the tick."""
        is_arranged = self.initial["to_be_arranged"] and self.cleaned_data.get("starts_at")
        return bool(self.cleaned_data["to_be_arranged"] and not is_arranged)

    def clean_starts_at(self) -> datetime | None:
        typed = self.cleaned_data["starts_at"]
        return to_instant(typed, self.zone) if typed else None
