"""Games sent from phones that do not count yet, and what a phone is told of its match."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from django.utils import timezone

from scoring.card_games import BRISCOLA
from scoring.game import Game
from scoring.records import is_summary
from tournaments.models import Match, Report, Revision, Tournament
from tournaments.play.matches.cards import MatchCard, Side, match_cards, open_matches
from tournaments.play.matches.sheets import QUICKEST_GAME, Sheet, score_sheet
from tournaments.play.words.sheets import variant_words


@dataclass(frozen=True)
class Claim:
    report: Report
    game: Game
    sentence: str

    @property
    def is_summary(self) -> bool:
        return is_summary(self.report.record)


@dataclass(frozen=True)
class Version:
    """The games that count, and then those that one side has sent."""

    side: Side
    card: MatchCard  # the match as it would then stand
    claims: list[Claim]

    @property
    def last_report(self) -> Report:
        return self.claims[-1].report


@dataclass(frozen=True)
class Reports:
    """All that awaits agreement in one match."""

    card: MatchCard
    versions: list[Version]

    @property
    def claims(self) -> list[Claim]:
        return [claim for version in self.versions for claim in version.claims]

    def of_side(self, side: int) -> Version:
        sent = (version for version in self.versions if version.side.number == side)
        return next(sent, Version(self.card.sides[side], self.card, []))

    def on_game(self, number: int) -> list[Claim]:
        """Oldest first."""
        claims = (claim for claim in self.claims if claim.report.number == number)
        return sorted(claims, key=lambda claim: claim.report.created_at)

    def is_disputed(self, number: int) -> bool:
        return not all(agree(a.game, b.game) for a, b in combinations(self.on_game(number), 2))

    @property
    def disputed(self) -> bool:
        return any(self.is_disputed(claim.report.number) for claim in self.claims)

    def disputed_without(self, side: int) -> bool:
        others = [version for version in self.versions if version.side.number != side]
        return Reports(self.card, others).disputed


def agree(one: Game, other: Game) -> bool:
    """The same outcome, however each was written down: as tricks, as points, or as who won."""
    figures = [game.points or game.marks or game.caller_points for game in (one, other)]
    same_points = figures[0] == figures[1] or None in figures
    return same_points and _outcome(one) == _outcome(other)


def _outcome(game: Game) -> tuple[object, ...]:
    return game.winner, game.scores, game.fault, game.games_won, game.totals, game.towards


def reports_of(cards: Sequence[MatchCard]) -> list[Reports]:
    """For each of these matches, in one query."""
    rows = defaultdict(list)
    not_over = [card.match.pk for card in cards if card.match.state != Match.State.DONE]
    for report in Report.objects.filter(match__in=not_over) if not_over else ():
        rows[report.match_id, report.version, report.side].append(report)
    found = []
    for card in cards:
        sent = [(side, rows[card.match.pk, card.match.version, side.number]) for side in card.sides]
        versions = [_version(card, side, own) for side, own in sent if own]
        found.append(Reports(card, [version for version in versions if version.claims]))
    return found


def waiting_reports(tournament: Tournament) -> list[Reports]:
    reported = open_matches(tournament).filter(pk__in=Report.objects.values("match"))
    return [one for one in reports_of(match_cards(tournament, reported)) if one.versions]


def side_of(card: MatchCard, entrant_id: str) -> int | None:
    return next((slot.side for slot in card.slots if slot.entrant_id == entrant_id), None)


def is_open(card: MatchCard) -> bool:
    """Called to play, and not over."""
    return card.takes_sheet and card.match.state in (Match.State.READY, Match.State.PLAYING)


def may_take_back_counted(card: MatchCard, side: int) -> bool:
    """Whether only this side has entered the last game, with no change from the desk since."""
    count = len(card.sheet.games)
    if not count or card.match.stage.tournament.reporting != Tournament.Reporting.TRUSTED:
        return False
    reporter = None
    for revision in card.match.revisions.reverse():
        if len(revision.games) < count:
            break
        if revision.author_id or not revision.reporter_id:
            return False
        reporter = revision.reporter_id
    return reporter in card.lineup[side]


def _version(card: MatchCard, side: Side, reports: list[Report]) -> Version:
    games, claims = list(card.sheet.games), []
    words = variant_words(card.match.stage.tournament.variant)
    for report in reports:
        score = score_sheet(card.match, Sheet([*games, report.record]))
        # A change to an earlier game may have ended the match before this one.
        if report.number != len(games) + 1 or score.problems:
            break
        games.append(report.record)
        game = score.games[-1]
        claims.append(
            Claim(report, game, words.sentence(game, card.side_names) + words.detail(game))
        )
    return Version(side, _supposing(card, games), claims)


def _supposing(card: MatchCard, games: list[Any]) -> MatchCard:
    match = copy(card.match)
    match.result = Revision(games=games)
    score = score_sheet(match, Sheet(games))
    sides = tuple(
        replace(
            side,
            games_won=score.games_won[side.number],
            points=score.points[side.number] if score.points else None,
            score=score.scores[side.number] if score.scores else None,
        )
        for side in card.sides
    )
    return MatchCard(match, card.slots, sides)


def repeated_game(reports: Reports, own: Version, record: Any, sender_id: str) -> int | None:
    """The place on the sheet of an entry that `record`, sent as the next game, seems to repeat.

    Both sides often send the same game, each with its own points, and not always in its own box.
    """
    card, games = own.card, own.card.score.games
    new = score_sheet(card.match, Sheet([*card.sheet.games, record])).games[-1]
    if not games or not new.ok or is_summary(record):
        return None
    if any(agree(new, claim.game) for claim in reports.on_game(len(games) + 1)):
        return None
    # The deals of a longer game have so few outcomes that the same one often comes again.
    for place, game in reversed(list(enumerate(games))[-1 if new.towards else 0 :]):
        if _figures(new) and (_figures(new), _caller(new)) == (_figures(game), _caller(game)):
            return place
    comparable = _figures(new) and _figures(games[-1])
    alike = not comparable and _outline(new) == _outline(games[-1])
    return len(games) - 1 if alike and _just_sent_by_another(reports, own, sender_id) else None


def lost_a_game(reports: Reports, own: Version) -> bool:
    """Whether the desk has thrown away something of this side's sheet, with nothing sent since."""
    match = reports.card.match
    if own.claims:
        return False
    own_slots = (slot for slot in reports.card.slots if slot.side == own.side.number)
    if any(slot.dismissed_version == match.version for slot in own_slots):
        return True
    latest = match.result or (match.revisions.last() if match.version else None)
    if not latest or not latest.author_id or Sheet.of(latest).ends_in_summary:
        return False
    before = match.revisions.filter(version=latest.version - 1, reporter__isnull=False).first()
    return before is not None and len(before.games) > len(latest.games)


def _figures(game: Game) -> list[int]:
    if game.caller_points is not None:
        return sorted((game.caller_points, BRISCOLA.total - game.caller_points))
    return sorted(game.points or game.marks or ())


def _caller(game: Game) -> int | None:
    return game.record.get("caller")


def _outline(game: Game) -> tuple[object, ...]:
    return game.winner, game.patta, _caller(game), game.partner, game.fault, game.passed


def _just_sent_by_another(reports: Reports, own: Version, sender_id: str) -> bool:
    if own.claims:
        sender, moment = own.last_report.entrant_id, own.last_report.created_at
        return sender != sender_id and abs(timezone.now() - moment) < QUICKEST_GAME
    result = reports.card.match.result
    if result is None or result.reporter_id == sender_id:
        return False
    return abs(timezone.now() - result.created_at) < QUICKEST_GAME
