"""Entering and correcting score sheets."""

from collections.abc import Collection
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.models import Match, User
from tournaments.play.matches.cards import MatchCard, with_new_sheet
from tournaments.play.matches.revisions import (
    append_revision,
    current_card,
    drop_older_rules,
    require_room,
)
from tournaments.play.matches.seating import give_table_back, settle_correction
from tournaments.play.matches.sheets import Sheet, score_sheet
from tournaments.play.stages import has_been_followed
from tournaments.web.refusals import Conflict
from tournaments.web.writing import discard, locked, request_job


def record_result(
    match: Match,
    sheet: Sheet,
    *,
    version: int,
    actor: User | None,
    confirm: bool | Collection[str] = False,
    is_undo: bool = False,
    seen: MatchCard | None = None,
) -> MatchCard:
    """Make `sheet` the match's whole result so far, and return the match as it then stands.

    `version` is the match's as last seen. `confirm` allows later results to be voided: any, or
    only those of the given matches. Sending the sheet that already counts changes nothing.
    A match that an undo reopens has never left its table. `seen` is as for `current_card`.
    """
    require_room(len(sheet.games))
    as_seen = seen.match.stage.tournament if seen else None
    with locked(match.stage.tournament_id, as_seen) as tournament:
        card = current_card(tournament, match, seen)
        score = score_sheet(card.match, sheet)
        checked = Sheet(score.records, score.forfeit)
        if sheet.time_called and not score_sheet(card.match, checked).over:
            checked = replace(checked, time_called=True)
        if not score.problems and checked == card.sheet:
            discard()
            return card
        if version != card.match.version:
            raise Conflict.because("stale", _("This match has changed since you last saw it."))
        if not card.match.round.published:
            raise Conflict.because("not-ready", _("Publish the draw before entering results."))
        if not card.takes_sheet:
            raise Conflict.because("not-ready", _("This match does not have its opponents."))
        if score.problems:
            raise card.refusal_of(score)

        stage_is_past = has_been_followed(card.match.stage)
        is_correction = card.match.state == Match.State.DONE or stage_is_past
        if drop_older_rules(tournament, card.match.stage):
            request_job(tournament)
        seats = None if card.match.result else [player.id for player in card.seats]
        append_revision(card.match, card.lineup, checked, author=actor, seats=seats)
        if is_undo:
            give_table_back(card.match)
        # Nothing rests on a match that was open, so seating what follows it can wait for the job.
        if is_correction:
            settle_correction(tournament, confirm, requalify=stage_is_past)
        elif checked.games:
            return with_new_sheet(card)
        return current_card(tournament, match)
