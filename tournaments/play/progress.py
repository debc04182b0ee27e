"""Where a tournament stands, what its next step is, and what holds that step up."""

from dataclasses import dataclass, field
from enum import StrEnum
from math import ceil

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.formats.round_robin import LARGEST_GROUP
from tournaments.models import Stage, Tournament
from tournaments.play.attendance.selectors import players_in_two
from tournaments.play.conduct import Conduct, conduct_of
from tournaments.play.entrant_cards import entrant_cards, incomplete_entrants
from tournaments.play.matches.cards import open_matches
from tournaments.play.ranking.tables import Ranking
from tournaments.play.ranking.ties import can_fill_next_stage, open_ties
from tournaments.play.stages import (
    MOST_DRAWN,
    active_seeds,
    current_stage,
    following_stage,
    has_rounds_left,
    last_round,
    matches_at_once,
    table_size,
)
from tournaments.web.refusals import Reason

TABLES_NAMED = 12


class StepKind(StrEnum):
    DRAW = "draw"
    ROUND = "round"
    PUBLISH = "publish"
    CLOSE = "close"


@dataclass(frozen=True)
class Step:
    kind: StepKind
    stage: Stage
    blockers: list[Reason] = field(default_factory=list)
    round: int = 1
    note: str = ""

    @property
    def conduct(self) -> Conduct:
        return conduct_of(self.stage)

    @property
    def draws(self) -> bool:
        return self.kind in (StepKind.DRAW, StepKind.ROUND)

    @property
    def label(self) -> str:
        match self.kind:
            case StepKind.DRAW:
                return self.conduct.opening_label()
            case StepKind.ROUND:
                numbers = {"number": self.round, "rounds": self.stage.rounds}
                return _("Draw round %(number)d of %(rounds)d") % numbers
            case StepKind.PUBLISH:
                return _("Publish the draw")
        return _("Close the tournament")


def next_step(tournament: Tournament) -> Step | None:
    """None once the tournament is finished."""
    if tournament.state == Tournament.State.FINISHED:
        return None
    stage = current_stage(tournament)
    if stage is None:
        first = tournament.stages.get(number=1)
        if (blockers := conduct_of(first).closing_blockers()) is not None:
            return Step(StepKind.CLOSE, first, blockers)
        return Step(StepKind.DRAW, first, _entry_blockers(first))
    if stage.drawn_rounds.filter(published=False).exists():
        return Step(StepKind.PUBLISH, stage)

    in_play = _open_match_blockers(tournament)
    rounds_left, following = has_rounds_left(stage), following_stage(stage)
    seeds = active_seeds(stage) if rounds_left else []
    if rounds_left and len(seeds) >= table_size(stage):
        number = last_round(stage) + 1
        present = sum(number not in seed.missed_rounds for seed in seeds)
        blockers = in_play or _tie_blockers(tournament) or _too_few(present, table_size(stage))
        return Step(StepKind.ROUND, stage, blockers, number)
    if following and can_fill_next_stage(stage):
        blockers = in_play or _tie_blockers(tournament) or _qualifier_blockers(stage, following)
        return Step(StepKind.DRAW, following, blockers)
    if rounds_left or following:
        note = _("So many have withdrawn that no further round can be drawn.")
        return Step(StepKind.CLOSE, stage, in_play, note=note)
    return Step(StepKind.CLOSE, stage, in_play or _tie_blockers(tournament))


def can_take_back(stage: Stage) -> bool:
    """Whether nothing has been entered for the matches of the stage's last draw."""
    first_round = last_round(stage) if stage.is_round_by_round else 1
    matches = stage.matches.filter(round__number__gte=first_round)
    entered = matches.exclude(result=None).exclude(result__kind="walkover", result__games=[])
    return not (entered.exists() or matches.filter(reports__version=F("version")).exists())


