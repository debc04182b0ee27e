"""Creating a tournament and changing its settings."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from scoring.card_games import CARD_GAMES, OTHER, CardGame
from scoring.chiamata import BIDS, LARGEST_MULTIPLIER
from tournaments.accounts.clubs import check_time_zone
from tournaments.entrants.payments import price_ticks
from tournaments.formats.options import LENGTHS, Fixed, fixed_at
from tournaments.formats.sheets import usual_details, variants_with
from tournaments.models import Award, Club, Retraction, Stage, Tournament, User
from tournaments.models.tournaments import DETAILS, LONGEST_PRIZE, MOST_PRIZES, game_titles
from tournaments.names.printable import printable, printable_lines
from tournaments.play.conduct import conduct_of
from tournaments.play.entrant_cards import entrant_cards, team_size
from tournaments.play.matches.cards import match_cards, matches_of
from tournaments.play.matches.revisions import rescore
from tournaments.play.matches.seating import release_tables, settle_correction
from tournaments.play.stages import filled_by_draws, following_stage, last_round
from tournaments.play.till import percent_given
from tournaments.setup.scheduling import note_rescheduling
from tournaments.setup.stages import build_stages, check_sequence, keep_as_drawn, options_of
from tournaments.web.refusals import Conflict, Refusal, check_fields
from tournaments.web.rule_words import BRISCOLA_WORDS
from tournaments.web.writing import audit, changing, retract, touch_linked

MOST_STAGES = 4
LATEST_CLOSING = timedelta(hours=3)  # after the start

StageOptions = Sequence[Mapping[str, Any]]


@transaction.atomic
def create_tournament(
    club: Club,
    details: Mapping[str, Any],
    stages: StageOptions,
    *,
    actor: User | None,
    imported: bool = False,
) -> Tournament:
    """`details` are among `DETAILS`, and each stage is its `format` and some of `OPTIONS`."""
    tournament = unsaved_tournament(club, details)
    _check_details(tournament)
    if not imported:  # a file's prizes may have been stored as plain text
        _check_shares(tournament.place_prizes)
    _take_usual_target(tournament, stages)
    tournament.save()
    _replace_stages(tournament, stages)
    _check_districts(tournament)
    audit(tournament, actor, "tournament-created")
    return tournament


def unsaved_tournament(club: Club, details: Mapping[str, Any]) -> Tournament:
    blank = Tournament(club=club, time_zone=club.time_zone)
    for name, value in _with_the_games_own(blank, details).items():
        setattr(blank, name, value)
    return blank


def _with_the_games_own(tournament: Tournament, details: Mapping[str, Any]) -> Mapping[str, Any]:
    game = CARD_GAMES.get(details.get("game", ""), tournament.card_game)
    return details if game is tournament.card_game else {**usual_details(game), **details}


def _take_usual_target(tournament: Tournament, stages: StageOptions) -> None:
    """It is part of the game's usual match. A match of another length may be of single deals."""
    if not any(stage.get(length) for stage in stages for length in LENGTHS):
        tournament.game_target = tournament.game_target or tournament.card_game.usual_target


def update_tournament(
    tournament: Tournament,
    details: Mapping[str, Any],
    stages: StageOptions | None = None,
    *,
    actor: User | None,
    confirm: bool | Collection[str] = False,
) -> None:
    """Change some details and, if `stages` is given, replace the options of every stage.

    `confirm` allows later results to be voided, if new multipliers change who went through.
    """
    with changing(tournament.pk) as tournament:
        details = _with_the_games_own(tournament, details)
        changed = [name for name, value in details.items() if getattr(tournament, name) != value]
        if {"game", "variant"} & {*changed} and tournament.state != Tournament.State.DRAFT:
            raise Conflict.because("drawn", _("The game cannot be changed after the draw."))
        announced = tournament.special_prizes
        for name in changed:
            setattr(tournament, name, details[name])
        _check_details(tournament)
        if "place_prizes" in changed:
            _check_shares(tournament.place_prizes)
        _check_given_prizes_stay(tournament, announced)
        tournament.save()
        if stages is not None and _replace_stages(tournament, stages):
            changed.append("stages")
        price_ticks(tournament)
        check_sequence(list(tournament.stages.all()))
        _check_districts(tournament)
        _check_teams_still_fit(tournament)
        if {"bid_multipliers", "cappotto_multiplier", "all_pass"}.intersection(changed):
            rescore(tournament, matches_of(tournament))
            settle_correction(tournament, confirm)
        _check_results_still_hold(tournament)
        # The winners stand, but a 60-60 may have begun or ceased to add its points.
        if {"patta", "stages", "napola", "game_target"} & {*changed} and rescore(
            tournament, matches_of(tournament)
        ):
            settle_correction(tournament, confirm)
        if "tables" in changed and tournament.tables:
            release_tables(matches_of(tournament).filter(table__gt=tournament.tables))
        if "visibility" in changed:
            retract(Retraction.Kind.VISIBILITY, tournament.pk, tournament.visibility)
        if changed:
            touch_linked(tournament)
            note_rescheduling(tournament)
            audit(tournament, actor, "tournament-changed", fields=changed)


