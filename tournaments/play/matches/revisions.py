"""Appending to a match's history, and keeping the match's own figures in step with it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import chain

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scoring.match import MatchScore
from tournaments.models import EntrantPlayer, Match, Revision, Stage, Tournament, User
from tournaments.play.attendance.selectors import players_in_two
from tournaments.play.matches.cards import MatchCard, match_cards
from tournaments.play.matches.sheets import MOST_GAMES, Sheet, score_sheet
from tournaments.web.refusals import Conflict, Refusal
from tournaments.web.writing import audit, renew_edition, request_job, stamp


def current_card(tournament: Tournament, match: Match, seen: MatchCard | None = None) -> MatchCard:
    """The match now that the tournament is locked. `seen` will do if no write has come between."""
    if seen and _is_next_write(tournament, after=seen.match.stage.tournament):
        own = copy(seen.match)  # for the write to change
        own.stage = copy(own.stage)
        own.stage.tournament = tournament
        return replace(seen, match=own)
    cards = match_cards(tournament, Match.objects.filter(pk=match.pk))
    if not cards:
        raise Conflict.because("stale", _("This match is gone: its draw was taken back."))
    return cards[0]


def _is_next_write(locked: Tournament, *, after: Tournament) -> bool:
    return (locked.edition, locked.version) == (after.edition, after.version + 1)


def append_revision(
    match: Match,
    lineup: list[list[str]],
    sheet: Sheet,
    *,
    kind: Revision.Kind = Revision.Kind.ENTERED,
    author: User | None = None,
    reporter_id: str | None = None,
    seats: list[str] | None = None,
) -> None:
    """Make a valid `sheet` the one that counts. An empty one leaves the match without a result."""
    tournament = match.stage.tournament
    # A correction is about those who sat there then, even if a substitute has come in since.
    seats = seats or (match.result.seats if match.result else _seats(lineup))
    if sheet.games and not match.result and len(set(seats)) < len(seats):
        teams = set(chain(*lineup))
        if reasons := players_in_two(tournament, lambda entrant: entrant.pk in teams):
            raise Conflict(*reasons)
    revision = Revision.objects.create(
        tournament=tournament,
        match=match,
        version=match.version + 1,
        kind=kind,
        games=list(sheet.games),
        forfeit=list(sheet.forfeit),
        time_called=sheet.time_called,
        sides=lineup,
        seats=seats,
        author=author,
        reporter_id=reporter_id,
    )
    audit(tournament, author, f"result-{kind}", revision)
    score = score_sheet(match, sheet)
    _supersede_reports(match, revision, over=score.over)
    match.result = revision if sheet else None
    match.version = revision.version
    was_at_a_table = match.state in (Match.State.READY, Match.State.PLAYING)
    apply_score(match, score)
    stamp(match, tournament)
    # A game in the middle of a match moves no ranking and frees no table.
    if not (was_at_a_table and match.state == Match.State.PLAYING):
        request_job(tournament)


def rescore(tournament: Tournament, matches: QuerySet[Match]) -> bool:
    """Work out their figures again, after a change of rules. Returns whether any differ."""
    changed = False
    for card in match_cards(tournament, matches.exclude(result=None)):
        # A sheet that would end at another game is left as it is, for the caller to refuse.
        holds = card.score.ok and card.score.over == bool(card.match.places)
        if holds and _take_figures(card.match, card.score):
            stamp(card.match, tournament)
            changed = True
    return changed


def drop_older_rules(tournament: Tournament, stage: Stage) -> bool:
    """Have the stage scored and ranked by today's rules. Returns whether it had others."""
    if not stage.older_rules:
        return False
    stage.older_rules = {}
    stage.save(update_fields=["older_rules"])
    renew_edition(tournament)
    rescore(tournament, stage.matches.all())
    return True


def _take_figures(match: Match, score: MatchScore) -> bool:
    """Returns whether they differ from those that it had."""
    before = match.places, match.games_won, match.points, match.scores
    match.places = list(score.places)
    match.games_won = list(score.games_won)
    match.points = list(score.points) if score.points else None
    match.scores = list(score.scores) if score.scores else None
    return before != (match.places, match.games_won, match.points, match.scores)


def apply_score(match: Match, score: MatchScore) -> None:
    _take_figures(match, score)
    if score.over:
        match.state = Match.State.DONE
        match.outcome = Match.Outcome.FORFEIT if score.forfeit else Match.Outcome.PLAYED
        return
    match.outcome = ""
    if match.state == Match.State.DONE:
        match.state = Match.State.WAITING  # its table may have been given to another match
    elif match.result:
        match.state = Match.State.PLAYING
    elif match.state == Match.State.PLAYING:
        match.state = Match.State.READY


def _supersede_reports(match: Match, revision: Revision, *, over: bool) -> None:
    """Delete what phones have sent, except games that come after those on the new sheet."""
    shortened = len(revision.games) < len(Sheet.of(match.result).games)
    # A summary may include the games that are waiting, which would then count twice.
    overtaken = over or shortened or Sheet.of(revision).ends_in_summary
    if revision.kind == Revision.Kind.ENTERED and not overtaken:
        later = match.reports.filter(version=match.version, number__gt=len(revision.games))
        later.update(version=revision.version)
    match.reports.exclude(version=revision.version).delete()


def _seats(lineup: Sequence[Sequence[str]]) -> list[str]:
    """Players in playing order: the sides alternate round the table."""
    members = EntrantPlayer.objects.filter(entrant__in=[e for side in lineup for e in side])
    players = list(members.values_list("entrant", "player"))
    sides = [
        [player for entrant in side for owner, player in players if owner == entrant]
        for side in lineup
    ]
    return [player for turn in zip(*sides, strict=True) for player in turn]


def require_room(games: int) -> None:
    if games > MOST_GAMES:
        message = _("A score sheet holds at most %(most)d games.") % {"most": MOST_GAMES}
        raise Refusal.because("too-many-games", message)
