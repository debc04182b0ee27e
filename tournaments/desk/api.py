"""Running a tournament: its steps, matches, results, rulings and clock."""

from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.records import SUMMARIES
from tournaments.entrants.lineups import set_lineup
from tournaments.models import Adjustment, Draw, Entrant, Match, Round, Tournament
from tournaments.play import clock, job, steps
from tournaments.play.draws import swaps
from tournaments.play.draws.check import Replay, replay
from tournaments.play.matches.cards import MatchCard, match_card, match_cards, matches_of
from tournaments.play.matches.results import record_result
from tournaments.play.matches.sheets import Sheet
from tournaments.play.ranking import adjustments, ties
from tournaments.play.ranking.rows import adjustments_in, shown_adjustments
from tournaments.play.ranking.ties import Stake, open_ties
from tournaments.play.stages import rounds_of
from tournaments.players.services import PlayerChoice
from tournaments.results.api import AdjustmentSerializer
from tournaments.setup.api import TournamentSerializer
from tournaments.setup.scheduling import schedule
from tournaments.sheets.api import GameRecord, MatchSerializer
from tournaments.web.api import access
from tournaments.web.api.endpoints import (
    ANYONE,
    ApiRequest,
    Values,
    delete,
    get,
    page_of,
    paged,
    patch,
    post,
    put,
)
from tournaments.web.api.fields import (
    Answer,
    Body,
    Boolean,
    Integer,
    Integers,
    Moment,
    Number,
    Text,
    Texts,
)
from tournaments.web.api.problems import AffectedSerializer, refuse
from tournaments.web.permissions import Permission
from tournaments.web.refusals import Conflict, Refusal


class RoundSerializer(Answer):
    id = Text()
    stage = Integer(source="stage.number")
    number = Integer()
    published = Boolean(help_text="False while its draw awaits review.")
    starts_at = Moment(allow_null=True)


class Schedule(Body):
    starts_at = Moment(
        allow_null=True, required=False, help_text="With its offset. Null takes the date away."
    )
    to_be_arranged = Boolean(required=False, help_text="True puts off its unfinished matches.")


class MatchSchedule(Body):
    starts_at = Moment(allow_null=True, required=False, help_text="Null takes its own date away.")
    to_be_arranged = Boolean(required=False, help_text="Put off, until it is given a date.")
    venue = Text(allow_blank=True, required=False)


@get("tournaments/<slug:pk>/rounds/", page_of(RoundSerializer), needs=ANYONE)
def list_rounds(request: Request, tournament: Tournament) -> Values:
    """Those that have been drawn, in playing order."""
    unpublished = access.sees_unpublished(request, tournament)
    return paged(request, rounds_of(tournament, unpublished=unpublished))


@patch("rounds/<slug:pk>/", RoundSerializer, body=Schedule)
def schedule_round(request: ApiRequest, round_: Round, body: Values) -> Round:
    """Its matches move with it, and keep any hours of their own."""
    schedule(round_, actor=request.user, **body)
    round_.refresh_from_db()
    return round_


@get("tournaments/<slug:pk>/matches/", page_of(MatchSerializer), needs=ANYONE)
def list_matches(request: Request, tournament: Tournament) -> Values:
    """In playing order."""
    matches = matches_of(tournament, unpublished=access.sees_unpublished(request, tournament))
    return paged(request, matches, partial(match_cards, tournament))


@get("matches/<slug:pk>/", MatchSerializer, needs=ANYONE)
def get_match(request: Request, match: Match) -> MatchCard:
    """With the sheet that counts."""
    return match_card(match)


@patch("matches/<slug:pk>/", MatchSerializer, body=MatchSchedule)
def schedule_match(request: ApiRequest, match: Match, body: Values) -> MatchCard:
    """Give it a date or a venue of its own."""
    schedule(match, actor=request.user, **body)
    return match_card(match)


