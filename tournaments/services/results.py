"""Entering and correcting score sheets."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.models import Match, Tournament, User
from tournaments.selectors.matches import MatchCard, match_cards, matches_of
from tournaments.selectors.sheets import Sheet, score_sheet
from tournaments.services.refusals import AffectsLaterMatches, Conflict, Refusal
from tournaments.services.revisions import append_revision
from tournaments.services.seating import settle
from tournaments.services.writing import changing, discard
from tournaments.wording.reasons import Reason


def record_result(
    match: Match,
    sheet: Sheet,
    *,
    version: int,
    actor: User | None,
    confirm: bool | Collection[str] = False,
) -> None:
    """Make `sheet` the match's whole result so far.

    `version` is the match's as last seen. `confirm` allows later results to be voided: any, or
    only those of the given matches. Sending the sheet that already counts changes nothing.
    """
    with changing(match.stage.tournament_id) as tournament:
        card = _current(tournament, match)
        score = score_sheet(card.match, sheet)
        checked = Sheet(tuple(game.record for game in score.games), score.forfeit)
        if not score.problems and checked == card.sheet:
            discard()
            return
        if version != card.match.version:
            raise Conflict.because("stale", _("This match has changed since you last saw it."))
        if not card.takes_sheet:
            raise Conflict.because("not-ready", _("This match does not have its opponents."))
        if score.problems:
            raise Refusal(*(Reason.from_rule(rule, tournament.pack) for rule in score.problems))

        is_correction = card.match.state == Match.State.DONE
        append_revision(card.match, card.lineup, checked, author=actor)
        # Nothing rests on a match that was open, so seating what follows it can wait for the job.
        if is_correction:
            require_consent(settle(tournament), confirm)


def require_consent(voided: list[str], confirm: bool | Collection[str]) -> None:
    """Refusing rolls the change back, which makes the real pass its own preview."""
    if confirm is not True and not set(voided) <= set(confirm or ()):
        raise AffectsLaterMatches(voided)


def _current(tournament: Tournament, match: Match) -> MatchCard:
    cards = match_cards(tournament, matches_of(tournament).filter(pk=match.pk))
    if not cards:
        raise Conflict.because("stale", _("This match is gone: its draw was taken back."))
    return cards[0]
