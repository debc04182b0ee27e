"""What importing a list would do, row by row. Nothing here writes."""

from collections import Counter
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.entrants.services import check_size
from tournaments.lists.rows import (
    NEW,
    Name,
    Plan,
    PlannedRow,
    Question,
    Source,
    read_plan,
    token_for,
)
from tournaments.models import Club, ListAnswer, Player, Tournament
from tournaments.names.matching import fold
from tournaments.play.attendance.selectors import vacated_seats
from tournaments.play.entrant_cards import entrant_cards, team_size
from tournaments.players.directory import Affiliations, Directory
from tournaments.players.services import clean_name
from tournaments.reading.headings import Column
from tournaments.web.refusals import Reason, check_fields

NAMES = (Column.IGNORED, Column.PLAYER, Column.PLAYERS, Column.FIRST_NAME, Column.SURNAME)
PLAYER_COLUMNS = (*NAMES, Column.CONTACT, Column.NOTE)
ENTRANT_COLUMNS = (
    *NAMES,
    *(Column.TEAM, Column.AFFILIATION, Column.PAID, Column.ALONE, Column.FIXED_TABLE),
    *(Column.NUMBER, Column.CONTACT, Column.AMOUNT_PAID),
)


def plan_entrants(tournament: Tournament, source: Source) -> Plan:
    size, cards = team_size(tournament), entrant_cards(tournament).values()
    directory, source = Directory(tournament.club.players.all()), _recalling(source, tournament)
    players, affiliations = directory.by_id, Affiliations(card.affiliation for card in cards)
    plan = read_plan(source, size, ENTRANT_COLUMNS, directory)
    ids = [[person.id for person in card.players] for card in cards]
    left = set(vacated_seats(tournament).values_list("entrant", flat=True))
    entered = {person.id for card in cards if card.id not in left for person in card.players}
    teams = Counter(
        tuple(sorted(players[pk].folded_name for pk in team)) for team in ids if len(team) > 1
    )
    # Someone who came alone may since have been drawn into a team.
    teams.update((players[pk].folded_name,) for pk in {pk for team in ids for pk in team})
    numbers = {card.number for card in cards}
    whole_teams = {frozenset(team) for team in ids}
    finder = _Finder(directory, source, plan, set(entered))
    for row in plan.rows:
        record, team = row.record, tuple(sorted(directory.form(name.text) for name in row.names))
        if teams[team]:
            teams[team] -= 1
            row.present, row.reasons = True, []
            continue
        if record.number and record.number not in numbers:
            row.number = record.number
            numbers.add(record.number)
        with row.checking():
            check_size(row.entry(source.alone), size)
            for text in (record.team_name, record.affiliation):
                clean_name(text, required=False)
            for name in row.names:
                check_fields(Player(contact=name.contact), "contact")
                finder.identify(row, name)
            _ask_one_thing_first(row)
        # A near match that was accepted before, and is accepted again.
        if frozenset(name.player.pk if name.player else "" for name in row.names) in whole_teams:
            row.present, row.reasons = True, []
            for name in row.names:
                name.is_asked &= bool(name.candidates)
        else:
            _match_affiliation(row, affiliations, source)
    return plan


def plan_players(club: Club, source: Source) -> Plan:
    """A planned row for each person, though the list may have several in a row."""
    directory, source = Directory(club.players.all()), _recalling(source, club)
    plan = read_plan(source, 1, PLAYER_COLUMNS, directory)
    plan.rows = [own for row in plan.rows for own in _one_for_each(row)]
    finder, seen = _Finder(directory, source, plan, set()), Counter[str]()
    notes: set[tuple[str, str]] = set()
    for row in plan.rows:
        (name,) = row.names
        form, known = directory.form(name.text), directory.called(name.text)
        seen[form] += 1
        with row.checking():
            check_fields(Player(contact=name.contact, note=name.note), "contact", "note")
            if seen[form] <= len(known):
                name.player = known[0] if len(known) == 1 else None
                row.present = True
            elif seen[form] == 1 or not name.note or (form, name.note) in notes:
                finder.taken.update(player.pk for player in known)
                finder.identify(row, name)
                row.present = name.player is not None
        notes.add((form, name.note))
    return plan


def _recalling(source: Source, subject: Tournament | Club) -> Source:
    return replace(
        source, earlier=dict(ListAnswer.objects.of(subject).values_list("token", "answer"))
    )


def _one_for_each(row: PlannedRow) -> list[PlannedRow]:
    first, *others = row.names or [Name(f"{row.leftover.key}-1", row.leftover.token, "")]
    row.names = [first]
    return [row, *(replace(row, names=[name], reasons=[]) for name in others)]


def _ask_one_thing_first(row: PlannedRow) -> None:
    """Once its near match is accepted, the pair may turn out to be the one that is entered."""
    if any(reason.code == "similar-player" for reason in row.reasons):
        row.reasons = [reason for reason in row.reasons if reason.code != "duplicate-player"]
        for name in row.names:
            name.is_asked &= bool(name.candidates)


def _match_affiliation(row: PlannedRow, known: Affiliations, source: Source) -> None:
    if alike := known.resembling(written := row.record.affiliation):
        question = Question(f"{row.record.row}-0", token_for(fold(written), alike), alike)
        row.affiliation = question
        if not (source.settle(question) or source.others_are_new):
            message = _("Is “%(name)s” the same as “%(known)s”?")
            facts = {"name": written, "known": alike}
            row.refuse(Reason("similar-affiliation", message % facts, {"key": question.key}))
    else:
        known.add(written)


class _Finder:
    """Settles who each name is, or leaves a question on it."""

    def __init__(self, directory: Directory, source: Source, plan: Plan, taken: set[str]) -> None:
        self.directory, self.source, self.taken = directory, source, taken
        self.first_row: dict[str, int] = {}
        names = (name.text for row in plan.rows for name in row.names)
        self.listed = {known[0] for name in names if len(known := directory.called(name)) == 1}

    def identify(self, row: PlannedRow, name: Name) -> None:
        form, known = self.directory.form(clean_name(name.text)), self.directory.called(name.text)
        earlier = self.first_row.get(form)
        self.first_row.setdefault(form, row.record.row)
        free = [player for player in known if player.pk not in self.taken]
        answer, doubt = name.answer, None
        if len(known) > 1 and free:
            message = _("Several players are called %(name)s. Say which one.")
            doubt, name.candidates = ("ambiguous-player", message), free
        elif earlier:
            doubt = ("duplicate-player", _("%(name)s is also in row %(row)d."))
        elif free:
            name.player = free[0]
        elif known:
            name.player = None if answer == NEW else known[0]
            doubt = ("duplicate-player", _("%(name)s is already entered in this tournament."))
        else:
            # Someone who is in the list under their own name is not this person too.
            alike = self.directory.resembling(name.text)
            name.candidates = [player for player in alike if player not in self.listed]
            if name.candidates and not self.source.others_are_new:
                doubt = ("similar-player", _("%(name)s may be someone the club already knows."))
        name.is_asked = bool(doubt or name.candidates)
        if chosen := next((player for player in name.candidates if player.pk == answer), None):
            name.player, doubt = chosen, None
            if chosen.pk in self.taken:
                doubt = ("duplicate-player", _("%(name)s is already entered in this tournament."))
        if doubt and answer != NEW:
            code, message = doubt
            details = {"key": name.key, "candidates": [player.pk for player in name.candidates]}
            row.refuse(Reason(code, message % {"name": name.text, "row": earlier}, details))
        if name.player:
            self.taken.add(name.player.pk)
