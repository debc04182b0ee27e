"""Games entered from phones, which the organiser can accept or dismiss.

A phone says "game 2 was this". Confirming is saying the same as an opponent, and disputing is
saying something else. A game counts once two sides have said it and none has said otherwise.
A summary, such as the score line 3-1, is confirmed and disputed in the same way.
"""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from scoring.game import Game
from scoring.records import is_summary
from tournaments.models import Entrant, Match, Receipt, Report, Revision, Tournament, User
from tournaments.phones.reports import (
    Reports,
    agree,
    is_open,
    may_take_back_counted,
    reports_of,
    side_of,
)
from tournaments.play.matches.cards import MatchCard, match_card, match_cards, matches_of
from tournaments.play.matches.revisions import append_revision, current_card, require_room
from tournaments.play.matches.sheets import Sheet, already_says, score_sheet, summary_of
from tournaments.web.refusals import Conflict, Refusal
from tournaments.web.writing import audit, discard, locked, stamp


@dataclass(frozen=True)
class Sending:
    """Who sends something, and about which game."""

    entrant: Entrant
    match_id: str
    version: int  # the match's, as last seen
    number: int  # the game's, from 1
    token: str = ""  # made up by the phone; whatever repeats it changes nothing
    cancels: str = ""  # in a take-back, the token of a game that may never have arrived


def own_match(entrant: Entrant, match_id: str) -> MatchCard:
    matches = matches_of(entrant.tournament).filter(pk=match_id, slots__entrant=entrant)
    cards = match_cards(entrant.tournament, matches)
    if not cards:
        raise Conflict.because("not-your-match", _("This is not one of your matches."))
    return cards[0]


def report_game(sending: Sending, record: Any) -> None:
    """Enter a game, confirm an opponent's, or dispute it."""
    with locked(sending.entrant.tournament_id) as tournament:
        if _has_arrived(sending.entrant, sending.token):
            return discard()
        reports, side = _look_up(tournament, sending)
        if is_summary(record):
            return _report_summary(sending, reports, side, record)
        card, own, number = reports.card, reports.of_side(side).card, sending.number
        if number > len(own.sheet.games) + 1:
            _require_open(card)
            message = _("Game %(number)d is missing. Send that one first.")
            raise Conflict.because("game-missing", message % {"number": len(own.sheet.games) + 1})
        require_room(number)
        game = _judge(own, number, record)
        if number <= len(own.sheet.games) and agree(game, own.score.games[number - 1]):
            return None
        _require_open(card)
        if number <= len(card.sheet.games):
            message = _("Game %(number)d already counts: %(game)s. If wrong, tell the organiser.")
            raise Conflict.because("already-counts", message % _facts(card, number))
        theirs = [claim for claim in reports.on_game(number) if claim.report.side != side]
        concurs = any(agree(game, claim.game) for claim in theirs)
        if number <= len(own.sheet.games) and not concurs:
            message = _("Your side has already sent game %(number)d: %(game)s.")
            raise Conflict.because("already-sent", message % _facts(own, number))
        return _store(sending.entrant, reports, side, number, game)


def _report_summary(sending: Sending, reports: Reports, side: int, record: Any) -> None:
    """It follows the games that count, and replaces whatever else its side has sent."""
    card = reports.card
    if already_says(card.score, record):
        return
    _require_open(card)
    number = len(card.sheet.games) + 1
    game = _judge(card, number, record)
    card.match.reports.filter(side=side).delete()
    for other in reports.versions:
        theirs = other.card
        if other.side.number == side or theirs.sheet.ends_in_summary:
            continue
        says = game.record == summary_of(theirs.score) or already_says(theirs.score, game.record)
        if says and not reports.disputed_without(side):
            # They have said the same game by game, which is the fuller record.
            ending = [] if already_says(theirs.score, game.record) else [game.record]
            sheet, reporter = Sheet([*theirs.sheet.games, *ending]), other.last_report.entrant_id
            append_revision(card.match, card.lineup, sheet, reporter_id=reporter)
            return
        if score_sheet(card.match, Sheet([*theirs.sheet.games, record])).ok:
            # Their games lead up to it, so they are asked about the summary instead.
            card.match.reports.filter(side=other.side.number).delete()
    _store(sending.entrant, reports_of([card])[0], side, number, game)


def _store(entrant: Entrant, reports: Reports, side: int, number: int, game: Game) -> None:
    match = reports.card.match
    tournament = match.stage.tournament
    place = {"match": match, "version": match.version, "side": side, "number": number}
    Report.objects.filter(**place).delete()
    Report.objects.create(**place, entrant=entrant, record=game.record)
    stamp(match, tournament)
    theirs = [claim for claim in reports.on_game(number) if claim.report.side != side]
    if tournament.reporting != Tournament.Reporting.TRUSTED or theirs:
        disputes = theirs and not any(agree(game, claim.game) for claim in theirs)
        action = "report-disputed" if disputes else "report-sent"
        audit(tournament, None, action, entrants=[entrant.pk], number=match.number)
    _count_agreed(match)


