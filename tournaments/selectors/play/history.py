"""Who changed what, in words and with today's names."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scoring.match import ENDLESS, score_match
from scoring.variants import VARIANTS
from tournaments.models import (
    Adjustment,
    AuditEntry,
    Club,
    Match,
    Membership,
    MergedPlayer,
    Revision,
    Tournament,
    User,
)
from tournaments.selectors.play.lineups import as_they_played, seated_players
from tournaments.selectors.play.sheets import Sheet, house_rules
from tournaments.selectors.setup.entrants import entrant_cards
from tournaments.wording.history import ACTIONS
from tournaments.wording.sheets import entry_sentences
from tournaments.wording.standings import adjusted

PLAYER_DETAILS = ("player", "players", "before", "after")
FROM_PHONES = ("report-sent", "report-disputed", "report-taken-back")
NAMES_SHOWN = 8


@dataclass(frozen=True)
class Event:
    entry: AuditEntry
    sentence: str
    sheet: list[str]  # for a result, what the sheet then said
    reporter: str  # the entrant from whose phone it came, if any
    corrected: Sequence[str] = ()  # what the sheet said before, if this did more than add to it


def audit_entries(subject: Tournament | Club) -> QuerySet[AuditEntry]:
    """Newest first."""
    return subject.audit.select_related("actor", "revision", "tournament")


def match_history(match: Match) -> list[Event]:
    tournament = match.stage.tournament
    return events(tournament, audit_entries(tournament).filter(revision__match=match))


def events(subject: Tournament | Club, entries: Iterable[AuditEntry]) -> list[Event]:
    entries = list(entries)
    club = subject.club if isinstance(subject, Tournament) else subject
    names = _names(club, entries)
    then: dict[int, dict[str, str]] = {}  # by revision, entrants whose players have since changed
    for tournament in {entry.tournament for entry in entries if entry.tournament}:
        cards = entrant_cards(tournament)
        names |= {pk: card.name for pk, card in cards.items()}
        sheets = [one.revision for one in entries if one.revision and one.tournament == tournament]
        players = seated_players(tournament, cards, sheets)
        for sheet in sheets:
            played = as_they_played(sheet, cards, players)
            then[sheet.pk] = {pk: card.name for pk, card in played.items()}
    corrected = _corrected([entry.revision for entry in entries if entry.revision])
    numbered = ((entry, entry.revision_id or 0) for entry in entries)
    return [
        _event(entry, ChainMap(then.get(pk, {}), names), corrected.get(pk))
        for entry, pk in numbered
    ]


def _corrected(revisions: list[Revision]) -> dict[int, Revision]:
    """By a revision's id, the one before it, if it changed or removed something that that said."""
    earlier = Revision.objects.filter(match__in={revision.match_id for revision in revisions})
    by_version = {(revision.match_id, revision.version): revision for revision in earlier}
    return {
        revision.pk: before
        for revision in revisions
        if revision.kind == Revision.Kind.ENTERED
        and (before := by_version.get((revision.match_id, revision.version - 1)))
        and not _only_adds(Sheet.of(before), Sheet.of(revision))
    }


def _only_adds(before: Sheet, after: Sheet) -> bool:
    if before.forfeit or before.time_called:
        return before == after
    return after.games[: len(before.games)] == before.games


def _names(club: Club, entries: list[AuditEntry]) -> dict[str, str]:
    def ids(*keys: str) -> set[str]:
        return {pk for entry in entries for key in keys for pk in _listed(entry.details.get(key))}

    players = ids(*PLAYER_DETAILS)
    merged = MergedPlayer.objects.filter(pk__in=players, player__club=club)
    adjustments = Adjustment.objects.filter(pk__in=ids("adjustment"), stage__tournament__club=club)
    return {
        **{one.pk: adjusted(one) for one in adjustments},
        **dict(club.players.filter(pk__in=players).values_list("pk", "name")),
        **dict(merged.values_list("pk", "player__name")),
        **dict(User.objects.filter(pk__in=ids("member")).values_list("pk", "username")),
    }


def _event(entry: AuditEntry, names: Mapping[str, str], corrected: Revision | None) -> Event:
    # An entry from another version, by import or restore, may lack a detail or be of a new kind.
    facts: dict[str, Any] = defaultdict(lambda: "?", entry.details)
    for key in facts.keys() & {"entrants", "member", "adjustment", *PLAYER_DETAILS}:
        facts[key] = _named(_listed(facts[key]), names)
    if "fields" in facts:
        facts["fields"] = ", ".join(map(_field_label, facts["fields"]))
    if facts.get("role") in Membership.Role.values:
        facts["role"] = Membership.Role(facts["role"]).label
    sheet, before, reporter = [], [], ""
    if entry.action in FROM_PHONES:
        reporter = facts["entrants"]
    if entry.revision and entry.tournament:
        reporter = _named(_listed(entry.revision.reporter_id), names)
        sides = [_named(side, names, " / ") for side in entry.revision.sides]
        facts["match"] = " – ".join(sides)
        sheet = _sheet_sentences(entry.tournament, entry.revision, sides)
        before = _sheet_sentences(entry.tournament, corrected, sides) if corrected else []
    if entry.action not in ACTIONS:
        return Event(entry, _("Made a change: %(action)s") % {"action": entry.action}, [], "")
    return Event(entry, ACTIONS[entry.action] % facts, sheet, reporter, before)


def _sheet_sentences(tournament: Tournament, revision: Revision, sides: list[str]) -> list[str]:
    if revision.kind == Revision.Kind.VOIDED:
        return []
    variant, house = VARIANTS[tournament.variant], house_rules(tournament)
    score = score_match(revision.games, revision.forfeit, variant, ENDLESS, house, sides=len(sides))
    return entry_sentences(score, sides, time_called=revision.time_called) or [_("Sheet cleared")]


def _listed(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else value or []


def _named(ids: Sequence[str], names: Mapping[str, str], separator: str = ", ") -> str:
    shown = separator.join(names.get(pk, _("(removed)")) for pk in ids[:NAMES_SHOWN])
    if len(ids) <= NAMES_SHOWN:
        return shown
    return _("%(names)s and others (%(count)d in all)") % {"names": shown, "count": len(ids)}


def _field_label(name: str) -> str:
    labels = {field.name: str(field.verbose_name) for field in Tournament._meta.fields}
    return labels.get(name) or _("format")