class Result(Body):
    """The whole sheet so far: one of `games`, `games_won` and `scores`, a `forfeit`, or both."""

    version = Integer(help_text="The match's, as last seen.")
    confirm = Boolean(default=False, help_text="Allows later results to be voided.")
    games = serializers.ListField(child=GameRecord(), required=False)
    games_won = Integers(required=False, help_text="By side, in place of `games`.")
    scores = Integers(
        required=False,
        help_text="By side, in place of `games`: the final totals of a chiamata table, or of a "
        "match that is decided by its total. They must be totals that its deals can make.",
    )
    forfeit = Integers(required=False, help_text="Sides, from 0.")
    time_called = Boolean(default=False, help_text="The match ends here, as it stands.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs.keys() & {"games", *SUMMARIES}) > 1:
            message = _("Send the games or the score of the whole match, not both.")
            raise serializers.ValidationError(message)
        for name in attrs.keys() & SUMMARIES:
            attrs["games"] = [{name: attrs.pop(name)}]
        if "games" not in attrs and "forfeit" not in attrs:
            message = _("Send “games”, “forfeit” or both. An empty “games” clears the sheet.")
            raise serializers.ValidationError(message, "required")
        return attrs


class SheetConflictSerializer(AffectedSerializer):
    match = MatchSerializer(required=False, help_text="With `stale`: the match as it now stands.")


@put(
    "matches/<slug:pk>/result/",
    {200: MatchSerializer, 409: SheetConflictSerializer},
    needs=Permission.ENTER_RESULTS,
    body=Result,
)
def send_result(request: ApiRequest, match: Match, body: Values) -> MatchCard | Response:
    """Enter or correct a sheet. The one that already counts changes nothing."""
    sheet = Sheet(body.pop("games", ()), body.pop("forfeit", ()), body.pop("time_called"))
    try:
        return record_result(match, sheet, actor=request.user, **body)
    except Conflict as conflict:
        if "stale" not in conflict.codes:
            raise
        return refuse(conflict, match=MatchSerializer(match_card(match)).data)


class LineupSerializer(Answer):
    sides = serializers.ListField(child=Texts(), help_text="The players' names, by side.")


class NewLineup(Body):
    sides = serializers.ListField(
        child=Texts(max_length=3), max_length=2, help_text="The players' names, by side."
    )


@get("matches/<slug:pk>/players/", LineupSerializer, needs=ANYONE)
def get_lineup(request: Request, match: Match) -> Values:
    """Those who played it or, before its first game, those who are due to."""
    card = match_card(match)
    names = card.seat_names
    return {"sides": [names[side.number :: len(card.sides)] for side in card.sides]}


@put("matches/<slug:pk>/players/", LineupSerializer, body=NewLineup, also=[409])
def put_lineup(request: ApiRequest, match: Match, body: Values) -> Values:
    """Before its first game they take over from here on. After it, this match alone changes."""
    sides = [[PlayerChoice(name) for name in names] for names in body["sides"]]
    set_lineup(match, sides, actor=request.user)
    return get_lineup(request, match)


class Step(Body):
    step = Integer(required=False, help_text="As last seen. A past one changes nothing.")


class StepBack(Step):
    redraw = Boolean(default=False, help_text="Make a new draw in its place.")


@post("tournaments/<slug:pk>/advance/", {202: TournamentSerializer}, body=Step, also=[409])
def advance(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Ask for the next step, from the first draw to closing. A job then takes it."""
    steps.advance(tournament, actor=request.user, **body)
    return tournament


@post("tournaments/<slug:pk>/take-back/", {202: TournamentSerializer}, body=StepBack, also=[409])
def take_back_draw(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Undo the last draw, if no result has been entered for it. This counts as a step."""
    steps.take_back(tournament, actor=request.user, **body)
    return tournament


@post("tournaments/<slug:pk>/retry/", {202: TournamentSerializer})
def retry_job(request: ApiRequest, tournament: Tournament) -> Tournament:
    """Run the job again after it has reported `job_problems`."""
    job.retry(tournament)
    return tournament


class DrawSerializer(Answer):
    id = Text()
    stage = Integer(source="stage.number")
    round = Integer(help_text="The first that it made.")
    random_seed = Integer()
    created_at = Moment()


class DrawnMatchSerializer(Answer):
    round = Integer()
    group = Integer(allow_null=True)
    sides = serializers.ListField(
        child=Texts(),
        help_text="Entrants' ids. An empty side is a bye, or is fed by another match.",
    )


class ReplaySerializer(Answer):
    random_seed = Integer()
    same = Boolean(help_text="As what came out when the draw was made.")
    matches = DrawnMatchSerializer(many=True)


@get("tournaments/<slug:pk>/draws/", page_of(DrawSerializer), needs=ANYONE)
def list_draws(request: Request, tournament: Tournament) -> Values:
    """In playing order. One that was taken back is only in the history."""
    return paged(request, access.draws(request, tournament))


@get("draws/<slug:pk>/replay/", ReplaySerializer, needs=ANYONE)
def replay_draw(request: Request, draw: Draw) -> Replay:
    """Run it again on what went into it. Later swaps and late entries are not part of it."""
    return replay(draw)


class Agreement(Body):
    confirm = Boolean(help_text="Must be true.")

    def validate_confirm(self, confirm: bool) -> bool:
        if not confirm:
            raise serializers.ValidationError(_("This ends the tournament: send true to go ahead."))
        return confirm


@post("tournaments/<slug:pk>/end/", TournamentSerializer, body=Agreement, also=[409])
def end_tournament(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Finish it as it stands. Those still in a knockout share the best place."""
    steps.end(tournament, actor=request.user)
    return tournament


@post("tournaments/<slug:pk>/resume/", TournamentSerializer, also=[409])
def resume_tournament(request: ApiRequest, tournament: Tournament) -> Tournament:
    """Take back an early end. Play goes on from where it stopped."""
    steps.resume(tournament, actor=request.user)
    return tournament


class Consent(Body):
    confirm = Boolean(default=False, help_text="Allows later results to be voided.")


class NewAdjustment(Consent):
    stage = Integer(default=1)
    points = Number(help_text="Negative for a penalty.")
    reason = Text(help_text="The public sees it.")
    for_district = Boolean(default=False, help_text="For their district's total, and not for them.")
    key = Text(required=False, help_text="Any text. The same request with it again adds nothing.")


class AdjustmentChoice(Consent):
    adjustment = Text(help_text="Its id.")


@get("entrants/<slug:pk>/adjustments/", page_of(AdjustmentSerializer), needs=ANYONE)
def list_adjustments(request: Request, entrant: Entrant) -> Values:
    """Those that count, oldest first."""
    own = adjustments_in(entrant.tournament).filter(entrant=entrant)
    return paged(request, own, partial(shown_adjustments, entrant.tournament))


@post(
    "entrants/<slug:pk>/adjustments/",
    {201: AdjustmentSerializer, 409: AffectedSerializer},
    body=NewAdjustment,
)
def add_adjustment(request: ApiRequest, entrant: Entrant, body: Values) -> Adjustment:
    """Add to, or take from, the entrant's `score` in a stage that is ranked by points."""
    return adjustments.adjust(entrant, **body, actor=request.user)


@post(
    "entrants/<slug:pk>/adjustments/take-back/",
    {204: None, 409: AffectedSerializer},
    body=AdjustmentChoice,
)
def take_back_adjustment(request: ApiRequest, entrant: Entrant, body: Values) -> None:
    """It no longer counts, and only the history shows it."""
    adjustments.take_back_adjustment(entrant, **body, actor=request.user)


class TieSerializer(Answer):
    stage = Integer(source="stage.number")
    entrants = Texts()
    decides = serializers.ChoiceField([stake.value for stake in Stake])
    at_cut = Boolean(help_text="It holds up the next step. Any other tie may be left as it is.")


class Settlement(Body):
    entrants = Texts(help_text="All those in the tie. After a play-off, best first.")
    method = serializers.ChoiceField([ties.PLAY_OFF, ties.LOT])
    confirm = Boolean(default=False, help_text="Allows later results to be voided.")


class Reopening(Body):
    entrants = Texts(required=False, help_text="Who played it. Without them, the last one.")


@get("tournaments/<slug:pk>/ties/", page_of(TieSerializer))
def list_ties(request: ApiRequest, tournament: Tournament) -> Values:
    """Those for a qualifying place, a bye or first place, in stages that have been played out."""
    return paged(request, open_ties(tournament))


@post(
    "tournaments/<slug:pk>/ties/settle/",
    {200: TournamentSerializer, 409: AffectedSerializer},
    body=Settlement,
)
def settle_tie(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Record a play-off, or have a lot drawn. The standings then show the order."""
    ties.settle_tie(tournament, actor=request.user, **body)
    return tournament


@post("tournaments/<slug:pk>/ties/reopen/", TournamentSerializer, body=Reopening, also=[409])
def reopen_play_off(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Take back a play-off. A lot, once drawn, stands."""
    ties.reopen_play_off(tournament, actor=request.user, **body)
    return tournament


class Minutes(Body):
    minutes = Integer(help_text=f"From 1 to {clock.MOST_MINUTES}.")


@put("tournaments/<slug:pk>/clock/", TournamentSerializer, body=Minutes)
def start_clock(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Count down on the screen from now. The tournament then has a `clock_ends_at`."""
    clock.start_clock(tournament, actor=request.user, **body)
    return tournament


@delete("tournaments/<slug:pk>/clock/", TournamentSerializer)
def stop_clock(request: ApiRequest, tournament: Tournament) -> Tournament:
    """Take the clock off the screen."""
    clock.stop_clock(tournament, actor=request.user)
    return tournament


@post("tournaments/<slug:pk>/clock/extend/", TournamentSerializer, body=Minutes, also=[409])
def extend_clock(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Once time is up, the extra minutes count from now."""
    clock.extend_clock(tournament, actor=request.user, **body)
    return tournament


class Places(Body):
    first = Text(help_text="An entrant's id.")
    second = Text(help_text="Another entrant's id.")


@post("tournaments/<slug:pk>/swap/", TournamentSerializer, body=Places, also=[409])
def swap_entrants(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Exchange two entrants' places in matches that have not begun."""
    first, second = (_entrant(tournament, body[field], field) for field in ("first", "second"))
    swaps.swap_entrants(first, second, actor=request.user)
    return tournament


def _entrant(tournament: Tournament, pk: str, field: str) -> Entrant:
    found = tournament.entrants.filter(pk=pk).first()
    if found is None:
        message = _("This tournament has no such entrant.")
        raise Refusal.because("unknown-entrant", message, field=field)
    return found