def take_back_game(sending: Sending) -> None:
    """Withdraw the side's own last game, unless an opponent or the desk has confirmed it."""
    with locked(sending.entrant.tournament_id) as tournament:
        if _has_arrived(sending.entrant, sending.token):
            return discard()
        # Otherwise the game with that number is from another phone of the same side.
        if sending.cancels and not _has_arrived(sending.entrant, sending.cancels):
            return None
        reports, side = _look_up(tournament, sending)
        card, own = reports.card, reports.of_side(side)
        games = own.card.sheet.games
        if sending.number > len(games):
            return None
        _require_open(card)
        if sending.number < len(games):
            raise Conflict.because("not-last", _("Only the last game can be taken back."))
        if own.claims:
            card.match.reports.filter(side=side, number__gte=sending.number).delete()
            stamp(card.match, tournament)
            facts = {"entrants": [sending.entrant.pk], "number": card.match.number}
            audit(tournament, None, "report-taken-back", None, **facts)
            return _count_agreed(card.match)
        if not may_take_back_counted(card, side):
            message = _("Game %(number)d already counts: %(game)s. If wrong, tell the organiser.")
            raise Conflict.because("already-counts", message % _facts(card, sending.number))
        return append_revision(
            card.match, card.lineup, Sheet(games[:-1]), reporter_id=sending.entrant.pk
        )


def accept_report(match: Match, report_id: str, *, actor: User | None) -> None:
    """Make one side's version count, as far as this report: the last that the organiser saw."""
    with locked(match.stage.tournament_id) as tournament:
        (reports,) = reports_of([current_card(tournament, match)])
        for version in reports.versions:
            for report in (claim.report for claim in version.claims):
                if report.pk == report_id:
                    card, sheet = reports.card, Sheet(version.card.sheet.games[: report.number])
                    append_revision(
                        card.match, card.lineup, sheet, author=actor, reporter_id=report.entrant_id
                    )
                    return _count_agreed(card.match)
        message = _("That score is no longer waiting: it was confirmed, changed or taken back.")
        raise Conflict.because("stale", message)


def dismiss_reports(match: Match, *, actor: User | None) -> None:
    """Throw away whatever waits in this match. The games that count stay."""
    with locked(match.stage.tournament_id) as tournament:
        senders = sorted(set(match.reports.values_list("entrant", flat=True)))
        if not senders:
            return discard()
        match = current_card(tournament, match).match
        match.reports.all().delete()
        match.slots.update(dismissed_version=None)
        match.slots.filter(entrant__in=senders).update(dismissed_version=match.version)
        stamp(match, tournament)
        place = {"stage": match.stage.number, "number": match.number, "version": match.version}
        return audit(tournament, actor, "report-dismissed", None, entrants=senders, **place)


def _has_arrived(entrant: Entrant, token: str) -> bool:
    """From now on it has. A refusal rolls its receipt back, so only what was accepted is kept."""
    return bool(token) and not Receipt.objects.get_or_create(entrant=entrant, token=token)[1]


def _look_up(tournament: Tournament, sending: Sending) -> tuple[Reports, int]:
    if tournament.reporting == Tournament.Reporting.OFF:
        raise Conflict.because("reporting-off", _("Take your score to the organiser's desk."))
    # A refusal may name the opponents, and goes to a phone.
    tournament.short_names = sending.entrant.tournament.short_names
    sending.entrant.tournament = tournament
    card = own_match(sending.entrant, sending.match_id)
    # A version that no new sheet accounts for means that the match's entrants have changed.
    since = card.match.revisions.filter(version__gt=sending.version)
    if since.exclude(kind=Revision.Kind.VOIDED).count() != card.match.version - sending.version:
        raise Conflict.because("stale", _("The players of this match have changed."))
    return reports_of([card])[0], side_of(card, sending.entrant.pk) or 0


def _require_open(card: MatchCard) -> None:
    if card.match.state == Match.State.DONE:
        message = _("This match is over. Only the organiser can change its result.")
        raise Conflict.because("match-over", message)
    if not is_open(card):
        raise Conflict.because("not-ready", _("This match has not been called to a table yet."))


def _judge(card: MatchCard, number: int, record: Any) -> Game:
    score = score_sheet(card.match, Sheet([*card.sheet.games[: number - 1], record]))
    if score.problems:
        raise card.refusal_of(score)
    if score.games[-1].awarded:
        raise desk_only()
    return score.games[-1]


def desk_only() -> Refusal:
    message = _("Only the organiser can enter a forfeit, award a game or call time.")
    return Refusal.because("desk-only", message)


def _facts(card: MatchCard, number: int) -> dict[str, Any]:
    return {"number": number, "game": card.entries[number - 1]}


def _detail(game: Game) -> tuple[bool, ...]:
    has_cards = bool(game.record.keys() & {"tricks", "pile"})
    return has_cards, bool(game.points or game.marks), game.caller_points is not None


def _count_agreed(match: Match) -> None:
    trusted = match.stage.tournament.reporting == Tournament.Reporting.TRUSTED
    while True:
        card = match_card(match)
        (reports,), number = reports_of([card]), len(card.sheet.games) + 1
        claims = reports.on_game(number)
        if len(claims) < (1 if trusted else 2) or reports.is_disputed(number):
            return
        # Of those that agree, the fullest record is kept, and of equals the first.
        report = max(claims, key=lambda claim: _detail(claim.game)).report
        sheet = Sheet([*card.sheet.games, report.record])
        append_revision(card.match, card.lineup, sheet, reporter_id=report.entrant_id)