def try_settings(
    tournament: Tournament, details: Mapping[str, Any], stages: StageOptions
) -> list[Stage]:
    """The stages that these settings would give, on a copy of the tournament. Nothing is saved."""
    tried = copy(tournament)
    for name, value in _with_the_games_own(tournament, details).items():
        setattr(tried, name, value)
    if tournament._state.adding:
        _take_usual_target(tried, stages)
    return _build_stages(tried, stages)


def _check_details(tournament: Tournament) -> None:
    _make_printable(tournament)
    check_fields(tournament, *DETAILS)
    check_time_zone(tournament.time_zone)
    _check_game(tournament)
    _check_closing(tournament)
    tournament.tables = tournament.tables or None
    tournament.entrant_cap = tournament.entrant_cap or None
    _check_prizes(tournament.place_prizes)
    if not 1 <= tournament.cappotto_multiplier <= LARGEST_MULTIPLIER:
        message = _("A multiplier is a whole number from 1 to %(most)d.")
        message %= {"most": LARGEST_MULTIPLIER}
        raise Refusal.because("invalid", message, field="cappotto_multiplier")
    if not _are_bid_multipliers(tournament.bid_multipliers):
        message = BRISCOLA_WORDS["bid_multipliers"] % {"most": LARGEST_MULTIPLIER}
        raise Refusal.because("invalid", message, field="bid_multipliers")


def _check_game(tournament: Tournament) -> None:
    game = tournament.card_game
    if game is not OTHER:
        tournament.game_name = ""
    elif not tournament.game_name:
        raise Refusal.because("required", _("Say what the game is called."), field="game_name")
    elif (known := CARD_GAMES.get(tournament.game_name.casefold())) and known is not OTHER:
        message = _(
            "%(game)s is in the list of games. Choose it there, to have its scores checked."
        )
        raise Refusal.because("invalid", message % {"game": known.name.capitalize()}, field="game")
    check_seating(game, tournament.variant)
    if tournament.lowest_wins and tournament.variant not in variants_with("lowest_wins"):
        message = _("In chiamata the higher score always wins.")
        raise Refusal.because("invalid", message, field="lowest_wins")


def _check_closing(tournament: Tournament) -> None:
    """Entries may stay open while people gather, but not until another day."""
    starts_at, closes_at = tournament.starts_at, tournament.closes_at
    if starts_at and closes_at and closes_at - starts_at > LATEST_CLOSING:
        message = _("Entries would close after the tournament has begun. Check the two dates.")
        raise Refusal.because("invalid", message, field="closes_at")


def _check_districts(tournament: Tournament) -> None:
    if tournament.districts_compete and not any(one.has_table for one in tournament.stages.all()):
        message = _("A club or district can win only if some stage is ranked by points.")
        raise Refusal.because("no-table", message, field="districts_compete")


def check_seating(game: CardGame, variant: str) -> None:
    if variant not in game.variants:
        facts = {
            "game": game_titles()[game.name],
            "variant": Tournament.Variant(variant).label,
            "others": ", ".join(str(Tournament.Variant(name).label) for name in game.variants),
        }
        message = _("%(game)s cannot be played as “%(variant)s”. Choose from: %(others)s.")
        raise Refusal.because("invalid", message % facts, field="variant")


def _make_printable(tournament: Tournament) -> None:
    for name in ("name", "venue", "announcement", "game_name", "contact"):
        setattr(tournament, name, printable(getattr(tournament, name)))
    for name in ("description", "prizes", "other_rules"):
        setattr(tournament, name, printable_lines(getattr(tournament, name)))
    if isinstance(prizes := tournament.place_prizes, list):
        tournament.place_prizes = [
            printable(one) if isinstance(one, str) else one for one in prizes
        ]


def _check_prizes(prizes: object) -> None:
    if not isinstance(prizes, list) or len(prizes) > MOST_PRIZES:
        message = _("Give prizes to at most %(most)d places.") % {"most": MOST_PRIZES}
        raise Refusal.because("invalid", message, field="place_prizes")
    for place, prize in enumerate(prizes, 1):
        if not (isinstance(prize, str) and 1 <= len(prize.strip()) <= LONGEST_PRIZE):
            message = _("Describe the prize for place %(place)d in 1 to %(most)d characters.")
            message %= {"place": place, "most": LONGEST_PRIZE}
            raise Refusal.because("invalid", message, field="place_prizes")


