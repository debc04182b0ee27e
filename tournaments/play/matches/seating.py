"""Bringing slots, states and tables into line with the seeds and the results."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import astuple
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.utils import timezone

from tournaments.formats.forward_pass import Change, Vacancy, forward_pass
from tournaments.formats.table_calls import OpenMatch, call_tables
from tournaments.models import Match, Revision, Stage, Tournament
from tournaments.play.attendance.selectors import BEGUN, is_still_in, players_in_two
from tournaments.play.matches.cards import open_matches
from tournaments.play.matches.dates import DATED, Turn, When, turns
from tournaments.play.matches.fixtures import stored_matches
from tournaments.play.matches.revisions import append_revision, drop_older_rules
from tournaments.play.matches.sheets import Sheet
from tournaments.play.ranking.tables import Ranking
from tournaments.play.stages import has_been_followed, unplayed_matches
from tournaments.standings.qualifying import Qualifier, reseat
from tournaments.web.jobs import request_rating
from tournaments.web.refusals import Conflict, require_consent
from tournaments.web.writing import back_up_before, renew_edition, stamp


def settle(tournament: Tournament, *, requalify: bool = False, routine: bool = False) -> list[str]:
    """Run the forward pass and save what differs. The tournament must be locked.

    Returns the matches whose entered sheets this voided. With `requalify`, later stages take
    their seeds from the standings again. A `routine` pass follows only first results, so it
    skips the stages in which no match feeds another.
    """
    voided = []
    stages, seats = list(tournament.stages.all()), _open_seats(tournament) if routine else []
    in_play = {stage for stage, *_ in seats}
    for stage in stages:
        if requalify and stage.number > 1:
            _requalify(stage)
        if routine and not (requalify or (stage.is_bracket and stage.pk in in_play)):
            continue
        if not (fixtures := [match.fixture for match in stored_matches(stage)]):
            continue
        withdrawn = set(tournament.entrants.filter(withdrawn=True).values_list("pk", flat=True))
        seeds = dict(stage.seeds.values_list("number", "entrant"))
        for change in forward_pass(fixtures, seeds, withdrawn):
            requalify = True
            if _save(stage, change):
                voided.append(change.after.key)
    if tournament.state == Tournament.State.FINISHED and open_matches(tournament).exists():
        reopen(tournament)
        routine = False
    for stage in stages:
        if stage.older_rules and not _is_played_out(stage):
            drop_older_rules(tournament, stage)
    if voided:
        back_up_before()
    _call_tables(tournament, seats if routine and not requalify else _open_seats(tournament))
    return voided


def settle_correction(
    tournament: Tournament, confirm: bool | Collection[str], *, requalify: bool = True
) -> None:
    """`settle`, after a change that can bring back an entrant who was out, or void results."""
    voided = settle(tournament, requalify=requalify)
    if reasons := players_in_two(tournament, is_still_in):
        raise Conflict(*reasons)
    require_consent(voided, confirm)


def settle_unplayed(stage: Stage, *, requalify: bool = False) -> None:
    """`settle`, which may void the stage's forfeits but none of its games."""
    unplayed = stage.matches.exclude(pk__in=stage.matches.filter(BEGUN))
    allowed = list(unplayed.values_list("pk", flat=True))
    settle_correction(stage.tournament, allowed, requalify=requalify)


def reopen(tournament: Tournament) -> None:
    """Put a finished tournament back in play, with any matches that an early end left over."""
    unplayed_matches(tournament).update(state=Match.State.WAITING, stamp=tournament.version)
    request_rating(tournament.club_id)  # only finished tournaments count
    tournament.state, tournament.reopened = Tournament.State.RUNNING, True
    tournament.save(update_fields=["state", "reopened"])


def _is_played_out(stage: Stage) -> bool:
    return stage.tournament.state == Tournament.State.FINISHED or has_been_followed(stage)


def _requalify(stage: Stage) -> None:
    seeds = list(stage.seeds.all())
    before = stage.tournament.stages.get(number=stage.number - 1)
    # While a match of the stage before is open again, its standings are not final.
    if not seeds or before.matches.filter(outcome="").exists() or not (cut := Ranking(before).cut):
        return
    seats = [Qualifier(s.entrant_id, s.from_group, s.from_position or 0) for s in seeds]
    reseated = reseat(seats, cut.qualifiers, by_place=stage.is_bracket)
    for seed, old, new in zip(seeds, seats, reseated, strict=True):
        if new != old:
            seed.entrant_id, seed.from_group, seed.from_position = astuple(new)
            seed.save()
            renew_edition(stage.tournament)


