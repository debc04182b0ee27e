"""Who changed what, in words and with today's names."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.game import Game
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
from tournaments.play.entrant_cards import entrant_cards
from tournaments.play.matches.cards import as_they_played, seated_players
from tournaments.play.matches.sheets import Sheet, house_rules
from tournaments.play.words.sheets import entry_sentences
from tournaments.play.words.standings import adjusted

PLAYER_DETAILS = ("player", "players", "before", "after")
FROM_PHONES = ("report-sent", "report-disputed", "report-taken-back")
NAMES_SHOWN = 8

# Placeholders are an audit entry's details, with ids replaced by today's names.
ACTIONS = {
    "tournament-created": _("Created the tournament"),
    "tournament-imported": _("Imported the tournament from a file"),
    "tournament-changed": _("Changed the settings: %(fields)s"),
    "round-scheduled": _("Changed the date of round %(number)s"),
    "match-scheduled": _("Changed the date or the venue of match %(number)s"),
    "club-created": _("Created the club"),
    "club-changed": _("Changed the club's settings"),
    "publishing-set": _("Chose where the club's pages are published"),
    "publishing-key-trusted": _("Trusted a new key of the server on which the pages are published"),
    "publishing-stopped": _("Stopped publishing the club's pages"),
    "old-site-taken-down": _("Asked for the pages of an old web site to be removed"),
    "old-site-forgotten": _("Said that an old web site is dealt with"),
    "member-added": _("Added %(member)s from the command line. Role: %(role)s"),
    "member-invited": _("Made an invitation. Role: %(role)s"),
    "invitation-revoked": _("Revoked an invitation. Role: %(role)s"),
    "member-joined": _("Accepted an invitation from %(member)s. Role: %(role)s"),
    "role-changed": _("Changed the role of %(member)s to: %(role)s"),
    "member-removed": _("Removed %(member)s from the club"),
    "password-link-made": _("Made a link for %(member)s to choose a new password"),
    "password-chosen": _("Chose a new password through a link"),
    "player-added": _("Added the player %(player)s"),
    "players-imported": _("Imported a list of players. New ones: %(number)s"),
    "player-changed": _("Changed the player %(player)s"),
    "player-deleted": _("Deleted a player"),
    "player-anonymised": _("Anonymised the player who is now %(player)s"),
    "players-merged": _("Merged another record into %(player)s"),
    "tournament-deleted": _("Moved the tournament to the bin"),
    "tournament-restored": _("Brought the tournament back from the bin"),
    "tournament-purged": _("Deleted a tournament for good"),
    "entrants-added": _("Entered %(entrants)s"),
    "entrant-renamed": _("Renamed %(entrants)s"),
    "entrant-removed": _("Removed the entry of %(players)s"),
    "players-replaced": _("Replaced %(before)s with %(after)s"),
    "paid": _("Marked as paid: %(entrants)s"),
    "amount-paid": _("Changed the amount paid by %(entrants)s"),
    "unpaid": _("Marked as not paid: %(entrants)s"),
    "checked-in": _("Checked in %(entrants)s"),
    "checked-out": _("Undid the check-in of %(entrants)s"),
    "registration-approved": _("Approved the sign-up of %(entrants)s"),
    "registration-cancelled": _("A sign-up was cancelled"),
    "registration-declined": _("Declined a sign-up"),
    "link-renewed": _("Made a new link for %(entrants)s"),
    "report-sent": _("%(entrants)s sent a score for match %(number)s"),
    "report-disputed": _("%(entrants)s disputed the score of match %(number)s"),
    "report-taken-back": _("%(entrants)s took back a score of match %(number)s"),
    "report-dismissed": _("Dismissed the scores sent for match %(number)s"),
    "clock-started": _("Started the round clock: %(minutes)s minutes"),
    "clock-extended": _("Added minutes to the round clock: %(minutes)s"),
    "clock-stopped": _("Stopped the round clock"),
    "seeded-by-hand": _("Seeded the entrants by hand"),
    "seeded-by-lot": _("Seeded the entrants by lot"),
    "seeded-by-rating": _("Seeded the entrants by rating"),
    "season-created": _("Created a season"),
    "season-changed": _("Changed a season's name or rules"),
    "season-deleted": _("Deleted a season"),
    "joker-played": _("Recorded the joker of %(player)s"),
    "joker-taken-back": _("Took back the joker of %(player)s"),
    "qualifiers-kept": _("Left the entrants as they were, after a change in who qualified"),
    "feeder-unlinked": _("Unlinked a heat or a season"),
    "season-joined": _("Put the tournament in a season"),
    "evening-weighed": _("Changed how much the tournament counts in its season"),
    "season-left": _("Took the tournament out of its season"),
    "teams-drawn": _("Drew teams by lot: %(entrants)s"),
    "withdrawn": _("Withdrew %(entrants)s"),
    "seat-passed-on": _("Gave the seat of %(entrants)s to the next in the standings"),
    "swapped": _("Swapped in the draw: %(entrants)s"),
    "reinstated": _("Brought back %(entrants)s"),
    "reentered": _("Gave a rientro to %(entrants)s"),
    "misses-round": _("Left out of round %(number)s: %(entrants)s"),
    "plays-round": _("Put back into round %(number)s: %(entrants)s"),
    "entrant-changed": _("Changed the details of %(entrants)s"),
    "draw": _("Drew stage %(stage)s"),
    "round": _("Drew round %(number)s"),
    "calendar-set": _("Wrote the calendar of stage %(stage)s"),
    "calendar-started": _("Started the calendar of stage %(stage)s"),
    "lineup-corrected": _("Corrected who played match %(number)s for %(entrants)s: %(players)s"),
    "publish": _("Published the draw"),
    "taken-back": _("Took back the draw of stage %(stage)s, round %(number)s"),
    "tie-play-off": _("Recorded a play-off: %(entrants)s"),
    "tie-lot": _("Settled a tie by lot: %(entrants)s"),
    "tie-reopened": _("Took back a play-off: %(entrants)s"),
    "adjusted": _("Changed the points of %(entrants)s. %(adjustment)s"),
    "district-adjusted": _("Changed the total of “%(district)s”. %(adjustment)s"),
    "district-taken-back": _("Took back a change to the total of “%(district)s”. %(adjustment)s"),
    "adjustment-taken-back": _("Took back a change to the points of %(entrants)s. %(adjustment)s"),
    "prize-given": _("Gave a special prize to %(entrants)s"),
    "prize-taken-back": _("Took back a special prize from %(entrants)s"),
    "placings-given": _("Gave the placings. First: %(entrants)s"),
    "placings-corrected": _("Corrected the placings. First: %(entrants)s"),
    "close": _("Closed the tournament"),
    "ended": _("Ended the tournament early, as it stood"),
    "resumed": _("Resumed the tournament"),
    "result-entered": _("Entered the result of %(match)s"),
    "result-walkover": _("Walkover after a withdrawal in %(match)s"),
    "result-voided": _("Result voided by an earlier correction: %(match)s"),
}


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
        # By whoever holds it today: the entrant through whom it was given may have moved.
        **{
            f"district of {pk}": name
            for pk, name in adjustments.values_list("pk", "entrant__affiliation")
        },
        **dict(club.players.filter(pk__in=players).values_list("pk", "name")),
        **dict(merged.values_list("pk", "player__name")),
        **dict(User.objects.filter(pk__in=ids("member")).values_list("pk", "username")),
    }


def _event(entry: AuditEntry, names: Mapping[str, str], corrected: Revision | None) -> Event:
    # An entry from another version, by import or restore, may lack a detail or be of a new kind.
    facts: dict[str, Any] = defaultdict(lambda: "?", entry.details)
    facts["district"] = names.get(f"district of {entry.details.get('adjustment')}") or "?"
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
        return Event(entry, gettext("Made a change: %(action)s") % {"action": entry.action}, [], "")
    return Event(entry, ACTIONS[entry.action] % facts, sheet, reporter, before)


def _sheet_sentences(tournament: Tournament, revision: Revision, sides: list[str]) -> list[str]:
    if revision.kind == Revision.Kind.VOIDED:
        return []
    variant, house = VARIANTS[tournament.variant], house_rules(tournament)
    score = score_match(revision.games, revision.forfeit, variant, ENDLESS, house, sides=len(sides))
    # Totals fit only the length that the match had then, and were checked against it.
    games = (
        Game(totals=tuple(record["scores"])) if "scores" in record else game
        for record, game in zip(revision.games, score.games, strict=True)
    )
    score = replace(score, games=tuple(games))
    return entry_sentences(score, sides, variant.name, time_called=revision.time_called) or [
        gettext("Sheet cleared")
    ]


def _listed(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else value or []


def _named(ids: Sequence[str], names: Mapping[str, str], separator: str = ", ") -> str:
    shown = separator.join(names.get(pk, gettext("(removed)")) for pk in ids[:NAMES_SHOWN])
    if len(ids) <= NAMES_SHOWN:
        return shown
    return gettext("%(names)s and others (%(count)d in all)") % {"names": shown, "count": len(ids)}


def _field_label(name: str) -> str:
    labels = {field.name: str(field.verbose_name) for field in Tournament._meta.fields}
    return labels.get(name) or gettext("format")
