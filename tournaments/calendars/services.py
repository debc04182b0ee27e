"""The organiser's own calendar: writing it, starting it, and changing it once it has started."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from tournaments.calendars.selectors import appointments_by_match, calendar_of, empty_rounds
from tournaments.formats import calendar
from tournaments.formats.calendar import MOST_MATCHES, Appointment, planned_matches
from tournaments.models import CalendarMatch, Match, Revision, Stage, Tournament, User
from tournaments.models.matches import VENUE_LENGTH
from tournaments.names.printable import printable
from tournaments.play.draws.services import store_matches
from tournaments.play.entrant_cards import entrant_cards
from tournaments.play.matches.seating import settle
from tournaments.play.stages import current_stage
from tournaments.setup.scheduling import note_rescheduling
from tournaments.web.refusals import Conflict, Reason, Refusal
from tournaments.web.writing import audit, changing, discard


def set_calendar(
    tournament: Tournament, stage: int, matches: Sequence[Appointment], *, actor: User | None
) -> None:
    """Replace the whole calendar. A reason for refusing has its `match`, counted from 1.

    Once it has started, the matches that have a result must stay as they are, but for their
    dates and venues.
    """
    if len(matches) > MOST_MATCHES:
        message = _("A calendar holds at most %(most)d matches.") % {"most": MOST_MATCHES}
        raise Refusal.because("too-large", message)
    matches = [replace(one, venue=printable(one.venue)) for one in matches]
    with changing(tournament.pk) as tournament:
        found = calendar_stage(tournament, stage)
        if reasons := list(_faults(found, matches)) or empty_rounds(matches):
            raise Refusal(*reasons)
        matches = sorted(matches, key=lambda one: one.round)
        if matches == calendar_of(found):
            discard()
            return
        if found.seeds.exists():
            _change_matches(found, matches)
            store_order_and_dates(found, matches)
            settle(tournament)
        else:
            store_calendar(found, matches)
        note_rescheduling(tournament)
        audit(tournament, actor, "calendar-set", stage=found.number)


def calendar_stage(tournament: Tournament, number: int) -> Stage:
    stage = next((one for one in tournament.stages.all() if one.number == number), None)
    if stage is None:
        raise Refusal.because("invalid", _("This tournament has no such stage."), field="stage")
    if stage.traits is not calendar.FORMAT:
        message = _("This stage has no calendar: its matches come from a draw.")
        raise Conflict.because("wrong-format", message)
    return stage


def store_calendar(stage: Stage, matches: Sequence[Appointment]) -> None:
    """Keep it until the stage starts."""
    stage.calendar.all().delete()
    CalendarMatch.objects.bulk_create(
        CalendarMatch(
            stage=stage,
            round=one.round,
            home_id=one.sides[0],
            away_id=one.sides[1],
            starts_at=one.starts_at,
            to_be_arranged=one.to_be_arranged,
            venue=one.venue,
        )
        for one in matches
    )


def _faults(stage: Stage, matches: Sequence[Appointment]) -> Iterator[Reason]:
    cards = entrant_cards(stage.tournament)
    field = set(stage.seeds.values_list("entrant", flat=True)) or cards.keys()
    busy: set[tuple[int, str]] = set()
    for index, one in enumerate(matches, 1):
        code, message = "invalid", ""
        if not 1 <= one.round <= MOST_MATCHES:
            message = _("Rounds are numbered from 1 to %(most)d.") % {"most": MOST_MATCHES}
        elif len(one.sides) != 2 or one.sides[0] == one.sides[1]:
            message = _("A match needs two different entrants.")
        elif not cards.keys() >= set(one.sides):
            code, message = "unknown-entrant", _("This tournament has no such entrant.")
        elif outside := [cards[pk].name for pk in one.sides if pk not in field]:
            message = _("In the calendar, but not playing in this stage: %(names)s.")
            message %= {"names": ", ".join(outside)}
        elif twice := [cards[pk].name for pk in one.sides if (one.round, pk) in busy]:
            code, message = "plays-twice", _("%(name)s would play twice in round %(number)d.")
            message %= {"name": twice[0], "number": one.round}
        elif len(one.venue) > VENUE_LENGTH:
            message = _("A venue has at most %(most)d characters.") % {"most": VENUE_LENGTH}
        if message:
            yield Reason(code, message, {"match": index})
        busy.update((one.round, pk) for pk in one.sides)


def _change_matches(stage: Stage, matches: Sequence[Appointment]) -> None:
    stored = {one.pairing: pk for pk, one in appointments_by_match(stage).items()}
    wanted = {one.pairing for one in matches}
    if wanted == stored.keys():
        return
    tournament = stage.tournament
    if tournament.state == Tournament.State.FINISHED or stage != current_stage(tournament):
        raise Conflict.because(
            "finished", _("This stage is over: only dates and venues can change.")
        )
    if not matches:
        raise Conflict.because("drawn", _("To empty a calendar that has started, take it back."))
    dropped = {pk: pairing for pairing, pk in stored.items() if pairing not in wanted}
    _refuse_to_lose_results(stage, dropped)
    stage.matches.filter(pk__in=dropped).delete()
    seeds = dict(stage.seeds.values_list("entrant", "number"))
    added = [(number, seeds[a], seeds[b]) for number, (a, b) in wanted - stored.keys()]
    published = stage.drawn_rounds.get(number=1).published
    store_matches(stage, planned_matches(added), published=published)
    stage.drawn_rounds.filter(matches=None).delete()


def _refuse_to_lose_results(stage: Stage, dropped: dict[str, tuple[int, tuple[str, ...]]]) -> None:
    walkover = Q(result__kind=Revision.Kind.WALKOVER, result__games=[])
    begun = (Q(result__isnull=False) & ~walkover) | Q(reports__version=F("version"))
    if match := stage.matches.filter(begun, pk__in=dropped).first():
        number, sides = dropped[match.pk]
        cards = entrant_cards(stage.tournament, sides)
        message = _("%(match)s has a result, so it must stay in round %(number)d as it is.")
        facts = {"match": " – ".join(cards[pk].name for pk in sides), "number": number}
        raise Conflict.because("already-played", message % facts)


def store_order_and_dates(stage: Stage, matches: Sequence[Appointment]) -> None:
    """A date that a whole round shares is the round's, so that it can be put off in one go."""
    dates = defaultdict(set)
    for one in matches:
        dates[one.round].add(one.starts_at)
    former = dict(stage.matches.values_list("pk", Coalesce("starts_at", "round__starts_at")))
    shared = {number: own.pop() for number, own in dates.items() if len(own) == 1}
    for round_ in stage.drawn_rounds.all():
        if round_.starts_at != shared.get(round_.number):
            round_.starts_at = shared.get(round_.number)
            round_.save(update_fields=["starts_at"])
    ids = {one.pairing: pk for pk, one in appointments_by_match(stage).items()}
    fields = ("id", "number", "starts_at", "venue", "to_be_arranged")
    rows = set()
    for number, one in enumerate(matches, 1):
        pk, own = ids[one.pairing], None if one.round in shared else one.starts_at
        # One that is put off keeps the date that it had, to cancel its calendar entry.
        start = former[pk] if one.to_be_arranged else own
        rows.add((pk, number, start, one.venue, one.to_be_arranged))
    differing = rows - set(stage.matches.values_list(*fields))
    changed = [Match(**dict(zip(fields, row, strict=True))) for row in differing]
    Match.objects.bulk_update(changed, fields[1:], batch_size=200)