def _save(stage: Stage, change: Change) -> bool:
    before, after = change.before, change.after
    match = stage.matches.select_related("result").get(pk=after.key)
    # Games sent from phones but not yet confirmed are lost with the opponents, too.
    lost_work = change.reseated and match.reports.filter(version=match.version).exists()
    if change.voided and match.result:
        lost_work |= match.result.kind == Revision.Kind.ENTERED or bool(match.result.games)
        append_revision(match, before.lineup, Sheet(), kind=Revision.Kind.VOIDED)
    elif change.reseated:
        match.version += 1
    if change.reseated:  # the new opponents have only now been called
        match.called_at = timezone.now()
    for position, (old, new) in enumerate(zip(before.occupants, after.occupants, strict=True)):
        if old != new:
            match.slots.filter(position=position).update(
                entrant=new if isinstance(new, str) else None, is_bye=new is Vacancy.BYE
            )
    if change.walkover:
        sheet = Sheet(Sheet.of(match.result).games, change.walkover)
        append_revision(match, after.lineup, sheet, kind=Revision.Kind.WALKOVER)
        return lost_work
    match.outcome, match.places = after.outcome, list(after.places)
    if after.outcome:
        match.state, match.table = Match.State.DONE, None
    elif match.state == Match.State.DONE:
        match.state = Match.State.WAITING
    stamp(match, stage.tournament)
    return lost_work


def release_tables(matches: QuerySet[Match]) -> None:
    """Have these matches called afresh, unless they have begun."""
    matches.filter(state=Match.State.READY).update(state=Match.State.WAITING, table=None)


def give_table_back(match: Match) -> None:
    """Seat a reopened match where it was, unless the one that was called there has begun."""
    if match.state != Match.State.WAITING or not match.table:
        return
    others = open_matches(match.stage.tournament).filter(table=match.table).exclude(pk=match.pk)
    if not others.filter(Q(result__isnull=False) | Q(reports__isnull=False)).exists():
        others.update(state=Match.State.WAITING, table=None, called_at=None, stamp=match.stamp)
        match.state = Match.State.READY
        match.save(update_fields=["state"])


def _open_seats(tournament: Tournament) -> list[tuple[Any, ...]]:
    """In playing order: each slot's stage, its match's facts, whether dated, and its entrant."""
    seats = open_matches(tournament).order_by("stage__number", "number", "slots__position")
    dated = ExpressionWrapper(DATED, BooleanField())
    return list(
        seats.values_list("stage", "pk", "state", "table", "result", dated, "slots__entrant")
    )


def _call_tables(tournament: Tournament, seats: list[tuple[Any, ...]]) -> None:
    entrants = defaultdict(list)
    for seat in seats:
        entrants[seat[1]].append(seat[-1])
    stored = list(dict.fromkeys(seat[1:-2] for seat in seats))
    turn = defaultdict(Turn, turns(tournament) if any(seat[-2] for seat in seats) else {})
    stored.sort(key=lambda row: (turn[row[0]].when, row[3] is None, turn[row[0]].starts_at))
    with_fixed_table = tournament.entrants.filter(fixed_table__isnull=False, withdrawn=False)
    fixed: dict[str, Any] = dict(with_fixed_table.values_list("pk", "fixed_table"))
    tables = call_tables(
        [
            OpenMatch(
                key=pk,
                entrants=frozenset(entrants[pk]),
                begun=result is not None and turn[pk].when == When.TODAY,
                table=table,
                seated=state != Match.State.WAITING,
                fixed_tables=tuple(fixed[entrant] for entrant in entrants[pk] if entrant in fixed),
            )
            for pk, state, table, result in stored
            if all(entrants[pk]) and (result or turn[pk].is_due)
        ],
        limit=tournament.tables,
        reserved=set(fixed.values()),
    )
    for pk, state, table, result in stored:
        due = Match.State.READY if pk in tables else Match.State.WAITING
        new_state = Match.State.PLAYING if result else due
        if (new_state, tables.get(pk)) != (state, table):
            Match.objects.filter(pk=pk).update(
                state=new_state,
                table=tables.get(pk),
                called_at=timezone.now() if pk in tables else None,
                stamp=tournament.version,
            )