def _check_shares(prizes: Sequence[str]) -> None:
    if (percent := percent_given(prizes)) > 100:
        message = _("The shares add up to %(share)s of the takings, which is more than there is.")
        message %= {"share": f"{number_format(percent)}%"}
        raise Refusal.because("invalid", message, field="place_prizes")


def _check_given_prizes_stay(tournament: Tournament, before: Sequence[str]) -> None:
    given = Award.objects.filter(entrant__tournament=tournament).values_list("prize", flat=True)
    for prize in (Counter(given) & Counter(before)) - Counter(tournament.special_prizes):
        message = _(
            "“%(prize)s” has been given. To reword or remove it, first take it back under "
            "Afterwards, Special prizes."
        )
        raise Conflict.because("given", message % {"prize": prize}, field="prizes")


def _are_bid_multipliers(value: object) -> bool:
    if not isinstance(value, list):
        return False
    bids = {
        pair[0]
        for pair in value
        if isinstance(pair, list | tuple)
        and [type(number) for number in pair] == [int, int]
        and pair[0] in BIDS
        and 1 <= pair[1] <= LARGEST_MULTIPLIER
    }
    return len(bids) == len(value)


def _build_stages(tournament: Tournament, stages: StageOptions) -> list[Stage]:
    if not 1 <= len(stages) <= MOST_STAGES:
        message = _("A tournament has from 1 to %(most)d stages.") % {"most": MOST_STAGES}
        raise Refusal.because("invalid", message, field="stages")
    built = build_stages(tournament, stages)
    check_sequence(built)
    return built


def _replace_stages(tournament: Tournament, stages: StageOptions) -> bool:
    """Returns whether anything changed."""
    built = _build_stages(tournament, stages)
    stored = {stage.number: stage for stage in tournament.stages.all()}
    changed = len(built) != len(stored)
    if changed and tournament.state == Tournament.State.FINISHED:
        raise Conflict.because("finished", _("The tournament is already finished."))
    for surplus in tournament.stages.filter(number__gt=len(built)):
        _check_may_change(surplus, {"format"})
        surplus.delete()
    for new, asked in zip(built, stages, strict=True):
        old = stored.get(new.number)
        if old is None:
            new.save()
            continue
        if old.drawn_rounds.exists():
            keep_as_drawn(old, new, asked)
        before = options_of(old)
        if differing := {name for name, value in options_of(new).items() if value != before[name]}:
            _check_may_change(old, differing)
            _check_rounds(old, new.rounds)
            old.format, old.options = new.format, new.options
            old.save()
            changed = True
    return changed


def _check_may_change(stage: Stage, differing: set[str]) -> None:
    if differing & {"format", *fixed_at(Fixed.AT_DRAW)} and conduct_of(stage).has_begun():
        message = _("Stage %(number)d has been drawn, so its format can no longer be changed.")
        raise Conflict.because("drawn", message % {"number": stage.number})
    following = following_stage(stage)
    decisive = differing.intersection(fixed_at(Fixed.AT_NEXT_STAGE))
    if decisive and following and following.drawn_rounds.exists():
        message = _("The next stage has been drawn, so who goes through can no longer be changed.")
        raise Conflict.because("drawn", message)


def _check_rounds(stage: Stage, rounds: int | None) -> None:
    if not stage.is_round_by_round or rounds == stage.rounds:
        return
    if stage.tournament.state == Tournament.State.FINISHED:
        raise Conflict.because("finished", _("The tournament is already finished."))
    if rounds and rounds < (drawn := last_round(stage)):
        message = _("Round %(number)d has already been drawn.") % {"number": drawn}
        raise Conflict.because("drawn", message, stage=stage.number, field="rounds")


def _check_teams_still_fit(tournament: Tournament) -> None:
    size = team_size(tournament)
    for card in entrant_cards(tournament).values():
        if len(card.players) > size:
            message = _("%(name)s has too many players for that. Remove the entry first.")
            raise Conflict.because("team-size", message % {"name": card.name})


def _check_results_still_hold(tournament: Tournament) -> None:
    for card in match_cards(tournament, matches_of(tournament).exclude(result=None)):
        if card.score.problems or list(card.score.places) != card.match.places:
            message = _("Under these rules the result of match %(number)d would no longer hold.")
            raise Conflict.because("results-depend", message % {"number": card.match.number})


def settings_of(source: Tournament) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Its details and its stages' options, for another tournament like it."""
    details = {field: getattr(source, field) for field in DETAILS}
    details |= {"announcement": "", "closes_at": None}
    return details, [_as_chosen(stage) for stage in source.stages.all()]


def _as_chosen(stage: Stage) -> dict[str, Any]:
    blank = filled_by_draws(stage)
    if stage.seeding == "as-listed" or stage.tournament.list_ordered:
        blank.append("seeding")  # that order was one evening's, and a new list has none
    return options_of(stage) | dict.fromkeys(blank)
