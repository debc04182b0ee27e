"""Building a stage from its options, and refusing those that make no sense."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from tournaments.formats.options import CARRIED, LENGTHS, MATCH_POINTS, OPTIONS, with_defaults
from tournaments.formats.registry import FORMATS
from tournaments.formats.sheets import usual_length, variants_with
from tournaments.models import Stage, Tournament
from tournaments.play.stages import set_places, table_size
from tournaments.play.words.formats import FORMAT_WORDS
from tournaments.play.words.options import what_is_allowed
from tournaments.play.words.tiebreaks import TIEBREAK_WORDS
from tournaments.standings.score_lines import by_line, can_end
from tournaments.standings.tally import BY_POINTS
from tournaments.standings.tiebreaks import AFTER_VICTORY_POINTS, needing
from tournaments.standings.victory_points import USUAL_MARGINS
from tournaments.web.refusals import Reason, Refusal

Faults = Iterator[tuple[str, str]]  # each is a field and a message


def options_of(stage: Stage) -> dict[str, Any]:
    return {"format": stage.format, **with_defaults(stage.options)}


def build_stages(tournament: Tournament, stages: Sequence[Mapping[str, Any]]) -> list[Stage]:
    built: list[Stage] = []
    for number, options in enumerate(stages, 1):
        built.append(build_stage(tournament, number, options, built[-1] if built else None))
    return built


def build_stage(
    tournament: Tournament, number: int, options: Mapping[str, Any], before: Stage | None = None
) -> Stage:
    """A checked, unsaved stage. Whatever is missing or None takes its default.

    Options that its format does not take are dropped here, so they have their defaults too.
    """
    given = {name: value for name, value in options.items() if value is not None}
    stage = Stage(tournament=tournament, number=number, format=given.pop("format", ""))
    _refuse(stage, _value_faults(stage.format, given))
    _refuse(stage, _group_faults(stage, with_defaults(given)))
    if number == 1 or not stage.takes("carry_over"):
        given.pop("carry_over", None)
    if before:
        given = inherited(before, given) | given
    if not given.keys() & LENGTHS:
        given.update([usual_length(tournament.card_game, tournament.variant)])
        if given.get("tables_of_six") and tournament.sheet_kind.spare_seats:
            given.setdefault("games_at_six", 6)  # so that the sixth deals too
    chosen = with_defaults({name: OPTIONS[name].kind(value) for name, value in given.items()})
    stage.options = {name: chosen[name] for name in stage.traits.options}
    if stage.takes("rank_by"):
        stage.rank_by = given.get("rank_by") or usual_ranking(stage)
        margins = stage.victory_points or usual_margins(stage)
        stage.victory_points = margins if stage.rank_by == "victory-points" else None
    if stage.takes("decided_by") and not (stage.games and "decided_by" in given):
        stage.decided_by = usual_decider(stage)
    if stage.has_table and "tiebreaks" not in given:
        stage.tiebreaks = usual_tiebreaks(stage)
    _refuse(stage, _combination_faults(stage))
    return stage


def inherited(before: Stage, given: Mapping[str, Any]) -> dict[str, Any]:
    """What a stage takes from the one before: its match, and how a carried table is ranked."""
    names = [*CARRIED] if given.get("carry_over") else []
    length = {name: given[name] for name in LENGTHS if name in given}
    if names and all(getattr(before, name) == value for name, value in length.items()):
        names += [*MATCH_POINTS, "bye_points"]  # these depend on the length of a match
    usual, games = usual_length(before.tournament.card_game, before.tournament.variant)
    if not length and (getattr(before, usual) != games or before.games_at_six):
        names += [*LENGTHS, "games_at_six"]
    by_choice = before.decided_by == "total" or before.decided_by != usual_decider(before)
    if not length and by_choice and not given.get("game_names"):
        names.append("decided_by")
    if not given.get("target") and given.get("decided_by") != "total":
        names.append("game_names")
    values = {name: getattr(before, name) for name in names if before.takes(name)}
    if given.get("game_names"):  # such a match is never played to a total
        values.pop("target", None)
    return {name: value for name, value in values.items() if value is not None}


def usual_margins(stage: Stage) -> list[int] | None:
    return list(USUAL_MARGINS.get(stage.games or 0, ())) or None


def usual_ranking(stage: Stage) -> str:
    """Victory points, if the game goes by them and there is a table for matches of this length."""
    has_table = (stage.victory_points or usual_margins(stage)) and not stage.game_names
    by_margin = stage.tournament.card_game.by_victory_points and has_table
    return "victory-points" if by_margin else "results"


def usual_tiebreaks(stage: Stage) -> list[str]:
    usual = AFTER_VICTORY_POINTS if stage.victory_points else stage.traits.tiebreaks
    return stage.tournament.hand_in(stage).usable(usual)


def usual_decider(stage: Stage) -> str:
    """A fixed number of games is won on the total, if the standings or the game go by points."""
    by_points = stage.rank_by in BY_POINTS or stage.tournament.card_game.usual_deals
    return "total" if stage.games and by_points and not stage.game_names else "games"


def keep_as_drawn(old: Stage, new: Stage, asked: Mapping[str, Any]) -> None:
    """Left blank, these stay as they were at the draw."""
    for name in ("rounds", "qualify"):
        if not getattr(new, name) and (kept := getattr(old, name)):
            setattr(new, name, kept)
    if old.tables_of_six and not (old.games_at_six or asked.get("games_at_six")):
        new.games_at_six = None
    alike = old.games and new.games and usual_decider(old) == usual_decider(new)
    if alike and "decided_by" not in asked and new.takes("decided_by") and not new.game_names:
        new.decided_by = old.decided_by


def check_sequence(stages: Sequence[Stage]) -> None:
    """Refuse stages that do not suit the game, or cannot follow one another."""
    for stage in stages:
        _refuse(stage, _sequence_faults(stage, stages))


def check_cuts(stages: Sequence[Stage]) -> None:
    """Refuse a stage that sends on too few for the next one to be drawn."""
    for stage, following in pairwise(stages):
        places = stage.survivors if stage.is_bracket else set_places(stage, following)
        through = places and places * stage.groups + stage.qualify_extra
        opponents = following.matches_each if following.takes("matches_each") else 0
        least = max(table_size(following), following.survivors + 1, opponents + 1)
        if through and through < least:
            message = _("The next stage needs at least %(least)d, and %(count)d would go through.")
            details = {"stage": stage.number, "field": "stop_at" if stage.is_bracket else "qualify"}
            message %= {"least": least, "count": through}
            raise Refusal.because("invalid", message, **details)


def _refuse(stage: Stage, faults: Faults) -> None:
    if reasons := [
        Reason("invalid", message, {"stage": stage.number, "field": field})
        for field, message in faults
    ]:
        raise Refusal(*reasons)


def _value_faults(format_: str, options: Mapping[str, Any]) -> Faults:
    if format_ not in FORMATS:
        facts = {"label": _("Format"), "choices": ", ".join(FORMATS)}
        yield "format", _("%(label)s: choose from %(choices)s.") % facts
    for name, value in options.items():
        if not OPTIONS[name].allows(value):
            yield name, what_is_allowed(name)


def _group_faults(stage: Stage, asked: Mapping[str, Any]) -> Faults:
    """Groups are never dropped, since the event would then be quite another."""
    if asked["groups"] > 1 and not stage.takes("groups"):
        yield "groups", _("Only a round robin can be played in groups.")
    any_number = asked["extra_from"] == "any-place" and asked["groups"] > 1
    if asked["qualify_extra"] >= asked["groups"] and not any_number:
        yield "qualify_extra", _("The best runners-up must be fewer than the groups.")


def _combination_faults(stage: Stage) -> Faults:
    if sum(getattr(stage, name) is not None for name in LENGTHS) > 1:
        yield (
            "best_of",
            _("Choose one length of match: best of, a number of games, a target or minutes."),
        )
    if stage.target and stage.game_names:
        yield "game_names", _("A match up to a total of points is all of one game.")
    if stage.decided_by == "total" and stage.game_names:
        yield "game_names", _("A match that is won on the total of points is all of one game.")
    if stage.seeding == "as-listed" and stage.traits.rotates:
        yield "seeding", _("In this format the tables are always drawn by lot.")
    if stage.third_place and stage.survivors > 1:
        yield "third_place", _("A knockout that stops early has no match for third place.")
    if stage.title_best_of and stage.survivors > 1:
        yield "title_best_of", _("A knockout that stops early has no final.")
    if stage.consolation and stage.redraw:
        yield "consolation", _("A consolation bracket needs a bracket that is drawn only once.")
    if stage.draw_points > stage.win_points:
        yield "draw_points", _("A draw cannot be worth more than a win.")
    for name in ("best_of", "final_best_of", "title_best_of"):
        value = getattr(stage, name)
        if value and value % 2 == 0:
            message = _("A best of %(games)d can end level; choose an odd number.")
            yield name, message % {"games": value}
    if stage.rank_by == "victory-points" and not stage.victory_points:
        message = _(
            "The usual victory points are for matches of 2, 3 or 4 deals. Choose one of those "
            "lengths, or give your own table."
        )
        yield "victory_points", message
    if stage.rank_by == "results":
        yield from _impossible_lines(stage)
    if len(set(stage.tiebreaks)) < len(stage.tiebreaks):
        yield "tiebreaks", _("Each tie-break can be used only once.")


def _impossible_lines(stage: Stage) -> Faults:
    lines = by_line(stage.score_points)
    if wrong := [line for line in lines if not can_end(line, stage.best_of, stage.games)]:
        if stage.best_of:
            message = _("A best of %(games)d cannot end %(line)s. Check the length of a match.")
        else:
            message = _("%(line)s is too many games: a match has %(games)d.")
        facts = {"games": stage.best_of or stage.games, "line": "-".join(map(str, wrong[0]))}
        yield "score_points", message % facts


def _sequence_faults(stage: Stage, stages: Sequence[Stage]) -> Faults:
    tournament = stage.tournament
    if tournament.variant not in stage.traits.variants:
        names = {
            "format": FORMAT_WORDS[stage.format].name,
            "game": tournament.get_variant_display(),
        }
        yield "format", _("“%(format)s” cannot be played as “%(game)s”.") % names
    elif stage.traits.stands_alone and len(stages) > 1:
        yield "format", _("A tournament of placings only has no other stage.")
    elif stage.traits.changes_partners != stages[0].traits.changes_partners:
        yield "format", _("In a baraonda people enter alone, so every stage must be one.")
    elif stage.is_bracket and stage.survivors == 1 and stage is not stages[-1]:
        yield "format", _("A knockout ends with a winner, so no stage can follow it.")
    if stage.carry_over:
        before = stages[stage.number - 2]
        if not before.has_table:
            yield "carry_over", _("A knockout has no standings to go on from.")
        elif (before.rank_by, before.ranking) != (stage.rank_by, stage.ranking):
            yield "carry_over", _("Standings that go on must add up the same thing in both stages.")
    if tournament.sheet_kind.gives != "deals":
        for rule in (rule for rule in stage.tiebreaks if rule in needing("deals")):
            message = _("“%(tiebreak)s” is a tie-break for chiamata only.")
            yield "tiebreaks", message % {"tiebreak": TIEBREAK_WORDS[rule].name}
    if stage.target and tournament.variant not in variants_with("target"):
        yield "target", _("Chiamata is played for a number of games, not to a total of points.")
    if stage.minutes and tournament.variant not in variants_with("minutes"):
        yield "minutes", _("Only chiamata is played by the clock, with no set number of deals.")
    if stage.game_names and tournament.variant not in variants_with("game_names"):
        yield "game_names", _("Other games can be played only between two sides.")