def _entry_blockers(stage: Stage) -> list[Reason]:
    tournament = stage.tournament
    if alone := [card.name for card in incomplete_entrants(tournament) if not card.withdrawn]:
        message = _("Still without a full team: %(names)s. Draw them into teams, or remove them.")
        return [Reason("incomplete-team", message % {"names": ", ".join(alone)})]
    playing = tournament.entrants.filter(withdrawn=False)
    entrants = playing.count()
    if blockers := _size_blockers(stage, entrants, least=2 * stage.groups):
        return blockers
    field = playing.values_list("pk", flat=True)
    return _too_many_rounds(stage, entrants) or conduct_of(stage).opening_blockers(field)


def _too_many_rounds(stage: Stage, entrants: int) -> list[Reason]:
    most = stage.traits.most_rounds(entrants, table_size(stage))
    if most and (stage.rounds or 0) > most:
        message = _("%(count)d entrants cannot play more than %(most)d rounds without a rematch.")
        return [Reason("too-many-rounds", message % {"count": entrants, "most": most})]
    return []


def _qualifier_blockers(stage: Stage, following: Stage) -> list[Reason]:
    cut = Ranking(stage).cut
    field = [one.entrant for one in cut.qualifiers] if cut else []
    blockers = _size_blockers(following, len(field))
    if following.traits.sets_tables:  # its circuit would start over
        blockers += _too_many_rounds(following, len(field))
    blockers += players_in_two(stage.tournament, lambda entrant: entrant.pk in field)
    return blockers or conduct_of(following).opening_blockers(field)


def _size_blockers(stage: Stage, entrants: int, least: int = 2) -> list[Reason]:
    """Why a stage cannot open with so many entrants."""
    if blockers := _too_few(entrants, max(least, table_size(stage))):
        return blockers
    if stage.takes("matches_each") and stage.matches_each >= entrants:
        message = _("With %(count)d entrants, nobody can have %(each)d different opponents.")
        message %= {"count": entrants, "each": stage.matches_each}
        return [Reason("too-few-entrants", message, {"field": "matches_each"})]
    if stage.survivors >= entrants:
        message = _("The knockout stops when %(left)d are left, but only %(count)d would start.")
        message %= {"count": entrants, "left": stage.survivors}
        return [Reason("too-few-entrants", message, {"field": "stop_at"})]
    if stage.traits.all_play_all and ceil(entrants / stage.groups) > LARGEST_GROUP:
        message = _("A round robin holds at most %(most)d entrants in a group.")
        return [Reason("too-many-entrants", message % {"most": LARGEST_GROUP})]
    if (matches := matches_at_once(stage, entrants)) > MOST_DRAWN:
        message = _("This would draw %(count)d matches, and a stage holds at most %(most)d.")
        return [Reason("too-many-matches", message % {"count": matches, "most": MOST_DRAWN})]
    return []


def _too_few(entrants: int, least: int) -> list[Reason]:
    message = _("This needs at least %(least)d entrants, and there are %(count)d.")
    message %= {"least": least, "count": entrants}
    return [Reason("too-few-entrants", message)] if entrants < least else []


def _tie_blockers(tournament: Tournament) -> list[Reason]:
    ties = [tie for tie in open_ties(tournament) if tie.at_cut]
    cards = entrant_cards(tournament) if ties else {}
    message = _("Level for a qualifying place: %(names)s. Settle it by play-off or by lot.")
    return [
        Reason(
            "tie-at-cut",
            message % {"names": ", ".join(cards[pk].name for pk in tie.entrants)},
            {"stage": tie.stage.number, "entrants": list(tie.entrants)},
        )
        for tie in ties
    ]


def _open_match_blockers(tournament: Tournament) -> list[Reason]:
    found = list(open_matches(tournament).values_list("table", flat=True))
    if not found:
        return []
    tables = sorted(table for table in found if table)
    if 0 < len(tables) <= TABLES_NAMED:
        message = ngettext(
            "Table %(tables)s is still in play.",
            "Tables %(tables)s are still in play.",
            len(tables),
        ) % {"tables": ", ".join(map(str, tables))}
    else:
        message = ngettext(
            "%(count)d match is still to be played.",
            "%(count)d matches are still to be played.",
            len(found),
        ) % {"count": len(found)}
    return [Reason("matches-open", message, {"tables": tables})]
