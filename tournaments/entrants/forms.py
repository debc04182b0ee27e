"""Typing an entrant in, and placing one in the order."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.entrants.payments import PAYMENT
from tournaments.entrants.phone_numbers import phones_of
from tournaments.entrants.services import DETAILS, Entry
from tournaments.models import Tournament
from tournaments.models.clubs import NAME_LENGTH
from tournaments.models.entrants import CONTACT_LENGTH
from tournaments.names.matching import same_name
from tournaments.names.printable import printable
from tournaments.play.attendance.selectors import busy_players
from tournaments.play.entrant_cards import EntrantCard, team_size
from tournaments.play.till import takings_of
from tournaments.players.directory import Affiliations, Directory
from tournaments.players.forms import Question, choice_of, if_in_doubt, who_is
from tournaments.players.services import PlayerChoice
from tournaments.web.amounts import EurosField
from tournaments.web.forms import number_field

NAMED = 8


class EntrantForm(forms.Form):
    """A box for each player, and a question after any name that leaves a doubt about who it is."""

    def __init__(
        self, data: Any = None, *, tournament: Tournament, entrant: EntrantCard | None = None
    ) -> None:
        super().__init__(data)
        self.tournament = tournament
        self.entrant = entrant
        self.size = team_size(tournament)
        members = entrant.players if entrant else ()
        self.kept: dict[int, str] = {}
        earlier: list[str] = []
        for seat in range(1, self.size + 1):
            member = members[seat - 1] if seat <= len(members) else None
            self.fields[f"player_{seat}"] = self._name_box(seat, member.name if member else "")
            name = printable(self.data.get(f"player_{seat}", ""))
            if member and same_name(name, member.name):
                self.kept[seat] = member.id
            elif name and (question := self._who_is_meant(name, earlier)):
                self.fields[f"who_{seat}"] = question
            earlier.append(name)
        if self.size > 1 or (entrant and entrant.team_name):
            self.fields["name"] = forms.CharField(
                label=_("Team name (optional)"),
                max_length=NAME_LENGTH,
                required=False,
                initial=entrant and entrant.team_name,
                widget=forms.TextInput({"autocomplete": "off"}),
            )
        self._ask_about_payment()
        self.fields["phone"] = forms.CharField(
            label=_("Phone"),
            max_length=CONTACT_LENGTH,
            required=False,
            initial=entrant and phones_of(tournament).get(entrant.id),
            widget=forms.TelInput({"autocomplete": "off", "placeholder": _("kept private")}),
        )
        self.fields["affiliation"] = forms.CharField(
            label=_("Own club or town"),
            help_text=_("Clubmates are kept apart in round one."),
            max_length=NAME_LENGTH,
            required=False,
            initial=entrant and entrant.affiliation,
        )
        self._ask_which_club(printable(self.data.get("affiliation", "")))
        self.fields["number"] = number_field(
            _("Entrant's number"),
            "" if entrant else _("Leave it empty to give the next one."),
            min_value=1,
            initial=entrant and entrant.number,
        )
        self.fields["fixed_table"] = number_field(
            _("Fixed table"),
            _("For someone who cannot easily move."),
            min_value=1,
            max_value=tournament.tables,
            initial=entrant and entrant.fixed_table,
        )

    def _ask_about_payment(self) -> None:
        """The form carries what it showed, so that it can tell a change from an old page."""
        entrant = self.entrant
        self.fields["paid"] = forms.BooleanField(
            label=_("Paid"),
            required=False,
            initial=bool(entrant and entrant.paid),
            show_hidden_initial=bool(entrant),
        )
        account = takings_of(self.tournament, [entrant]).accounts[0] if entrant else None
        self.fields["amount_paid"] = EurosField(
            label=_("Euros paid, if not the whole fee"),
            help_text=_("They owe the rest, unless “Paid” is ticked, as for a member's price."),
            required=False,
            max_value=99_999,
            initial=account.taken if account and account.is_unusual else None,
            show_hidden_initial=bool(entrant),
        )

    def changes(self) -> dict[str, Any]:
        """For an existing entrant. A payment taken since the page was opened is left alone."""
        entry = self.entry()
        names = [name for name in DETAILS if name in self.fields]
        if "amount_paid" in self.changed_data:
            names += PAYMENT
        elif "paid" in self.changed_data:
            names.append("paid")
        return {name: getattr(entry, name) for name in ("players", *names)}

    def _name_box(self, seat: int, initial: str) -> forms.CharField:
        numbered = gettext("Player %(number)d") % {"number": seat}
        attrs = {"list": "known-players", "autocomplete": "off", "autocapitalize": "words"}
        return forms.CharField(
            label=numbered if self.size > 1 else _("Player"),
            max_length=NAME_LENGTH,
            required=seat == 1,
            initial=initial,
            # With a placeholder, the style sheet can tell an empty box from a filled one.
            widget=forms.TextInput(attrs | {"placeholder": " "}),
        )

    def _who_is_meant(self, name: str, earlier: list[str]) -> Question | None:
        club = self.tournament.club
        namesakes = Directory.for_names(club, [name]).called(name)
        ids = [player.pk for player in namesakes]
        taken = busy_players(self.tournament, ids, self.entrant.id if self.entrant else None)
        free = [player for player in namesakes if player.pk not in taken]
        if len(namesakes) > 1 and free:
            return who_is(
                name, gettext("Several players are called %(name)s. Say which one."), free
            )
        if taken or any(same_name(name, other) for other in earlier):
            return who_is(name, gettext("%(name)s is already entered in this tournament."), [])
        return if_in_doubt(club, name, namesakes)

    def _ask_which_club(self, typed: str) -> None:
        known = self.tournament.entrants.exclude(pk=self.entrant.id if self.entrant else "")
        is_changed = typed and not (self.entrant and typed == self.entrant.affiliation)
        names = known.values_list("affiliation", flat=True)
        if is_changed and (alike := Affiliations(names).resembling(typed)):
            doubt = gettext("Is “%(name)s” the same as “%(known)s”?") % {
                "name": typed,
                "known": alike,
            }
            choices = [(alike, gettext("Yes")), (typed, gettext("No"))]
            self.fields["which"] = Question(doubt, gettext("Answer yes or no."), choices)

    def player_fields(self) -> list[list[forms.BoundField]]:
        return [
            [self[name] for name in (f"player_{seat}", f"who_{seat}") if name in self.fields]
            for seat in range(1, self.size + 1)
        ]

    def entry(self) -> Entry:
        seats = [seat for seat in range(1, self.size + 1) if self.cleaned_data[f"player_{seat}"]]
        return Entry(
            [self._choice(seat) for seat in seats],
            name=self.cleaned_data.get("name", ""),
            paid=self.cleaned_data["paid"],
            amount_paid=self.cleaned_data["amount_paid"],
            phone=self.cleaned_data["phone"],
            alone="alone" in self.data,
            affiliation=self.cleaned_data.get("which") or self.cleaned_data["affiliation"],
            fixed_table=self.cleaned_data["fixed_table"],
            number=self.cleaned_data["number"] or (self.entrant.number if self.entrant else None),
        )

    def _choice(self, seat: int) -> PlayerChoice:
        who = self.kept.get(seat) or self.cleaned_data.get(f"who_{seat}", "")
        return choice_of(self.cleaned_data[f"player_{seat}"], who)


class PositionForm(forms.Form):
    position = forms.IntegerField(min_value=1)


class UrnForm(forms.Form):
    order = forms.CharField(
        label=_("The numbers, as they came out"),
        max_length=50_000,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, *, entrants: Sequence[EntrantCard]) -> None:
        super().__init__(data)
        self.entrants = {str(card.number): card for card in entrants}

    def clean_order(self) -> list[str]:
        """The entrants' ids. The last one out of the urn need not be typed."""
        numbers = [
            word.lstrip("0") or word for word in re.findall(r"\w+", self.cleaned_data["order"])
        ]
        for number, times in Counter(numbers).items():
            if number not in self.entrants:
                message = gettext("No entrant in the draw has the number “%(number)s”.")
                raise forms.ValidationError(message % {"number": number[:20]})
            if times > 1:
                message = gettext("Number %(number)s is there twice.")
                raise forms.ValidationError(message % {"number": number})
        drawn = set(numbers)
        left = [number for number in self.entrants if number not in drawn]
        if len(left) > 1:
            shown = ", ".join(left[:NAMED]) + "…" * (len(left) > NAMED)
            raise forms.ValidationError(
                gettext("Still in the urn: %(numbers)s") % {"numbers": shown}
            )
        return [self.entrants[number].id for number in [*numbers, *left]]
